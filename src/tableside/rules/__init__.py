"""The rule sets. Each is a package with its procedures, its tables and its rulebook text."""
