"""The first minute of Hex Tile Unscramble."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from hexwidgets.engine.modes.introduction import Introduction, Task
from hexwidgets.engine.modes.practice import OnDone
from hexwidgets.games.unscramble.campaign_levels import solved_by
from hexwidgets.games.unscramble.campaign_mode import Campaign
from hexwidgets.games.unscramble.game import Game, new
from hexwidgets.games.unscramble.rules import Board
from hexwidgets.widget import Button, Control


def _position(width: int, solution: str, *operators: str) -> Callable[[], Game]:
    return partial(solved_by, solution, Board("rectangle", width, 3, operators), "harbor")


class UnscrambleIntroduction(Introduction):
    """Teaches both directions, overlapping rings and choosing an operator."""

    practice: Game
    tasks = (
        Task(
            "Mend the picture: click the middle tile to turn the ring around it.",
            "ring 1,1 cw",
            start=_position(3, "ring 1,1 cw", "ring"),
            praise="Every tile is home and upright.",
            slip="This ring has to go clockwise. Click the middle tile.",
        ),
        Task(
            "Right-click the middle tile to turn its ring the other way.",
            "ring 1,1 ccw",
            start=_position(3, "ring 1,1 ccw", "ring"),
            praise="Now you can turn both ways.",
            slip="This ring has to go the other way. Right-click the middle tile.",
        ),
        Task(
            "Rings overlap, so order matters: turn the marked one first.",
            "ring 3,0 cw",
            start=_position(5, "ring 3,0 cw; ring 1,1 cw", "ring"),
            slip="Start on the right. Click the marked tile.",
        ),
        Task(
            "One more ring to go.",
            "ring 1,1 cw",
            praise="Two turns, in the right order.",
            slip="Only the left ring is wrong now. Click the marked tile.",
        ),
        Task(
            "Other operators turn other groups: choose Triad, then click the marked corner.",
            "triad 1,1 2,0 2,1 cw",
            start=_position(4, "triad 1,1 2,0 2,1 cw", "ring", "triad"),
            praise="A triad turns the three tiles at a corner.",
            slip="Triad is chosen now. Click the marked corner.",
        ),
    )
    closing = "Turn groups of tiles until the picture is whole."

    def tools(self) -> Sequence[Control]:
        has_a_choice = len(self.practice.setup.board.operators) > 1
        return [self.practice.view.operator_row()] if has_a_choice else ()


class IntroductionToTheCampaign(UnscrambleIntroduction):
    """The same introduction, which ends by offering the campaign."""

    game: Game
    closing = "The campaign brings in the operators one at a time."

    def closing_buttons(self) -> Sequence[Button]:
        (play,) = super().closing_buttons()
        return [
            Button("Start the campaign", self._start_campaign),
            replace(play, label="Free play"),
        ]

    def _start_campaign(self) -> None:
        Campaign(self.game).go_on()
        if self.on_done:
            self.on_done(True)


def intro(
    game: Game | None = None, on_done: OnDone | None = None, *, campaign: bool = True
) -> Introduction:
    """A playable introduction that leads into the campaign or `game`; by default, level 1.

    `on_done(finished)` is called as either takes over, with False if it was skipped. With
    `campaign=False` it leads only into `game`.
    """
    kind = IntroductionToTheCampaign if campaign else UnscrambleIntroduction
    return kind(game or new(level=1), on_done)
