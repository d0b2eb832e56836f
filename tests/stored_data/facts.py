"""What is compared, as JSON data. The old commits ran these same functions to record the values.

They use only documented names, and nothing that is worded for people.
"""

import hashlib
import json
from pathlib import Path

import hexwidgets as hw

HERE = Path(__file__).parent
# For each game, the members of its state that say where it stands.
MEMBERS = {
    "unscramble": ["tiles", "solved"],
    "stack": ["board", "queue", "score", "level", "meter", "rescues"],
    "vertex": ["markers", "turn", "winner"],
    "vertex puzzle": ["markers", "solved", "moves_left", "tries", "misses"],
    "Claim": ["taken", "turn"],
}


def recorded(path):
    return json.loads((HERE / path).read_bytes())


def plain(value):
    """The value as JSON data, with sets sorted and floats rounded."""
    if isinstance(value, hw.Hex):
        return list(value)
    if hasattr(value, "items"):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value))
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    if isinstance(value, float):
        return int(value) if value.is_integer() else round(value, 6)
    return value


def digest(value):
    return hashlib.sha256(json.dumps(plain(value), sort_keys=True).encode()).hexdigest()[:12]


def kept_of(old, new):
    """`new` without the keys that `old` lacks, since a later release may add some."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: kept_of(old[key], new[key]) for key in old if key in new}
    return new


def position(kind, state):
    return {name: plain(getattr(state, name)) for name in [*MEMBERS[kind], "over"]}


def some_move(moves, number):
    """One of the moves, whatever their order."""
    return sorted(moves, key=str)[number * 7 % len(moves)]


def future(game):
    """A digest of the position and some that follow. It shows hidden tiles, and options at work."""
    kind, state = game.setup.name, game.state
    positions = [position(kind, state)]
    for number in range(25 if kind == "stack" else 2):
        if not state.over:
            state = state.after(some_move(state.legal_moves(), number))
            positions.append(position(kind, state))
    return digest(positions)


def opened(game):
    """A game that came from a save."""
    return {
        "history": [str(move) for move in game.history],
        "undone": [str(move) for move in game.undone],
        "assisted": game.assisted,
        "over": game.over,
        "seed": game.seed,
        "position": position(game.setup.name, game.state),
        "future": future(game),
    }


def seated(game):
    """What the first release did not have."""
    return {
        "has_quit": game.has_quit,
        "names": [seat.name for seat in game.seats],
        "computers": [seat.player is not None for seat in game.seats],
    }


def dealt(game):
    """A game that came from a code or a date."""
    options, start = game.setup.to_data()
    options.pop("look", None)
    return {
        "game": game.setup.name,
        "seed": game.seed,
        "options": plain(options),
        "picture": start.get("picture"),
        "future": future(game),
    }


def replies(game):
    """The moves of a short game against the computer."""
    for number in range(6):
        if not game.over:
            game.play(some_move(game.legal_moves(), number))
    return " ".join(map(str, game.history))


def answers(workbooks):
    """For each question, a digest of its right answers in all these workbooks."""
    found = {}
    for workbook in workbooks:
        for name, question in workbook.questions.items():
            if hasattr(question, "answer"):
                found.setdefault(name, []).append(question.answer)
    return {name: digest(each) for name, each in found.items()}


def graded(book):
    return {
        "scores": plain(book.scores),
        "missing": sorted(plain(book.missing)),
        "late": sorted(plain(book.late)),
        "twice": sorted(plain(book.twice)),
        "flagged": sorted([student, title] for student, title, _ in book.flagged),
        "unmatched": sorted(sheet.file for sheet in book.unmatched),
        "skipped": sorted(file for file, _ in book.skipped),
    }


def at_table(table):
    return {"seat": table.seat, "history": " ".join(map(str, table.history)), "over": table.over}


def ranked(result):
    columns = "rank", "name", "points", "wins", "draws", "losses", "forfeits"
    return {
        "standings": [plain([getattr(row, name) for name in columns]) for row in result.standings],
        "games": [
            plain([game.names, game.round, len(game.moves), game.winner, game.scores])
            for game in result.games
        ],
    }
