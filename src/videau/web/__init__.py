"""The app's pages, the routes that they call, and the board. Private; see docs/playing.md."""
