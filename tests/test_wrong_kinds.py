"""An argument of the wrong kind is refused by name, and not with an error from deep inside."""

import pytest

import hexwidgets as hw
from hexwidgets import engine
from hexwidgets.games import stack, unscramble, vertex

CALLS = [
    ("a move", stack.Move.parse),
    ("a move", unscramble.Move.parse),
    ("a move", engine.tokens),
    ("operator", lambda bad: unscramble.Move(bad, (1, 1))),
    ("pivot", lambda bad: unscramble.Move("ring", bad)),
    ("start", lambda bad: stack.trace(bad, [])),
    ("moves", lambda bad: stack.trace(stack.new().state, bad)),
    ("view", lambda bad: hw.Game(vertex.new().state, view=bad)),
    ("save", lambda bad: hw.Game(vertex.new().state, save=bad)),
    ("setup", lambda bad: vertex.new().begin(bad)),
    ("first", lambda bad: vertex.new().steps(bad)),
    ("listener", lambda bad: vertex.new().subscribe(bad)),
    ("work", lambda bad: vertex.puzzle("easy", 1).hint(work=bad)),
    ("seed", engine.Chance),
    ("limit", engine.Chance(1).below),
]


@pytest.mark.parametrize("bad", [1.5, object()], ids=["number", "object"])
@pytest.mark.parametrize(("name", "call"), CALLS)
def test_the_argument_is_named(name, call, bad):
    with pytest.raises(TypeError, match=f"^{name} must be "):
        call(bad)


@pytest.mark.parametrize("pivot", [(1, 1), hw.Hex(1, 1), [(1, 1)], ((1, 1),)])
def test_a_pivot_may_be_written_plainly(pivot):
    assert unscramble.Move("Ring", pivot) == unscramble.Move.parse("ring 1,1 cw")
