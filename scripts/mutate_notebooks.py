"""How much the notebooks alone catch: python -m scripts.mutate_notebooks [COUNT [SEED [GLOB ...]]]

It changes one thing at a time in the lines of rules and drawing code that the notebooks run. It
prints each mutant with its fate, and then the figures for docs/internals/figures.md.
It needs `os.fork`.
"""

import ast
import multiprocessing
import os
import random
import re
import resource
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import NamedTuple

import anywidget  # noqa: F401  (Loaded once here, and not in every fork.)
import ipycanvas  # noqa: F401
import nbformat

from scripts.audit.mutants import changes, places, put
from scripts.notebook_runs import Reader

ROOT = Path(__file__).parent.parent.resolve()
TARGETS = [
    *(f"games/*/{name}.py" for name in ("rules", "moves", "art", "view")),
    *(f"games/stack/{name}.py" for name in ("outcome", "board", "tiles", "motion", "preview")),
    "games/vertex/lattice.py",
    "games/unscramble/artwork.py",
    *(f"drawing/{name}.py" for name in ("picture", "colors", "animation")),
    "engine/marks.py",
    "lessons/explorers/*.py",
]
# The others run tournaments or make files, and draw little.
NOTEBOOKS = ["vertex", "stack", "unscramble", "examples", "lessons/*"]
LEFT_OUT = "*-write-a-bot.ipynb"


class Baseline(NamedTuple):
    cells: list
    outcomes: list
    steady: list  # For each outcome, which of the things seen are the same on every run.
    lines: set
    seconds: float


def forked(work, seconds=600, show_errors=False):
    """The result of `work()` in a copy of this process; None if that dies or runs too long."""
    ours, theirs = multiprocessing.Pipe()
    if (child := os.fork()) == 0:
        try:
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
            resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
            theirs.send(work())
        except Exception:
            if show_errors:
                traceback.print_exc()
        finally:
            os._exit(0)
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        return None
    finally:
        os.waitpid(child, 0)


def baseline(path, files, painted):
    code = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    cells = [cell.source for cell in code if "arena" not in cell.metadata.get("tags", ())]

    def traced():
        lines, names = set(), set(map(str, files))

        def trace(frame, event, _):
            if frame.f_code.co_filename in names:
                lines.add((frame.f_code.co_filename, frame.f_lineno))
                return trace
            return None

        sys.settrace(trace)
        return list(Reader(painted).read(cells)), lines, painted

    def timed():
        return list(Reader(painted).read(cells)), time.process_time()

    outcomes, lines, more = forked(traced, show_errors=True)
    painted |= more
    again, seconds = forked(timed)
    steady = []
    for number, (first, second) in enumerate(zip(outcomes, again, strict=True)):
        if first.raised or first.compared != second.compared:
            sys.exit(f"Cell {number} of {path.name} fails with no mutant.")
        steady.append([a == b for a, b in zip(first.seen, second.seen, strict=True)])
    return Baseline(cells, outcomes, steady, lines, seconds)


def sites(file):
    """Each place in a file that can be changed: its line, where it hangs, and what it may be."""
    tree = ast.parse(file.read_text("utf-8"))
    lines, skipped = {}, set()
    for node in ast.walk(tree):
        lines |= {id(part): getattr(node, "lineno", 0) for part in (node, *vars(node).values())}
        if isinstance(node, ast.FunctionDef):
            skipped |= {
                id(part)
                for outside in filter(None, [node.returns, *node.decorator_list])
                for part in ast.walk(outside)
            }
    for holder, key, node in places(tree):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or isinstance(node, list) or {id(holder), id(node)} & skipped:
            continue
        if others := [*changes(node, variables=[]), *other_colors(node)]:
            yield file, getattr(node, "lineno", lines[id(holder)]), tree, holder, key, node, others


def other_colors(node):
    if isinstance(node, ast.Constant) and re.fullmatch(r"#[0-9a-f]{6,8}", str(node.value)):
        yield ast.Constant(f"#{int(node.value[1:7], 16) ^ 0x204020:06x}{node.value[7:]}")


def judge(file, tree, baselines, painted):
    """Whether a reader would see the mutant, whether nbval would, and whether a cell raises."""
    original = SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: (
        compile(ast.unparse(tree), file, "exec")
        if loader.path == str(file)
        else original(loader, name)
    )
    import hexwidgets.lessons  # noqa: F401

    def compare(base, seen, caught):
        outcomes = Reader(painted).read(base.cells)
        try:
            for now, before, steady in zip(outcomes, base.outcomes, base.steady, strict=True):
                if now.raised:
                    return True, True, True
                pairs = zip(now.seen, before.seen, steady, strict=False)
                seen |= len(now.seen) != len(before.seen) or any(a != b and s for a, b, s in pairs)
                caught |= now.compared != before.compared
                if seen and caught:
                    break
        except Exception:  # After the last cell, so only the reader meets it.
            seen = True
        return seen, caught, False

    seen = caught = False
    for base in baselines:
        result = forked(lambda: compare(base, seen, caught), int(base.seconds * 5) + 20)  # noqa: B023
        seen, caught, raised = result or (True, True, True)
        if seen and caught:
            return seen, caught, raised
    return seen, caught, False


def fate(file, line, tree, baselines, painted):
    running = [base for base in baselines if (str(file), line) in base.lines]
    # A notebook that runs more of the file is likelier to settle the matter.
    running.sort(key=lambda base: -sum(name == str(file) for name, _ in base.lines) / base.seconds)
    seen, caught, raised = forked(lambda: judge(file, tree, running, painted)) or (True,) * 3
    if raised:
        return "raised"
    if not seen:
        return "unseen"
    return "caught" if caught else "MISSED"


def main(count="200", seed="0", *patterns):
    found = {glob: list((ROOT / "hexwidgets").glob(glob)) for glob in patterns or TARGETS}
    if missing := [glob for glob in found if not found[glob]]:
        sys.exit(f"No file in the package matches {', '.join(missing)}.")
    files = sorted(set().union(*found.values()))
    paths = [path for name in NOTEBOOKS for path in sorted(Path().glob(f"{name}.ipynb"))]
    paths = [path for path in paths if not path.match(LEFT_OUT)]
    painted = {}
    baselines = [baseline(path, files, painted) for path in paths]
    untouched = ast.parse(files[0].read_text("utf-8"))
    if forked(lambda: judge(files[0], untouched, baselines, painted)) != (False, False, False):
        sys.exit("With no mutant the notebooks seem to change, so no verdict could be trusted.")
    run = set().union(*(base.lines for base in baselines))
    every = [site for file in files for site in sites(file)]
    reached = [site for site in every if (str(site[0]), site[1]) in run]
    print(f"The notebooks run {len(reached)} of {len(every)} places.", flush=True)
    chance, tally = random.Random(seed), Counter()
    chance.shuffle(reached)
    for file, line, tree, holder, key, node, others in reached[: int(count)]:
        put(holder, key, other := chance.choice(others))
        tally[verdict := fate(file, line, ast.fix_missing_locations(tree), baselines, painted)] += 1
        put(holder, key, node)
        old, new = (
            " ".join(ast.unparse(n).split())[:60] or type(n).__name__ for n in (node, other)
        )
        print(f"{verdict:7}{file.relative_to(ROOT)}:{line}  {old}  ->  {new}", flush=True)
    found = tally["caught"] + tally["raised"]
    print(f"== {dict(tally)}: {found} of {found + tally['MISSED']} that a reader would see")


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(shutil.copytree(ROOT / "notebooks", folder, dirs_exist_ok=True))
        main(*sys.argv[1:])
