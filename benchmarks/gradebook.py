"""The CPU time of grading simulated classes with eight lessons each, and how it grows.

Run `python benchmarks/gradebook.py`. Each measurement is a whole `hexwidgets grade` command in a
new process, which reads, matches and marks every sheet and writes the table and the report.
Making the classes takes longer than grading them.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hexwidgets import lessons


def grade(class_list: Path, hand_ins: Path) -> tuple[float, float]:
    """Seconds of CPU, and megabytes at the peak."""
    command = [sys.executable, "-m", "hexwidgets", "grade", hand_ins, "--students", class_list]
    process = subprocess.Popen(command, cwd=class_list.parent, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, "the command failed"
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def live(class_list: Path, hand_ins: Path) -> tuple[float, float]:
    """Seconds of CPU for a look that finds nothing, and for one that finds a new answer."""
    book = lessons.Gradebook(
        hand_ins, class_list, record=class_list.with_name("class-record.sqlite")
    )
    report = book.live("distance")

    def look() -> float:
        start = time.process_time()
        report._receive(None, {}, [])
        return time.process_time() - start

    idle = min(look() for _ in range(3))
    work, busy = lessons.Workbook("distance", book.students[0].label, hand_in=hand_ins), []
    for answer in range(3):
        work.answer("far_apart", answer)
        busy.append(look())
    return idle, min(busy)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="+", default=[30, 300, 3000])
    parser.add_argument("--lessons", type=int, choices=range(3, 9), default=8)
    options = parser.parse_args()
    print("| Students | Files | CPU | Against the row above | Memory | Live: idle, and an answer |")
    print("|---|---|---|---|---|---|")
    before = None
    for size in options.students:
        with tempfile.TemporaryDirectory() as folder:
            made = lessons.simulate_class(folder, size, list(lessons.TOPICS)[: options.lessons])
            files = len(list(made[1].iterdir()))
            seconds, memory = grade(*made)
            idle, busy = live(*made)
        growth = f"{seconds / before:.1f}x" if before else ""
        cells = f"{size:,}", f"{files:,}", f"{seconds:.1f} s", growth, f"{memory:.0f} MB"
        print(f"| {' | '.join(cells)} | {idle * 1000:.0f} ms, {busy * 1000:.0f} ms |", flush=True)
        before = seconds


if __name__ == "__main__":
    main()
