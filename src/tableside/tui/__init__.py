"""The screens. They show a game and send commands; the rules are elsewhere."""
