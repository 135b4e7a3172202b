"""What each edition of the miniatures game plays in its own way."""
