"""How a change to a game is made, written into the history, read back and undone."""
