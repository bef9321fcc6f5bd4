"""Training the engine's nets by self-play. Nothing in the installed package imports this."""
