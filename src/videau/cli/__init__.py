"""The `videau` command. Only its arguments and output are public, not these modules."""

from videau.cli.app import main

__all__ = ["main"]
