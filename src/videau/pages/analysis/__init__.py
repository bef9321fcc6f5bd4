"""The analysis board. Its whole state is in its link, and its rollouts are kept by position."""
