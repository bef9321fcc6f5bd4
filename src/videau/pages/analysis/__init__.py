"""The analysis board. It keeps nothing: its whole state is in its link."""
