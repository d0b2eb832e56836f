"""The CPU time of a class's worksheets, against the first release's in the same run.

Run `python benchmarks/worksheets.py` in a Git checkout. Each measurement is a whole
`hexwidgets worksheet` command in a new process, so Python's start counts and no cache is warm.
"""

import argparse
import io
import os
import re
import resource
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tqdm import tqdm

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "25e004c"
# Those that the release has.
TOPICS = "coordinates", "pixels", "distance", "lines", "paths", "symmetry", "permutations", "games"
COMMAND = "import sys; from hexwidgets.cli import main; sys.exit(main())"


def unpack_release(folder: Path) -> Path:
    git = ["git", "archive", "--format=zip", RELEASE, "hexwidgets"]
    archive = subprocess.run(git, cwd=ROOT, check=True, capture_output=True).stdout
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder


def run(package: Path, folder: Path, topics: list[str]) -> tuple[float, list[str]]:
    """The seconds of CPU, and the names and answers in the key."""
    words = ["worksheet", *topics, "--students", "class.txt", "-o", "sheet.html"]
    # Both are compiled once, as an installed package is.
    environment = os.environ | {
        "PYTHONPATH": str(package),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(folder / "compiled"),
    }
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-c", COMMAND, *words]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    key = (folder / "sheet-key.html").read_text("utf-8")
    for file in folder.glob("*.html"):
        file.unlink()
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, re.findall(r"(?:Name: |Answer: <b>)([^<]*)", key)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--repeats", type=int, default=1, help="the least time counts")
    options = parser.parse_args()
    jobs = {topic: [topic] for topic in TOPICS} | {"all eight": list(TOPICS)}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        packages = unpack_release(folder / "release"), ROOT
        (folder / "class.txt").write_text("Sample\n")
        for package in packages:
            run(package, folder, list(TOPICS))
        names = (f"Sample Student {number}\n" for number in range(options.students))
        (folder / "class.txt").write_text("".join(names))
        print("| Topic | Release | Now | Share | Same names and answers |\n|---|---|---|---|---|")
        for name, topics in tqdm(jobs.items(), leave=False, disable=None):
            rounds = [[run(p, folder, topics) for p in packages] for _ in range(options.repeats)]
            (old, old_key), (new, new_key) = map(min, zip(*rounds, strict=True))
            same = "yes" if old_key == new_key else "no"
            tqdm.write(f"| {name} | {old:.1f} s | {new:.1f} s | {new / old:.2f} | {same} |")


if __name__ == "__main__":
    main()
