"""The engine at the table: the computer and its levels, and duels between players."""
