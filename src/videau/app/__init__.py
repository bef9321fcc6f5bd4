"""What a person can do, apart from how they ask for it."""
