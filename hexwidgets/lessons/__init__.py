"""Explorers, exercises and worksheets for teaching hex-grid maths. See docs/teach/course.md."""

from hexwidgets.lessons.bot_file import BotFile, read_bots
from hexwidgets.lessons.classroom.class_list import ClassList
from hexwidgets.lessons.classroom.gradebook import Gradebook
from hexwidgets.lessons.classroom.simulated import simulate_class
from hexwidgets.lessons.connect import Connect
from hexwidgets.lessons.exercises.contents import Drill
from hexwidgets.lessons.exercises.dice import Dice
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import (
    Formula,
    MultipleChoice,
    OpenAnswer,
    PickCells,
    ShortAnswer,
)
from hexwidgets.lessons.exercises.result import Result
from hexwidgets.lessons.exercises.workbook import Workbook
from hexwidgets.lessons.explorers.coordinates import Coordinates, Pixels, Wraparound
from hexwidgets.lessons.explorers.cubes import Cubes
from hexwidgets.lessons.explorers.custom import explore
from hexwidgets.lessons.explorers.game_tree import GameTree
from hexwidgets.lessons.explorers.groups import Permutations, Symmetries
from hexwidgets.lessons.explorers.measures import Distance, Lines, Neighbors, Ranges
from hexwidgets.lessons.explorers.terrain import Paths, Sight
from hexwidgets.lessons.printing import hex_paper, worksheet
from hexwidgets.lessons.topics import TOPICS

__all__ = [
    "TOPICS",
    "BotFile",
    "ClassList",
    "Connect",
    "Coordinates",
    "Cubes",
    "Dice",
    "Distance",
    "Drill",
    "Formula",
    "GameTree",
    "Gradebook",
    "Lines",
    "MultipleChoice",
    "Neighbors",
    "OpenAnswer",
    "Paths",
    "Permutations",
    "PickCells",
    "Pixels",
    "Ranges",
    "Result",
    "ShortAnswer",
    "Sight",
    "Symmetries",
    "Workbook",
    "Wraparound",
    "WriteFunction",
    "explore",
    "hex_paper",
    "read_bots",
    "simulate_class",
    "worksheet",
]
