"""The rows of controls that every game gets."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hexwidgets.engine.gestures import MORE, Gesture, Picker, Words, next_words
from hexwidgets.model.game import GameModel
from hexwidgets.model.seats import turn_of, winner_of
from hexwidgets.reading import read_whole_number
from hexwidgets.widget import Button, Control, Download, Entry, Note, Readout, Row, Slider, Upload

_ARROW_WORDS = {word: f"Arrow{word.title()}" for word in ("left", "right", "up", "down")}
_LETTERS_A_ROW = 27


def footer_rows(
    game: GameModel,
    restarts: Sequence[Button],
    watch: Sequence[Control],
    adapt_undo: Callable[[Button], Button] = lambda undo: undo,
) -> list[Row]:
    """The rows for undo, starting over, Watch and the history. A small screen folds some away."""
    rows = [
        Row(*undo_buttons(game, adapt_undo), *hint_button(game), footer=True),
        Row(*restarts, footer=True),
    ]
    if game.table.people:
        return [*rows, Row(*watch, *history_row(game), footer=True, extra=True)]
    return [*rows, Row(*watch, footer=True), Row(*history_row(game), footer=True)]


def undo_buttons(game: GameModel, adapt_undo: Callable[[Button], Button]) -> list[Control]:
    if not game.allows_undo:
        return [Button("Redo", game.redo, key="y", id="game.redo")] if game.can_redo else []
    undo = Button("Undo", game.undo, icon="undo", key="z", enabled=game.can_undo, id="game.undo")
    redo = Button("Redo", game.redo, icon="redo", key="y", enabled=game.can_redo, id="game.redo")
    return [adapt_undo(undo), redo]


def hint_button(game: GameModel) -> list[Control]:
    if game.adviser is None or not game.table.people:
        return []
    tip, enabled = "Show a good move", not game.over
    return [
        Button("Hint", game.hint, icon="hint", key="h", tip=tip, enabled=enabled, id="game.hint")
    ]


def review_button(game: GameModel, review: Callable[[], object]) -> list[Button]:
    """The Review button, if the game has moves and a way to judge them."""
    if not game.history or not game.can_review:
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


def files_row(
    game: GameModel, open_save: Callable[[bytes], None], secret: bool = False
) -> list[Control]:
    """The seed, Download and Open. If the deal is `secret`, another can only be brought in."""
    style = "plain" if game.seed is None else "icon"
    filename = f"{game.setup.name.lower()}.json"
    download = Download("Download", filename, style=style, tip="Download this game")
    upload = Upload("Open", open_save, style=style, tip="Open a saved game", id="game.open")
    files: list[Control] = [upload] if secret else [download, upload]
    if game.seed is None:
        return files
    seed, tip = "" if secret else str(game.seed), "Type a seed and press Enter to play that deal"
    return [Entry("Seed", partial(_deal, game), seed, tip=tip, id="game.seed"), *files]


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
    picker: Picker, play: Callable[[object], None], keys: Mapping[str, str], hinted: Words
) -> list[Control]:
    """A button for each word that can come next, in a tool or in a move that has no place."""
    choices, (said, tools, moves) = picker.choices, picker.menu()
    labels = {words: words[len(said)] if words else "move" for words in tools + moves}
    labels |= {w: f"{labels[w]}…" for w in labels if w[-1:] == (MORE,) and w[:-1] in labels}
    keys = _keys_for(list(labels.values()), keys, arrows_are_free=not choices.tools)
    legal = next_words(choices.buttons, said)

    def button(words: Words, is_tool: bool) -> Button:
        is_move = not is_tool and words[-1] != MORE
        move = choices.moves.get(Gesture(words, ()))
        is_lit = words in next_words([(picker.tool or ()) if is_tool else hinted], said)
        return Button(
            labels[words],
            partial(play, move) if is_move else partial(picker.choose, words),
            key=keys.get(labels[words]),
            enabled=is_tool or words in legal,
            selected=is_lit if is_tool else is_lit or None,
            style="tile",
            id=" ".join(["tool" if is_tool else "move", *map(repr, words)]),
        )

    across = min(max(_LETTERS_A_ROW // max([1, *map(len, labels.values())]), 1), 3)
    controls: list[Control] = [Note(f"{' '.join(said)} …")] if said else []
    controls += _in_rows([button(words, True) for words in tools], across)
    controls += _in_rows([button(words, False) for words in moves], across)
    if picker.said:
        controls.append(Row(Button("Back", picker.put_back, icon="undo", key="Backspace")))
    return controls if said and not tools else [*controls, *_how_to(picker)]


def _how_to(picker: Picker) -> list[Control]:
    tool = " ".join(picker.tool or ["move"])
    others = [" ".join(words) or "move" for words in picker.tools if words != picker.tool]
    if len(others) == 1:
        return [Note(f"Click: {tool}. Right-click: {others[0]}.")]
    if len(picker.tool or ()) > 1:
        return [Note(f"Click: {tool}.")]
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
