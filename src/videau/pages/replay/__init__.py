"""A stored game, step by step."""
