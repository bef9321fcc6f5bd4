"""Writing the site. This runs on a computer, once."""
