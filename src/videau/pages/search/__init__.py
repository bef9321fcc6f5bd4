"""Finding any decision, and taking a search away as an Anki deck."""
