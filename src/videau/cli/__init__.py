"""The `videau` command. Only its arguments and output are public, not these modules."""

from videau.cli.program import main

__all__ = ["main"]
