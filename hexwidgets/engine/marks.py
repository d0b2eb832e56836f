"""What lies over a board at rest: the latest moves, and what is picked with where it can go."""

from collections.abc import Callable
from typing import Any

from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import ACCENT
from hexwidgets.engine import place_art
from hexwidgets.engine.gestures import usual_gesture
from hexwidgets.engine.picker import Picker
from hexwidgets.model.game import GameModel
from hexwidgets.model.places import cells_at
from hexwidgets.model.seats import has_secrets, turn_of


def marks_for(
    game: GameModel, seat: int | None, picker: Picker, draw: Callable[[], Picture]
) -> Picture | None:
    """`seat` is the one that the board belongs to, if there is just one."""
    latest, picked = _latest_moves(game, seat), picker.picked
    routes = [gesture.places for move in latest if (gesture := usual_gesture(move))]
    if not picked and not any(routes):
        return None
    board = draw()
    marks, drawn = Picture(board.layout), set(board.drawn_cells)
    for route in routes:
        # A view may use other coordinates, where these marks would be wrong.
        if not picked and all(drawn.intersection(cells_at(place)) for place in route):
            place_art.draw_last_move(marks, route)
    place_art.draw_route(marks, picked, ACCENT, 0.16)
    place_art.draw_targets(marks, picker.choices.after(picked) if picked else ())
    return marks


def _latest_moves(game: GameModel, seat: int | None) -> list[Any]:
    """The last move, and with it all that others have played since this seat did."""
    if len(game.seats) > 1 and has_secrets(game.state):  # A move may itself be a secret.
        return []
    if len(game.seats) == 1 or seat is None:
        return list(game.history[-1:])
    latest: list[Any] = []
    for step in reversed(list(game.steps(max(len(game.history) - len(game.seats), 0)))):
        if turn_of(step.before) == seat:
            return latest or [step.move]
        latest.append(step.move)
    return latest
