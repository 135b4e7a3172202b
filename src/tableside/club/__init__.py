"""What lies around games: leagues and campaigns. It reads and writes no file."""
