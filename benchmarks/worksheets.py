"""The CPU time of a class's worksheets.

Run `python benchmarks/worksheets.py`. Each measurement is a whole `hexwidgets worksheet` command in
a new process, so Python's start counts and no cache is warm.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from hexwidgets import lessons


def cpu_seconds(topics: list[str], students: int) -> float:
    command = [sys.executable, "-m", "hexwidgets", "worksheet", *topics, "--students", "class.txt"]
    with tempfile.TemporaryDirectory() as folder:
        names = (f"Sample Student {number}\n" for number in range(students))
        Path(folder, "class.txt").write_text("".join(names))
        before = sum(os.times()[2:4])
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return sum(os.times()[2:4]) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--repeats", type=int, default=1, help="the least time counts")
    options = parser.parse_args()
    jobs = {topic: [topic] for topic in lessons.TOPICS} | {"all": list(lessons.TOPICS)}
    print("| Topic | CPU |\n|---|---|")
    for name, topics in jobs.items():
        seconds = min(cpu_seconds(topics, options.students) for _ in range(options.repeats))
        print(f"| {name} | {seconds:.1f} s |", flush=True)


if __name__ == "__main__":
    main()
