"""My games: the list, import and export."""
