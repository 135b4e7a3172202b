"""Putting a game together from its mode, its add-ons and its house rules."""
