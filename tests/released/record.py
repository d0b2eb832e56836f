"""What a release promises, as plain data.

`python -m tests.released.record` writes promises.json and notebooks/ from the code at hand. Run it
only when a release is made, and review the diff: nothing that was there may change or go.
"""

import hashlib
import inspect
import json
from importlib import import_module
from pathlib import Path

import nbformat

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.games import stack, unscramble, vertex

HERE = Path(__file__).parent
PACKAGES = "grid drawing engine widget games games.stack games.unscramble games.vertex lessons"
OTHER_NAMES = {
    "hexwidgets.drawing.animation": ["between", "smooth", "ease_out", "overshoot"],
    "hexwidgets.games.arcade": ["Arcade"],
}
SEEDS = 0, 7, 123456
STUDENTS = "", "Ada", "ada  QUILL", "José García", "O'Neil", "Anne-Marie", "Мария", "李明"


def exported():
    modules = ["hexwidgets", *(f"hexwidgets.{name}" for name in PACKAGES.split())]
    names = {module: import_module(module).__all__ for module in modules} | OTHER_NAMES
    return {
        f"{module}.{name}": getattr(import_module(module), name)
        for module in names
        for name in names[module]
    }


def samples():
    """Objects whose classes are not exported, or that have attributes which their classes lack."""
    found = {}
    for name, module in ("stack", stack), ("unscramble", unscramble), ("vertex", vertex):
        game = module.new(seed=1)
        found |= {f"<{name} {part}>": getattr(game, part) for part in ("state", "setup", "view")}
        found[f"<{name} game>"] = game
    work = lessons.Workbook("coordinates")
    return found | {"<board>": game.widget, "<workbook>": work, "<quiz>": work.quiz}


def parameters(function):
    """Each as [name, kind, default]; None for a value that is not a function."""
    if not callable(function) or not (inspect.isclass(function) or inspect.isroutine(function)):
        return None
    try:
        signature = inspect.signature(function)
    except ValueError:
        return None
    return [
        [name, each.kind.name, _default(each.default)]
        for name, each in signature.parameters.items()
        if name != "self"
    ]


def _default(value):
    if value is inspect.Parameter.empty:
        return "required"
    return repr(value) if isinstance(value, int | float | str | tuple | None) else "some object"


def _our_members(value):
    kind = value if inspect.isclass(value) else type(value)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("hexwidgets")]
    names = {name for base in ours for name in vars(base)}
    if not inspect.isclass(value) and not hasattr(value, "comm"):
        names |= set(getattr(value, "__dict__", ()))
    return sorted(name for name in names if not name.startswith("_"))


def api():
    """The parameters of every public name and member, by dotted name."""
    found = {}
    for name, value in (exported() | samples()).items():
        found[name] = parameters(value)
        if name.startswith("<") or inspect.isclass(value):
            for member in _our_members(value):
                found[f"{name}.{member}"] = parameters(getattr(value, member))
    return found


def ancestry():
    """For each exported class, the exported or built-in classes that it is a kind of."""
    classes = {name: value for name, value in exported().items() if inspect.isclass(value)}
    bases = classes | {kind.__name__: kind for kind in (ValueError, TypeError, tuple)}
    return {
        name: [other for other, base in bases.items() if issubclass(kind, base)]
        for name, kind in classes.items()
    }


def _played(game, moves=6):
    """A digest of all that a game prints and saves, over a few moves."""
    texts = [repr(game)]
    for number in range(moves):
        if legal := game.legal_moves():
            game.play(legal[number * 7 % len(legal)])
        texts += [repr(game), game.widget.status]
    game.close()
    return _digest(*texts, game.to_json())


def deals():
    found = {}
    for seed in SEEDS:
        found[f"unscramble {seed}"] = _played(unscramble.new(seed=seed))
        for level in range(1, 8):
            found[f"unscramble {level} {seed}"] = _played(unscramble.new(level=level, seed=seed), 1)
        for preset in "easy", "normal", "hard", "classic":
            found[f"stack {preset} {seed}"] = _played(stack.new(preset, seed), 25)
        for lattice, level in ("square", "easy"), ("hex", "medium"), ("hex", None):
            found[f"vertex {lattice} {level} {seed}"] = _played(vertex.new(lattice, level, seed))
    return found


def questions():
    """A digest of the numbers that each exercise deals to some plainly typed names."""
    dealt = {}
    for topic in lessons.TOPICS:
        for seed, student in enumerate(STUDENTS):
            for name, question in lessons.Workbook(topic, student, seed % 2).questions.items():
                if not isinstance(question, lessons.WriteFunction):
                    answer = question.answer
                    answer = sorted(answer) if isinstance(question, lessons.PickCells) else answer
                    dealt.setdefault(f"{topic} {name}", []).extend([question.prompt, repr(answer)])
    return {name: _digest(*texts) for name, texts in dealt.items()}


def _digest(*texts):
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:12]


def _freeze(path):
    """Keep the code and what nbval compares."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for output in (output for cell in notebook.cells for output in cell.outputs):
        output.get("data", {}).pop("image/png", None)
    nbformat.write(notebook, HERE / "notebooks" / f"{hw.__version__}-{path.name}")


if __name__ == "__main__":
    sections = [
        f' "{part.__name__}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in part().items())
        + "\n }"
        for part in (api, ancestry, deals, questions)
    ]
    (HERE / "promises.json").write_text("{\n" + ",\n".join(sections) + "\n}\n")
    for notebook_path in sorted(HERE.parents[1].glob("notebooks/**/*.ipynb")):
        _freeze(notebook_path)
