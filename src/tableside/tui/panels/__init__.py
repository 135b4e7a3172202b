"""Parts of a screen, as functions from a game to lines."""
