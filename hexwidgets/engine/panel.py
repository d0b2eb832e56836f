"""The rows of controls that every game gets."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hexwidgets.engine.gestures import Gesture, Picker
from hexwidgets.model.game import GameModel
from hexwidgets.model.seats import turn_of, winner_of
from hexwidgets.reading import read_whole_number
from hexwidgets.widget import Button, Control, Download, Entry, Note, Readout, Row, Slider, Upload

_ARROW_WORDS = {word: f"Arrow{word.title()}" for word in ("left", "right", "up", "down")}
_BUTTONS_A_ROW = 3


def footer_rows(game: GameModel, restarts: Sequence[Button], watch: Sequence[Control]) -> list[Row]:
    """The rows for undo, starting over, Watch and the history. A small screen folds some away."""
    rows = [
        Row(*undo_buttons(game), *hint_button(game), footer=True),
        Row(*restarts, footer=True),
    ]
    if game.table.people:
        return [*rows, Row(*watch, *history_row(game), footer=True, extra=True)]
    return [*rows, Row(*watch, footer=True), Row(*history_row(game), footer=True)]


def undo_buttons(game: GameModel) -> list[Control]:
    if not game.allows_undo:
        return [Button("Redo", game.redo, key="y", id="game.redo")] if game.can_redo else []
    undo = Button("Undo", game.undo, icon="undo", key="z", enabled=game.can_undo, id="game.undo")
    redo = Button("Redo", game.redo, icon="redo", key="y", enabled=game.can_redo, id="game.redo")
    return [undo, redo]


def hint_button(game: GameModel) -> list[Control]:
    if game.adviser is None or not game.table.people:
        return []
    tip, enabled = "Show a good move", not game.over
    return [
        Button("Hint", game.hint, icon="hint", key="h", tip=tip, enabled=enabled, id="game.hint")
    ]


def review_button(game: GameModel, review: Callable[[], object]) -> list[Button]:
    """The Review button, if the game has moves and a way to judge them."""
    if not game.history or not hasattr(game, "review_notes"):
        return []
    return [Button("Review", review, key="r", tip="Go over the moves")]


def back_button(name: str, action: Callable[[], object]) -> Button:
    """A button that goes back to the level of the last visit."""
    tip = "What you chose last time"
    return Button(f"Back to {name}", action, icon="saved", tip=tip, id="game.last")


def history_row(game: GameModel) -> list[Control]:
    def seek(count: int) -> None:
        game.watching = False
        game.seek(count)

    played = len(game.history)
    slider = Slider(
        "History", seek, played, 0, played + len(game.undone), labeled=False, id="game.history"
    )
    return [slider] if game.allows_undo else []


def files_row(game: GameModel, open_save: Callable[[bytes], None]) -> list[Control]:
    style = "plain" if game.seed is None else "icon"
    filename = f"{game.setup.name.lower()}.json"
    files: list[Control] = [
        Download("Download", filename, style=style, tip="Download this game"),
        Upload("Open", open_save, style=style, tip="Open a saved game", id="game.open"),
    ]
    if game.seed is None:
        return files
    tip = "Type a seed and press Enter to play that deal"
    return [Entry("Seed", partial(_deal, game), str(game.seed), tip=tip, id="game.seed"), *files]


def seat_cards(game: GameModel, own_seat: int | None) -> list[Control]:
    """A card for each seat, which shows who has it and whose turn it is."""
    state, cards = game.state, []
    leading = winner_of(state) if game.over else turn_of(state)
    leaders_note = "won" if game.over else "to move"
    for number, seat in enumerate(game.seats):
        person = "you" if number == own_seat else f"seat {number + 1}"
        role = "computer" if seat.player else person
        note = leaders_note if number == leading else "\xa0"
        cards.append(Readout(role, seat.name, note=note, selected=number == leading))
    return _in_rows(cards, 2)


def move_buttons(
    picker: Picker, play: Callable[[object], None], keys: Mapping[str, str], hinted: str | None
) -> list[Control]:
    """A button for each move that is a word, and for each tool that a click can use."""
    choices = picker.choices
    buttons = [word for word in picker.buttons if word not in picker.tools]
    keys = _keys_for([*picker.tools, *buttons], keys, arrows_are_free=not choices.tools)
    tools = [
        Button(
            word or "move",
            partial(setattr, picker, "tool", word),
            key=keys.get(word),
            selected=word == picker.tool,
            style="tile",
            id=f"tool {word}",
        )
        for word in picker.tools
    ]
    moves = [
        Button(
            word,
            partial(play, choices.moves.get(Gesture(word, ()))),
            key=keys.get(word),
            enabled=word in choices.buttons,
            selected=True if word == hinted else None,
            style="tile",
            id=f"move {word}",
        )
        for word in dict.fromkeys(buttons + choices.buttons[: len(picker.buttons)])
    ]
    return [*_in_rows(tools, _BUTTONS_A_ROW), *_in_rows(moves, _BUTTONS_A_ROW), *_how_to(picker)]


def _how_to(picker: Picker) -> list[Control]:
    others = [word or "move" for word in picker.tools if word != picker.tool]
    if len(others) == 1 and picker.choices.moves:
        return [Note(f"Click to {picker.tool or 'move'}. Right-click to {others[0]}.")]
    if any(len(path) > 1 for path in picker.choices.words_at):
        return [Note("Now click a dot." if picker.picked else "Click or drag what is to move.")]
    return []


def _keys_for(
    words: Sequence[str], given: Mapping[str, str], arrows_are_free: bool
) -> dict[str, str]:
    """A key for each word: the given one, an arrow or digit that it names, or the next digit."""
    keys = {word: given[word] for word in words if word in given}
    for word in words:
        natural = _ARROW_WORDS.get(word.lower()) if arrows_are_free else None
        if len(word) == 1 and word.isdecimal():
            natural = word
        if natural and natural not in keys.values():
            keys.setdefault(word, natural)
    digits = [digit for digit in "123456789" if digit not in keys.values()]
    # A button called 12 with the key 1 would only mislead.
    rest = [word for word in words if word not in keys and not word.lstrip("-").isdecimal()]
    return keys | dict(zip(rest, digits, strict=False))


def _in_rows(controls: Sequence[Control], length: int) -> list[Control]:
    return [Row(*controls[i : i + length]) for i in range(0, len(controls), length)]


def _deal(game: GameModel, text: str) -> None:
    game.new_game(read_whole_number(text))
