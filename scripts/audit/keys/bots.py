"""Lesson 9's answers, from the page alone."""

from itertools import count, permutations

from scripts.audit.attempts.bots import has_joined


def forced_wins(page):
    orange, blue = page.labeled("O"), page.labeled("B")
    empty = page.board - orange - blue
    assert len(empty) == 4

    def full_board_is_blues(first, third):
        return has_joined(blue | {first, third}, 1, 3)

    # Playing on to a full board never changes the winner of Hex.
    return {
        first
        for first in empty
        if all(
            any(full_board_is_blues(first, third) for third in empty - {first, answer})
            for answer in empty - {first}
        )
    }


def _value_of_the_tree(page):
    """Follows the lines down from the top."""
    texts = dict(page.texts)

    def value(place):
        below = [end for start, end in page.lines if start == place]
        if not below:
            return int(texts[place])
        return {"O": max, "B": min}[texts[place]](map(value, below))

    top = min(texts, key=lambda place: place.imag)
    assert page.prompt.startswith(f"{texts[top]} goes down")
    assert "O wants the highest" in page.prompt
    return value(top)


max_then_min = three_moves_deep = _value_of_the_tree


def how_far_ahead(page):
    page.prompt = page.prompt.replace(",", "")
    moves, left = page.read("always # moves"), page.read("score # positions")
    for depth in count():
        if (left := left // moves) == 0:
            return depth
    return None


def best_record(page):
    records = {cell: tuple(map(int, text.split("/"))) for cell, text in page.labels.items()}
    beaten = {
        a
        for a, b in permutations(records, 2)
        if records[a][0] * records[b][1] < records[b][0] * records[a][1]
    }
    return set(records) - beaten
