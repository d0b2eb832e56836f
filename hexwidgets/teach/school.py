"""`School`: the classes in the teacher's folder, and the students who are at their desks."""

import asyncio
import re
import secrets
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import Literal

from hexwidgets._common.checks import short_repr
from hexwidgets._common.files import NEW_FILE, write_atomically
from hexwidgets._common.words import first_few
from hexwidgets.lessons.classroom.enrollment import Enrollment
from hexwidgets.lessons.classroom.students import Student, safe_file_name
from hexwidgets.teach.kernels import KernelPool, StudentKernel
from hexwidgets.teach.set_lesson import LessonChoice, LessonState, SetLesson
from hexwidgets.teach.taught_class import LIST_NAME, TaughtClass, write_list

# In seconds. Pages ask for news every second, so one that has been silent for AWAY is not in use.
# A student who is away keeps their place for a while, unless another needs it.
_AWAY, _EXPECTED_BACK = 15, 600


@dataclass(eq=False)
class Desk:
    """What the server knows about one student while it runs.

    They have one kernel however many tabs they open, and only the newest tab, `page`, reaches it.
    """

    taught: TaughtClass
    key: str
    page: str = ""
    hang_up: Callable[[], object] | None = None  # Closes that page's connection to the kernel.
    seen: float = 0
    moved: float = field(default_factory=time.time)
    has_place: bool = False
    turned_away: bool = False
    hand_up: bool = False
    times_marked: int = 0
    problem: str = ""  # For the teacher.
    kernel: StudentKernel | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def member(self) -> Enrollment:
        return self.taught.members[self.key]

    @property
    def is_here(self) -> bool:
        return time.time() - self.seen < _AWAY

    def change_page(self, page: str = "") -> None:
        """Cut off the page that has the kernel. If none takes its place, it will load again."""
        if self.hang_up:
            self.hang_up()
        self.page, self.hang_up = page, None


class School:
    """Every class in a folder, and the kernels of at most `places` students."""

    def __init__(self, folder: Path, pool: KernelPool, places: int) -> None:
        self.folder, self.places, self._pool = folder, places, pool
        folder.mkdir(0o700, parents=True, exist_ok=True)
        # A lock that works on every system, and that ends with the process however it ends.
        self._lock = sqlite3.connect(folder / "in-use.lock", timeout=0)
        try:
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise ValueError(f"hexwidgets teach is running for {str(folder)!r} already") from None
        self.classes: dict[str, TaughtClass] = {}
        self.unreadable: dict[str, str] = {}  # Why, by the class's name.
        self.preview: TaughtClass | None = None  # A class of one, which is the teacher.
        self._desks: dict[tuple[TaughtClass, str], Desk] = {}
        self._codes: set[str] = set()
        for file in sorted(folder.glob(f"*/{LIST_NAME}")):
            try:
                self.classes[file.parent.name] = TaughtClass(file.parent, self._codes)
            except (OSError, ValueError) as error:
                self.unreadable[file.parent.name] = str(error)

    def add_class(self, name: str, students: Sequence[Student]) -> TaughtClass:
        name = re.sub(r"[/\\:]", "-", " ".join(name.split()))
        if not name or safe_file_name(name) != name:
            raise ValueError(f"{short_repr(name)} cannot be a folder's name. Try one such as 9B")
        if name.casefold() in map(str.casefold, [*self.classes, *self.unreadable]):
            raise ValueError(f"there is a class called {name} already")
        write_list(self.folder / name, students)
        self.classes[name] = TaughtClass(self.folder / name, self._codes)
        return self.classes[name]

    def remove_class(self, taught: TaughtClass) -> None:
        """Move a class's folder out of sight, from where it can be moved back."""
        self._dismiss(taught)
        (removed := self.folder / "removed classes").mkdir(exist_ok=True)
        taught.folder.rename(removed / f"{taught.name} {time.strftime('%Y-%m-%d %H%M%S')}")
        del self.classes[taught.name]

    async def start_preview(self, name: str, choice: LessonChoice, scratch: str) -> Desk:
        """Open a lesson for the teacher alone, in a class of this name, kept in `scratch`."""
        write_list(folder := Path(tempfile.mkdtemp(dir=scratch), name), [Student("Preview")])
        preview = TaughtClass(folder, self._codes)
        preview.set_state(await self.set_lesson(preview, choice), "open")
        if self.preview:
            self._dismiss(self.preview)
        self.preview = preview
        return self.desks(preview)[0]

    def set_students(self, taught: TaughtClass, students: Sequence[Student]) -> None:
        desks = self.desks(taught)
        taught.set_students(students)
        for desk in (each for each in desks if each.key not in taught.members):
            self.sign_out(desk)

    def desks(self, *classes: TaughtClass) -> list[Desk]:
        """Return the desks of these classes, in the order of their lists."""
        return [self.desk(taught, key) for taught in classes for key in taught.members]

    def desk(self, taught: TaughtClass, key: str) -> Desk:
        if (taught, key) not in self._desks:
            self._desks[taught, key] = Desk(taught, key)
        return self._desks[taught, key]

    def find(self, kind: Literal["code", "cookie"], secret: str) -> Desk | None:
        """Return the desk of the student who has this code or cookie."""
        given = secret.encode(errors="replace")
        for taught in filter(None, [*self.classes.values(), self.preview]):
            for key in taught.members:
                known = taught.credentials[key]
                if secrets.compare_digest(getattr(known, kind).encode(), given):
                    return self.desk(taught, key) if kind == "code" or known.is_fresh else None
        return None

    def sign_out(self, desk: Desk, new_code: bool = False) -> None:
        desk.taught.renew(desk.key, code=new_code)
        desk.seen, desk.hand_up = 0, False
        self._vacate(desk)

    async def set_lesson(self, taught: TaughtClass, choice: LessonChoice) -> SetLesson:
        """Add a lesson to a class. A notebook of the teacher's own is tried first."""
        notebook, file, name, is_own, tries = choice
        names = chain([name], (f"{name}, no. {number}" for number in count(2)))
        name = next(each for each in names if each not in [x.title for x in taught.lessons])
        seed = 10**8 + secrets.randbelow(9 * 10**8)
        file = safe_file_name(file)
        lesson = SetLesson(taught.folder, seed, file, name, is_own, tries, time.time())
        lesson.home.mkdir(parents=True)
        try:
            write_atomically(lesson.home / file, notebook, NEW_FILE)
            if lesson.is_own:
                await self._try_out(lesson)
            taught.add(lesson)
        except BaseException:
            shutil.rmtree(lesson.home)
            raise
        return lesson

    def set_state(self, taught: TaughtClass, lesson: SetLesson, state: LessonState) -> None:
        """Open, pause, close or remove a lesson. Opening one closes any other."""
        before = taught.lesson
        if before and before is not lesson and state in ("open", "paused"):
            taught.set_state(before, "closed")
        taught.set_state(lesson, state)
        if taught.lesson is not before:
            self._dismiss(taught)
        self._show_soon(self.desks(taught))
        self.prepare_kernels()

    def move(self, lesson: SetLesson, desks: Sequence[Desk], step: int) -> None:
        """Take some students of one class to a step."""
        desks[0].taught.move(lesson, (desk.key for desk in desks), step)
        for desk in desks:
            desk.moved = time.time()
        self._show_soon(desks)

    def admit(self, desk: Desk) -> bool:
        """Give a student a place, from someone who is away if need be. Returns whether it could."""
        others = [each for each in self._desks.values() if each.has_place and each is not desk]
        if len(others) >= self.places:
            longest_away = min(others, key=lambda each: each.seen)
            if longest_away.is_here:
                desk.turned_away = True
                return False
            self._vacate(longest_away)
        if not desk.has_place:
            desk.has_place, desk.turned_away, desk.moved = True, False, time.time()
        return True

    def prepare_kernels(self) -> None:
        """Have a kernel for each student who is likely to want one soon, and for no other."""
        desks, since = list(self._desks.values()), time.time() - _EXPECTED_BACK
        for desk in (each for each in desks if each.has_place and each.seen < since):
            self._vacate(desk)
        classes = self.desks(*self.classes.values())
        expected = sum(max(desk.seen, desk.taught.expected) > since for desk in classes)
        taken = sum(bool(desk.kernel) or desk.lock.locked() for desk in desks)
        self._pool.keep_ready(max(min(expected, self.places) - taken, 0))

    async def show(self, desk: Desk) -> None:
        """Make a student's kernel show their step, and give them a kernel first if need be."""
        async with desk.lock:
            if not (desk.has_place and (lesson := desk.taught.lesson)):
                return
            try:
                if not (kernel := desk.kernel):
                    kernel = await self._pool.take()
                    if not desk.has_place or lesson is not desk.taught.lesson:
                        self._pool.stop(kernel)
                        return
                    desk.kernel = kernel
                    await kernel.call("load", lesson.cells_for(desk.member))
                step = desk.taught.step(lesson, desk.key)
                wanted = step if lesson.state == "open" and step < len(lesson.steps) else None
                desk.problem = _in_words(lesson, await kernel.call("show", wanted))
            except (OSError, RuntimeError, ValueError) as error:
                if desk.has_place and desk.kernel in (kernel, None):  # It was not closed by us.
                    desk.problem = str(error)
                    self._vacate(desk)

    async def check_kernel(self, desk: Desk) -> None:
        """Let a student start again, with all their work, if their kernel has died."""
        if (kernel := desk.kernel) and not await self._pool.is_alive(kernel):
            self._vacate(desk)

    def _show_soon(self, desks: Iterable[Desk]) -> None:
        for desk in desks:
            asyncio.ensure_future(self.show(desk))  # noqa: RUF006

    def _dismiss(self, taught: TaughtClass) -> None:
        for desk in self.desks(taught):
            desk.hand_up, desk.problem = False, ""
            self._vacate(desk)

    def _vacate(self, desk: Desk) -> None:
        desk.change_page()
        if desk.kernel:
            self._pool.stop(desk.kernel)
        desk.kernel, desk.has_place, desk.turned_away = None, False, False

    async def _try_out(self, lesson: SetLesson) -> None:
        """Run a whole notebook in a spare kernel, and raise `ValueError` if any of it fails."""
        if unasked := [name for name, step in lesson.questions.items() if step is None]:
            problem = f"No step asks {first_few(unasked, 3)}. Add work.ask(...) and set it again."
            if len(unasked) == len(lesson.questions):
                raise ValueError(f"students would see no question, so it is not set.\n{problem}")
            lesson.handout.notes.append(f"Some points cannot be earned. {problem}")
        steps = [step.cells for step in lesson.steps]
        kernel = await self._pool.take()
        try:
            await kernel.call("load", steps)
            errors = await kernel.call("check")
        finally:
            self._pool.stop(kernel)
        if errors:
            raise ValueError(f"the notebook fails, so it is not set.\n{_in_words(lesson, errors)}")


def _in_words(lesson: SetLesson, errors: Sequence[tuple[int, str]]) -> str:
    """Describe the first error, which is usually the cause of the others."""
    return "".join(f"Step {n + 1}, “{lesson.steps[n].title}”: {text}" for n, text in errors[:1])
