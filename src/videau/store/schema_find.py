"""Tables and columns that are yet to join schema.py."""
