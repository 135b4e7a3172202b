"""House rules: a file that changes settings, tables and figures, and adds hazards of its own."""
