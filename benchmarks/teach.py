"""A class joins `hexwidgets teach` as the lesson starts, and answers steadily.

    python -m benchmarks.teach --students 30 --join-seconds 60

Each student is a thread that fetches and sends what a page does, so a browser's own time is left
out. One real browser goes first, to learn which scripts a page loads.
"""

import argparse
import random
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.classes import Student
from tests.browser.servers import free_port, launch_chromium
from tests.teach.clients import StudentClient, TeacherClient, teach

SECONDS_BETWEEN_ANSWERS = 5


def scripts_of_a_page(port):
    teacher = TeacherClient(port, "Trial")
    [code] = teacher.add_class("Sample Student").values()
    teacher.start("distance")
    teacher.act(seed=teacher.seed, bring=1)
    with sync_playwright() as playwright:
        student = Student(launch_chromium(playwright), port)
        began = time.monotonic()
        student.sign_in(code)
        student.board()
        print(
            f"A real browser, with a kernel yet to start: in after {time.monotonic() - began:.1f} s"
        )
        student.press("Sign out")
        student.sees("Join your class")
    teacher.set_state("closed")
    return {"/" + url.removeprefix(student.address) for url in student.requests if "static/" in url}


def every(seconds, action, over):
    def repeat():
        while not over.wait(seconds):
            action()

    threading.Thread(target=repeat, daemon=True).start()


def attend(port, code, delay, scripts, over):
    """Join after a delay, and answer until it is over. Returns how long each of those took."""
    time.sleep(delay)
    began = time.monotonic()
    student = StudentClient(port, code)
    for path in scripts:
        student.get(path, stream=True).raw.read()  # As it came, without unzipping it.
    student.join().panel()
    joined, answers = time.monotonic() - began, []
    every(1, student.act, over)
    while not over.wait(SECONDS_BETWEEN_ANSWERS * random.uniform(0.5, 1.5)):
        if "New numbers" in student.controls:
            student.use("New numbers")
        before, began = student.controls, time.monotonic()
        student.answer(100 + len(answers))
        answers.append(time.monotonic() - began)
        assert student.controls != before, "the answer was not marked"
    return joined, answers


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--join-seconds", type=float, default=60)
    parser.add_argument("--work-seconds", type=float, default=40)
    options, port, over = parser.parse_args(), free_port(), threading.Event()
    count = options.students
    with (
        tempfile.TemporaryDirectory() as home,
        teach(Path(home), port, f"--students={count}") as run,
    ):
        scripts, server = scripts_of_a_page(port), psutil.Process(run.pid)
        teacher = TeacherClient(port, "Sample")
        codes = teacher.add_class(*(f"Sample Student{n}" for n in range(count)))
        cpu_before = sum(server.cpu_times()[:2])
        teacher.start("distance")
        teacher.act(seed=teacher.seed, bring=1)
        every(2, teacher.act, over)
        with ThreadPoolExecutor(count) as threads:
            students = [
                threads.submit(attend, port, code, n * options.join_seconds / count, scripts, over)
                for n, code in enumerate(codes.values())
            ]
            time.sleep(options.join_seconds + options.work_seconds)
            processes = [server, *server.children(recursive=True)]
            memory = [each.memory_full_info() for each in processes]
            cpu = [sum(each.cpu_times()[:2]) for each in processes]
            over.set()
    joins = [student.result()[0] for student in students]
    answers = [seconds for student in students for seconds in student.result()[1]]
    print(f"{count} joined: median {median(joins):.1f} s, slowest {max(joins):.1f} s")
    slow = quantiles(answers, n=20)[-1]
    print(f"{len(answers)} answers: median {median(answers):.3f} s, 95% in {slow:.3f} s")
    print(f"{sum(each < 0.3 for each in answers) / len(answers):.1%} were marked within 0.3 s")
    # Shared libraries count once where the system can tell.
    print(f"Memory: {sum(getattr(each, 'pss', each.rss) for each in memory) / 1e9:.2f} GB")
    print(f"CPU: {cpu[0] - cpu_before:.0f} s in the server, {sum(cpu[1:]):.0f} s in the kernels")


if __name__ == "__main__":
    main()
