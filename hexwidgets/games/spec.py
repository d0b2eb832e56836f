"""`GameSpec`: all that the arcade, `load` and tournaments know about one game."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Literal

from hexwidgets._common.words import plural
from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.engine import Game, Player, Save, Setup
from hexwidgets.engine.results import Readable
from hexwidgets.model.saves import blaming_the_file
from hexwidgets.model.setup import Deal
from hexwidgets.widget import Records

# Arguments for a spec's `new`.
Arguments = Mapping[str, Any]
# The arguments that a challenge code holds, each with all the values that it can have.
CodeLayout = Mapping[str, Sequence[Any]]
# A code has room for eight layouts. The last number is kept for extending the format.
CODE_NUMBERS = range(7)
# Why the arcade shows a game.
Purpose = Literal["free play", "daily", "challenge"]
_COVER_SHAPE = 16 / 10


class GameSpec:
    """A game's table of data and functions. Subclass it, and register an instance.

    A spec must have `name`, `title`, `goal`, `new` and `code_layouts`. The rest have defaults,
    which suit a game with no options that is played for the highest `state.score`.
    """

    # What saves call the game: its set-up's `name`. Addresses and records use it too.
    name: str
    title: str
    # One sentence, for its card.
    goal: str
    # The name of the game whose card, introduction and daily this one shares, if any.
    variant_of = ""

    # Making and loading a game.

    # Starts a game. Every argument has a default, and one of them is `seed`.
    new: Callable[..., Game[Any, Any]]
    game_class: type[Game[Any, Any]] = Game
    # `Deal`, if `new` gives `Game` a function of the seed. Any other's `from_data` is a class
    # method.
    setup_class: Any = Deal

    def read_setup(self, save: Save, opponent: Player | None) -> Setup[Any] | None:
        """The set-up in a save; None if the save is of a user's own game with the same name."""
        if self.setup_class is Deal:
            return save.setup_like(self.new().setup)
        if "fingerprint" in save.start:
            return None
        with blaming_the_file():
            setup: Setup[Any] = self.setup_class.from_data(save.options, save.start, opponent)
        return setup

    # Its card on the front page.

    # One color to go under white text, and a brighter one to mix into colored text.
    colors = "#4257d6", "#6b80ff"

    @property
    def short_title(self) -> str:
        """Its title on the smaller cards."""
        return self.title

    @property
    def links(self) -> Mapping[str, str]:
        """The addresses on its card, by their labels. The first is the card's main link."""
        return {"Play": self.address}

    def cover(self) -> Picture:
        """The picture on its card, with a `cover_window`. By default, a starting position."""
        board = self.new(seed=0).picture()
        bounds = board.bounds
        width = 1.1 * max(bounds.width, bounds.height * _COVER_SHAPE)
        window = cover_window(bounds.center, width)
        return Picture(background=board.background, window=window).add(board)

    def progress(self, records: Readable) -> Sequence[str]:
        """What the player has achieved, as short phrases. Empty ones are left out."""
        return ()

    # Its pages in the arcade.

    # The arguments of a newcomer's first game.
    first_arguments: ClassVar[Arguments] = {}
    # `intro(game, on_done)` shows an introduction on the board of `game`. If there is a campaign
    # it also takes `campaign=`, which says whether to end by offering that.
    intro: Callable[..., object] | None = None
    # Where its campaign is, if it has one.
    campaign_address = ""

    @property
    def address(self) -> str:
        """Where it is played freely."""
        return self.name

    def remembered(self, records: Readable) -> Arguments:
        """The arguments that the player last chose, if any."""
        return {}

    def prepare(self, game: Any, purpose: Purpose) -> None:
        """Adjust a game's board to the page that it has come to."""

    def record_free_play(self, records: Records, game: Any) -> None:
        """Write any records that the game's own view does not. Called after every change."""

    def start_campaign(self, game: Any, on_done: Callable[[bool], object], at_once: bool) -> None:
        """Show the campaign on the board of `game`: its list of levels, or `at_once` the next."""
        raise NotImplementedError

    def daily(self, date: datetime.date) -> tuple["GameSpec", Arguments]:
        """The game or variant that is dealt on a date, and its `code_arguments`.

        Stored results depend on this, so it must never change for a date that has come.
        """
        return self, self.code_arguments(self.new(seed=0, **self.first_arguments).setup)

    # Challenge codes and results.

    # Its layouts, each by a number from `CODE_NUMBERS` that no other game has; the first that
    # fits is used. People hold codes, so no number, name, value or order here may ever change.
    code_layouts: ClassVar[Mapping[int, CodeLayout]] = {}
    # The arguments that change only how a deal looks.
    cosmetic_arguments: Sequence[str] = ()
    more_is_better = True

    def code_arguments(self, setup: Any) -> Arguments:
        """What `new` needs, beside the seed, to deal this again. `ValueError` if no code can."""
        return {}

    def code_notes(self, setup: Any) -> Sequence[str]:
        """Sentences for someone who is about to send a code, on what it leaves out."""
        return ()

    def describe_deal(self, arguments: Arguments) -> str:
        """Some `code_arguments` in a few words."""
        return "Standard rules"

    def result(self, game: Any) -> int | None:
        """The number by which a finished game is compared; None if it sets nothing to beat."""
        score = getattr(game.state, "score", None)
        return score if isinstance(score, int) else None

    def describe_result(self, result: int) -> str:
        """A `result` in a few words."""
        return f"{result:,} {plural('point', result)}"

    def symbols(self, game: Any) -> str:
        """How a finished game went, in a row that gives nothing away and needs no emoji font."""
        return ""

    # Tournaments.

    # Whether bots can be ranked at it, which takes a state with a `winner` or a `score`.
    has_tournaments = True
    # What the two sides are called, if they have names.
    side_names: Sequence[str] = ()

    def setup_from_state(self, state: Any) -> Setup[Any] | None:
        """A set-up that starts at one of this game's positions, so that `load` opens its saves."""
        return None


def check_dealt(setup: Setup[Any]) -> None:
    """For `code_arguments`: refuse a start that no seed would bring back."""
    if setup.prepared:
        raise ValueError("a position that was laid out by hand cannot have a code")


def cover_window(center: Point, width: float) -> Rect:
    """The `window` for a cover: a rectangle of this width, in the shape of a card's picture."""
    (x, y), across, down = center, width / 2, width / _COVER_SHAPE / 2
    return Rect(x - across, y - down, x + across, y + down)
