"""Sharing a game with phones, from the terminal."""
