"""What a game can be played with, in any mode that takes it."""
