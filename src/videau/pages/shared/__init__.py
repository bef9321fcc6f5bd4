"""What several screens use. No screen imports another."""
