"""Army files: `formats` reads each into one tree, and `roster` works out who is in it."""
