"""Listening: sockets, cookies, origins, quotas and the owner's key."""
