"""Saved positions, and the routes behind every screen's notes."""
