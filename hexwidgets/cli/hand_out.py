"""The `hand-out` command, which makes each student's own copy of some notebooks."""

import argparse
import glob
import os
from collections import Counter
from pathlib import Path

from hexwidgets._common.checks import short_repr, whole_number
from hexwidgets._common.files import as_path
from hexwidgets._common.words import count_of
from hexwidgets.cli import class_options, serving


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    command = commands.add_parser(
        "hand-out",
        help="make each student's own copy of a lesson's notebook",
        description="Make a folder of notebooks for each student. No file is ever replaced.",
    )
    command.add_argument(
        "lessons",
        nargs="+",
        metavar="lesson",
        help="a topic such as distance, a lesson's number, 'all', or a notebook of your own",
    )
    command.add_argument("--students", metavar="FILE", required=True, help="the class list")
    command.add_argument(
        "-o", "--output", metavar="FOLDER", default="handouts", help="where to write (handouts)"
    )
    command.add_argument("--seed", type=int, help="give another number to get other questions")
    command.add_argument(
        "--hand-in", metavar="FOLDER", help="a shared folder that receives the students' answers"
    )
    command.add_argument(
        "--folders",
        choices=("name", "login", "id", "email"),
        default="name",
        help="what to call each student's folder by (%(default)s)",
    )
    command.add_argument("--title", help="the assignment's name in the gradebook")
    command.add_argument(
        "--no-python", action="store_true", help='leave out the part "In Python", and its marks'
    )
    command.add_argument(
        "--record", metavar="FILE", help="the class's record (class-record.sqlite)"
    )
    class_options.add_to(command)
    command.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from tqdm import tqdm

    from hexwidgets.lessons import ClassList
    from hexwidgets.lessons.classroom import handouts
    from hexwidgets.lessons.classroom.findings import for_terminal
    from hexwidgets.lessons.classroom.hand_in_folder import prepare_hand_in_folder
    from hexwidgets.lessons.classroom.record import ClassRecord
    from hexwidgets.lessons.classroom.steps import PYTHON

    output = _folder(options.output, "--output")
    hand_in = None if options.hand_in is None else _folder(options.hand_in, "--hand-in")
    settings: dict[str, str | int] = {}
    if options.seed is not None:
        settings["seed"] = whole_number("seed", options.seed, 0)
    if options.title:
        settings["title"] = options.title
    if hand_in is not None:
        settings["hand_in"] = str(hand_in)
        if output.resolve().is_relative_to(hand_in.resolve()):
            raise ValueError("the students' folders cannot be inside the hand-in folder")
    paths, without = _notebooks(options.lessons), [PYTHON] if options.no_python else []
    notebooks = [handouts.Handout(p, settings, p in _course().values(), without) for p in paths]
    class_list = ClassList.read(options.students, **class_options.chosen(options))
    print(for_terminal(class_list.report))

    record = ClassRecord(options.record, hand_in)
    enrolled = record.enroll(class_list, as_path(options.students).absolute())
    members = [each for each in enrolled if not each.left]
    folders = handouts.folders_for(members, output, options.folders)
    # A folder that is called by a login may be a home, with other classes' notebooks in it.
    names = ["*.ipynb"] if options.folders == "name" else [glob.escape(path.name) for path in paths]
    files = (file for folder in folders.values() for name in names for file in folder.glob(name))
    others = record.read().strangers | {each.key for each in enrolled if each.left}
    handouts.check_not_for_others(files, others)
    notes = [] if hand_in is None else prepare_hand_in_folder(hand_in)
    occasion = f"{record.class_id} {record.name_of(output)}"
    record.write([outline for each in notebooks for outline in each.identify(occasion)])

    total = len(notebooks) * len(folders)
    copies = tqdm(
        handouts.hand_out(notebooks, folders), total=total, delay=1, leave=False, disable=None
    )
    written = sum(is_new for _, is_new in copies)
    print(f"Wrote {count_of(written, 'notebook')} in {options.output}, a folder for each student.")
    if written < total:
        print(
            f"Kept {count_of(total - written, 'notebook')} from before, with any work, and with "
            "the seed and hand-in folder from then. For new copies, choose another --output."
        )
    if hand_in is not None and (written or notes):
        print(f"The new ones hand in to {hand_in}.", *notes)
    for note in (note for each in notebooks for note in each.notes):
        print(for_terminal(note))
    return 0


def _course() -> dict[str, Path]:
    """Return each lesson's notebook by the lesson's name, in the order of the course."""
    from hexwidgets.lessons.topics import LESSONS

    folder = serving.notebooks() / "lessons"
    return {name: folder / lesson.notebook for name, lesson in LESSONS.items()}


def _notebooks(words: list[str]) -> list[Path]:
    paths = list(dict.fromkeys(path for word in words for path in _named_by(word)))
    [(name, times)] = Counter(path.name.casefold() for path in paths).most_common(1)
    if times > 1:
        raise ValueError(f"two notebooks are called {name}; rename one")
    return paths


def _named_by(word: str) -> list[Path]:
    """Return the notebooks that one word of the command line stands for."""
    from hexwidgets.lessons.topics import LESSONS, lessons_called

    own, key = Path(word).expanduser(), word.strip().lower()
    if key.endswith(".ipynb") and own.exists():
        return [own.resolve()]
    if found := lessons_called(word):
        return [_course()[lesson.name] for lesson in found]
    if key.endswith(".ipynb"):
        raise FileNotFoundError(f"there is no notebook {word!r}")
    raise ValueError(
        f"a lesson is one of {', '.join(LESSONS)}; a number from 1 to {len(LESSONS)}; all; or an "
        f".ipynb file, not {short_repr(word)}"
    )


def _folder(name: str, option: str) -> Path:
    """Return a folder's absolute path, keeping any links, as students may need to go by them."""
    folder = Path(os.path.abspath(Path(name).expanduser()))  # noqa: PTH100
    if not name or (folder.exists() and not folder.is_dir()):
        raise ValueError(f"{option} needs a folder, but {name!r} is not one")
    return folder
