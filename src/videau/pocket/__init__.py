"""Videau with no server: the same app inside a browser, and building that site."""
