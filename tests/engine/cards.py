"""A card game with secrets of every kind, and a game of trades. Browser tests run this file."""

import random
from dataclasses import dataclass, replace
from itertools import permutations

import hexwidgets as hw

CLOTH = hw.hexagon(1)
HANDS = ("otter", "owl", "ox"), ("walrus", "wasp", "wolf")
GOODS = "wood", "ore", "wool", "brick", "grain"


@dataclass(frozen=True)
class Cards(hw.State):
    """Lay two cards face down. The second seat scores more, and neither sees the other's score."""

    hands: tuple = HANDS
    laid: tuple = ()
    score: tuple = (0, 0)
    turn: int = 0

    def legal_moves(self):
        hand = self.hands[self.turn] if len(self.laid) < 4 else ()
        return [(card, cell) for card in hand for cell in CLOTH if cell not in self.laid]

    def why_not(self, move):
        return f"Taken. The hands are {self.hands}."

    def after(self, move):
        hands, score = list(self.hands), list(self.score)
        hands[self.turn] = tuple(card for card in hands[self.turn] if card != move[0])
        score[self.turn] += 9 if self.turn else 1
        return Cards(tuple(hands), (*self.laid, move[1]), tuple(score), 1 - self.turn)

    def seen_by(self, seat):
        hands = tuple(hand if n == seat else () for n, hand in enumerate(self.hands))
        score = tuple(points if n == seat else 0 for n, points in enumerate(self.score))
        return replace(self, hands=hands, score=score)

    def draw(self, picture):
        picture.cells(CLOTH).cells(self.laid, "gold")
        picture.text((0, 3.2), " ".join(sum(self.hands, ("Hand:",))), size=0.4)


def deal(seed):
    return Cards(tuple(tuple(random.Random(seed).sample(hand, 3)) for hand in HANDS))


@dataclass(frozen=True)
class Market(hw.State):
    trades: int = 0

    def legal_moves(self):
        builds = [("build", thing, cell) for thing in ("road", "town") for cell in CLOTH]
        trades = [("trade", *pair) for pair in permutations(GOODS, 2)]
        return [*builds, *(("rob", cell) for cell in CLOTH), *trades, "pass"]

    def after(self, move):
        return Market(self.trades + 1)

    def draw(self, picture):
        picture.cells(CLOTH, label=self.trades)
