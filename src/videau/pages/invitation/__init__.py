"""Playing by link: the invitation, and taking or moving a seat."""
