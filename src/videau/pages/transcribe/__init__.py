"""Transcribing a match from a real board."""
