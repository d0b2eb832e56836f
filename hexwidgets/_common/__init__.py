"""Small helpers that every layer may use. They know nothing about grids, games or lessons."""
