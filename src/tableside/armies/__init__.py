"""The army library and the readers of army files."""
