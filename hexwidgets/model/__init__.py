"""What a game is, with no screen: positions, history, seats, chance, move text and saves."""
