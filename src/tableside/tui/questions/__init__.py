"""An editor for each kind of question."""
