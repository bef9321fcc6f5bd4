"""Tables to look things up in: openings, replies, and what a match score changes."""
