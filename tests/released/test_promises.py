"""The code at hand against what was recorded from the release. nbval runs its notebooks."""

import json

import pytest

from tests.released import record

PROMISED = json.loads((record.HERE / "promises.json").read_text())
POSITIONAL = "POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"


def breaks(released, present):
    """The ways in which a call that suits the released parameters could fail now."""
    if released is None:
        return []
    if present is None:
        return ["it is no longer a function"]
    now = {name: (place, kind, default) for place, (name, kind, default) in enumerate(present)}
    kinds = {kind for _, kind, _ in present}
    problems = []
    for place, (name, kind, default) in enumerate(released):
        if kind.startswith("VAR_"):
            problems += [] if kind in kinds else [f"*{name} is gone"]
        elif name not in now:
            problems.append(f"{name} is gone")
        elif kind in POSITIONAL and now[name][:2] != (place, kind):
            problems.append(f"{name} has moved")
        elif default not in ("required", now[name][2]):
            problems.append(f"the default of {name} has changed")
    known = {name for name, _, _ in released}
    for name, kind, default in present:
        if name not in known and default == "required" and not kind.startswith("VAR_"):
            problems.append(f"{name} is new, and required")
    return problems


@pytest.mark.parametrize(
    ("changed", "problem"),
    [
        (lambda a, b=1, *, c=2, d=3: 0, []),
        (lambda a, b=1: 0, ["c is gone"]),
        (lambda a, *, b=1, c=2: 0, ["b has moved"]),
        (lambda a, b=5, *, c=2: 0, ["the default of b has changed"]),
        (lambda a, b=1, *, c=2, d: 0, ["d is new, and required"]),
    ],
)
def test_each_kind_of_break_is_seen(changed, problem):
    released = record.parameters(lambda a, b=1, *, c=2: 0)
    assert breaks(released, record.parameters(changed)) == problem


def test_every_released_name_takes_its_released_arguments():
    present = record.api()
    problems = {
        name: breaks(released, present[name]) if name in present else ["it is gone"]
        for name, released in PROMISED["api"].items()
    }
    assert {name: found for name, found in problems.items() if found} == {}


def test_every_class_is_still_a_kind_of_what_it_was():
    present = record.ancestry()
    lost = {name: set(bases) - set(present[name]) for name, bases in PROMISED["ancestry"].items()}
    assert {name: bases for name, bases in lost.items() if bases} == {}


@pytest.mark.parametrize("part", [record.deals, record.questions])
def test_seeds_and_names_give_what_they_gave(part):
    present = part()
    assert {name: present.get(name) for name in PROMISED[part.__name__]} == PROMISED[part.__name__]
