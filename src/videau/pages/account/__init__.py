"""The owner's key, the recovery link, and signing out."""
