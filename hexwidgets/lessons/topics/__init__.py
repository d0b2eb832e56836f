"""The built-in exercises. Each topic is one module, and one line in `TOPICS`."""

from importlib import import_module
from typing import Any

TOPICS = {
    "coordinates": "Coordinates",
    "pixels": "Pixels and rounding",
    "distance": "Distance and ranges",
    "lines": "Lines and sight",
    "paths": "Paths",
    "symmetry": "Symmetry",
    "permutations": "Permutations",
    "games": "Your own game",
    "bots": "Write a bot",
}


def exercises_in(topic: str) -> list[Any]:
    return list(import_module(f"{__name__}.{topic}").EXERCISES)
