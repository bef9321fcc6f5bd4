"""Finding reasons: the boards suggest them, and the engine says how much of the gap each makes."""
