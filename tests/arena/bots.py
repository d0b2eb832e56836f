"""Small games and bots. Every bot's process imports this, so it is kept light."""

import ctypes
import os
import random
import subprocess
import sys
import threading
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

import hexwidgets as hw


@dataclass(frozen=True)
class Pile(hw.State):
    """Take one, two or three. Whoever takes the last wins, so a multiple of four is lost."""

    left: int = 9
    turn: int = 0
    taken: list = field(default_factory=list)

    def legal_moves(self):
        return [n for n in (1, 2, 3) if n <= self.left]

    def after(self, n):
        return Pile(self.left - n, 1 - self.turn, [*self.taken, n])

    def winner(self):
        return 1 - self.turn if self.over else None

    def why_not(self, n):
        return f"You cannot take {n}."

    def draw(self, picture):
        picture.cells(hw.parallelogram(self.left + 1, 1))


@dataclass(frozen=True)
class Cards(hw.State):
    """One seat. Take the hidden card's points or four for certain, three times."""

    deck: tuple
    score: int = 0

    def legal_moves(self):
        return ["card", "four"] if self.deck else []

    def after(self, move):
        return Cards(self.deck[1:], self.score + (self.deck[0] if move == "card" else 4))

    def seen_by(self, seat):
        return replace(self, deck=(0,) * len(self.deck))


def deal_cards(seed):
    return Cards((seed % 10, seed * 3 % 10, seed * 7 % 10))


def perfect(state):
    return state.left % 4 or 1


def one(state):
    return 1


def dice(state):
    return random.choice(state.legal_moves())


def numpy_dice(state):
    return np.random.choice(state.legal_moves())


calls = []


def counting(state):
    calls.append(None)
    return min(1 + len(calls) % 3, state.left)


def raises(state):
    return {}["plan"]


def sleeps(state):
    time.sleep(600)


def loops(state):
    while True:
        pass


def loops_in_c(state):
    return sum(range(10**15))


def crashes(state):
    return ctypes.c_char.from_address(1).value


def fills_memory(state):
    hoard = []
    while True:
        hoard.append(b"x" * 2**22)


def vandal(state):
    """Plays like `perfect`, if it is given the true position each time."""
    move = (9 - sum(state.taken)) % 4 or 1
    state.taken.append(5)
    object.__setattr__(state, "left", 0)
    return move


def noisy(state):
    print("\udc80" + "x" * 200_000)
    for descriptor in 1, 2:
        os.write(descriptor, b"\0\0\0\5noise" * 20_000)
    threading.Thread(target=time.sleep, args=[600]).start()
    return perfect(state)


def leaves_children(folder, then):
    """Notes its own id, and those of two children, of which one leaves the session."""

    def bot(state):
        command = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
        children = [subprocess.Popen(command, start_new_session=own) for own in (False, True)]
        for pid in os.getpid(), *(child.pid for child in children):
            Path(folder, f"{pid}.pid").touch()
        return then(state)

    return bot
