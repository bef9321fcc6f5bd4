"""PR over time, and what costs most."""
