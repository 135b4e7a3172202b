"""The kinds of game. A game is played in exactly one."""
