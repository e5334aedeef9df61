"""What the commands show in a terminal, and the match that `play` runs there."""
