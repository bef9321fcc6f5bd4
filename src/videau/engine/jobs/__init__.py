"""Work in many pieces, such as a rollout, on threads or on a cluster."""
