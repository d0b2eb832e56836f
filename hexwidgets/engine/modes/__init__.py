"""Other things to do on a game's board: review it, learn it, or see one rule shown."""
