"""The server under load, and when things fail: `python -m benchmarks.server --help`."""
