"""All that a student can reach: signing in, their own page, and their own kernel's widgets."""

import asyncio
import secrets
import time
from contextlib import suppress
from typing import Any

from markupsafe import Markup
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from hexwidgets.lessons.classroom.report import Report
from hexwidgets.teach.handlers import STUDENT_COOKIE, PageHandler
from hexwidgets.teach.school import Desk
from hexwidgets.teach.taught_class import read_code

# In seconds: what each recent wrong code adds to the wait, the longest wait, and what is recent.
_PER_WRONG_CODE, _LONGEST_WAIT, _RECENT = 0.05, 2, 300


class CodeQueue:
    """Makes the codes from one address take turns. A wrong one holds its turn for a while.

    So guessing is slow however many guesses are sent at once. A class may share the address, so
    nobody is ever refused, and a few slips cost little.
    """

    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self._wrong: list[float] = []

    def note_wrong_code(self, now: float) -> float:
        """Return how many seconds this wrong code must wait."""
        self._wrong = [each for each in self._wrong if each > now - _RECENT] + [now]
        return min(len(self._wrong) * _PER_WRONG_CODE, _LONGEST_WAIT)


class StudentHandler(PageHandler):
    """A request whose `current_user` is the desk of the student who is signed in, if any."""

    def get_current_user(self) -> Desk | None:
        return self.school.find("cookie", self.get_cookie(STUDENT_COOKIE, ""))

    def desk_with(self, page: str) -> Desk:
        """Return the student's desk, if this page is the one that may reach their kernel."""
        desk: Desk | None = self.current_user
        if not desk or desk.page != page:
            raise HTTPError(403)
        return desk


class SignIn(StudentHandler):
    """Takes a code. One whose browser has stopped waiting is not looked at, and delays nobody."""

    _is_waiting = True

    def get(self) -> None:
        self.redirect("/")

    async def post(self) -> None:
        queue: CodeQueue = self.settings["code_queues"][self.request.remote_ip]
        async with queue.turn:
            if not self._is_waiting:
                return
            if desk := self.school.find("code", read_code(self.get_body_argument("code", ""))):
                self.sign_in(desk)
            else:
                await asyncio.sleep(queue.note_wrong_code(time.monotonic()))
        self.redirect("/" if desk else "/?wrong", status=303)

    def on_connection_close(self) -> None:
        self._is_waiting = False


class StudentPage(StudentHandler):
    """The box for a code; the lesson; or else the student's feedback, while they wait for one."""

    offline = (
        "Your teacher's computer is not answering. Keep this page open: your answers are safe."
    )

    def get(self) -> None:
        if not (desk := self.current_user):
            is_wrong = "wrong" in self.request.arguments
            self.write_page("Join your class", self.fill("sign_in", is_wrong=is_wrong))
            return
        desk.seen, screen = time.time(), self._screen(desk)
        self.school.prepare_kernels()
        if screen == "lesson":
            desk.change_page(secrets.token_hex(8))
            config = self.settings["voila_config"] | {"kernelId": desk.page}
            below = self.fill("lesson", config=config, desk=desk)
        else:
            desk.taught.book.refresh()
            has_work = screen == "feedback" and desk.taught.book.lessons
            report = Report(desk.taught.book, hide_names=False)
            below = report.feedback(desk.member.student.label) if has_work else Markup()
        panel = self.panel(self._bar(desk, screen), 1, self._stamp(desk, screen))
        self.write_page("Your lesson", panel, below)

    async def post(self) -> None:
        self.write(await self._act(self.form))

    async def _act(self, form: dict[str, str]) -> dict[str, Any]:
        if (desk := self.current_user) and "sign_out" in form:
            self.school.sign_out(desk)
        if not desk or "sign_out" in form:
            return {"go": "/"}
        desk.seen, screen, lesson = time.time(), self._screen(desk), desk.taught.lesson
        stamp = form.get("stamp", "")
        if stamp != self._stamp(desk, screen) or not stamp:
            if screen == "lesson" and desk.page and stamp.startswith("lesson"):
                return {"html": self._bar(desk, "elsewhere")}
            return {"go": "/?feedback" if screen == "feedback" and lesson else "/"}
        if "hand" in form:
            desk.hand_up = form["hand"] == "up"
        is_working = screen == "lesson" and lesson and lesson.state == "open"
        if lesson and is_working and form.get("step", "").isdecimal():
            self.school.move(lesson, [desk], int(form["step"][:9]))
        html = self._bar(desk, screen)
        await self.school.check_kernel(desk)
        return {"html": html, "place": lesson and desk.taught.step(lesson, desk.key)}

    def _screen(self, desk: Desk) -> str:
        lesson = desk.taught.lesson
        may_leave = lesson and lesson.state == "open" and not lesson.tries
        if not lesson or (may_leave and "feedback" in self.request.query_arguments):
            return "feedback"
        return "lesson" if self.school.admit(desk) else "full"

    def _stamp(self, desk: Desk, screen: str) -> str:
        """Name what lies below the panel. When that has changed, the page must be loaded again."""
        lesson = desk.taught.lesson
        if screen == "lesson":
            return f"lesson {desk.page}"
        return f"{screen} {desk.key} {desk.times_marked} {lesson and lesson.set_at}"

    def _bar(self, desk: Desk, screen: str) -> Markup:
        lesson, is_preview = desk.taught.lesson, desk.taught is self.school.preview
        values: dict[str, Any] = {"lesson": lesson, "is_preview": is_preview}
        if lesson:
            values["step"] = desk.taught.step(lesson, desk.key)
            values["questions"] = desk.taught.progress(lesson, desk.member)
        return self.fill("student", desk=desk, screen=screen, **values)


class KernelModel(StudentHandler):
    """Voilà's script asks for this before it connects, so here it waits for the kernel.

    lesson.js asks again once it is listening, to be sent the step that it may have missed.
    """

    async def get(self, page: str) -> None:
        await self.school.show(self.desk_with(page))
        self.write({"id": page, "name": "python3", "execution_state": "idle"})


class KernelSocket(WebSocketHandler, StudentHandler):
    """A page's connection to its student's kernel. `StudentKernel` decides what passes."""

    def prepare(self) -> None:
        self._desk = self.desk_with(self.path_args[0])

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return "v1.kernel.websocket.jupyter.org" if subprotocols else None

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        desk = self._desk
        if desk.page == self.path_args[0] and desk.kernel and not desk.hang_up:
            desk.hang_up, desk.kernel.listener = self.close, self._write
            return
        # A page that connects again, as when a lid is opened, has missed messages and must reload.
        self.on_close()
        self.close()

    def on_message(self, message: str | bytes) -> None:
        desk, lesson = self._desk, self._desk.taught.lesson
        if desk.page == self.path_args[0] and desk.kernel and lesson and isinstance(message, bytes):
            with suppress(LookupError, RecursionError, TypeError, ValueError):  # It is malformed.
                desk.kernel.send(message, paused=lesson.state == "paused")

    def on_close(self) -> None:
        if self._desk.page == self.path_args[0]:
            self._desk.change_page()

    def _write(self, data: bytes) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(data, binary=True).add_done_callback(lambda sent: sent.exception())
