"""Putting one question to the kernel: what is at stake, how hard to look, on which threads."""
