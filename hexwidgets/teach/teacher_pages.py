"""The teacher's pages: classes, the lesson as it goes, results, and what there is to print."""

import secrets
import time
from collections import Counter
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

import segno
from markupsafe import Markup
from tornado.web import Finish, HTTPError

from hexwidgets._common.checks import one_of, whole_number
from hexwidgets._common.words import capitalized, count_of, first_few
from hexwidgets.lessons import ClassList
from hexwidgets.lessons.classroom.report import CLASS_PAGE, Report, page_id
from hexwidgets.lessons.classroom.students import Student, given_name_first
from hexwidgets.lessons.topics import LESSONS
from hexwidgets.reading import name_key
from hexwidgets.teach.handlers import PageHandler
from hexwidgets.teach.school import Desk
from hexwidgets.teach.set_lesson import LessonChoice, SetLesson, course_notebook
from hexwidgets.teach.taught_class import QuestionProgress, TaughtClass

COOKIE = "hexwidgets-teacher"
_TABS = "lesson", "students", "results", "projector", "slips"
_LIST_OPTIONS = "name_columns", "id_column", "encoding", "sheet"
_WHERE_OPTIONS_ARE = "On this page, such options are under “If the file is not read correctly”."
_TABLES = "gradebook.csv", "gradebook.xlsx", "scores-by-exercise.csv"
_TRIES_WHEN_STUCK = 2
_MATHS_LESSONS = [lesson for lesson in LESSONS.values() if lesson.number <= 7]


class StudentProgress(NamedTuple):
    """A student in the live view. They are `stuck` on those questions of their step."""

    desk: Desk
    step: int
    minutes: int
    questions: list[QuestionProgress]
    stuck: list[QuestionProgress]


class TeacherHandler(PageHandler):
    """A request that needs the teacher's token. Its address may name a class."""

    def prepare(self) -> None:
        super().prepare()
        given = self.get_query_argument("token", self.get_cookie(COOKIE, ""))
        if not secrets.compare_digest(given.encode(), self.settings["token"].encode()):
            self.set_status(403)
            self.write_page("For the teacher", self.fill("no_token"))
            raise Finish
        if "token" in self.request.query_arguments:  # It must not stay where a projector shows it.
            self.set_cookie(COOKIE, given, httponly=True, samesite="Lax")
            self.redirect("/teacher")
            raise Finish
        self.taught = self.school.classes.get(self.get_query_argument("class", "", strip=False))

    def lesson_of(self, taught: TaughtClass, seed: str) -> SetLesson:
        for lesson in taught.lessons:
            if str(lesson.seed) == seed:
                return lesson
        raise HTTPError(404)


class TeacherPage(TeacherHandler):
    """The list of classes, or one of a class's tabs."""

    offline = "hexwidgets teach is not answering. Start it again, and open the address it prints."

    def get(self) -> None:
        self.write_page(self.taught.name if self.taught else "Classes", self.panel(self._html(), 2))

    async def post(self) -> None:
        try:
            answer = await self._act(self.form)
        except (OSError, RuntimeError, ValueError) as error:
            answer = {"notice": capitalized(str(error)), "refused": True, "stays": True}
        self.write(answer if "go" in answer else {"html": self._html(), **answer})

    async def _act(self, form: dict[str, str]) -> dict[str, Any]:
        """Do what a form asks, and return what to say or where to go."""
        school, taught = self.school, self.taught
        if "new_class" in form:
            students, report = self._students([])
            taught = school.add_class(form["new_class"], students)
            taught.list_report = report
            return {"go": _address(taught, "students")}
        if not taught:
            return {}
        listed = [member.student for member in taught.members.values()]
        match form:
            case {"typed": _}:
                students, report = self._students(listed)
                school.set_students(taught, students)
                taught.list_report = report
                return {"notice": f"The class now has {count_of(len(taught.members), 'student')}."}
            case {"remove": key} if member := taught.members.get(key):
                school.set_students(taught, [each for each in listed if each != member.student])
                return {"notice": f"Removed {member.student.label}. Their work is kept."}
            case {"remove_class": _}:
                school.remove_class(taught)
                return {"go": "/teacher"}
            case {"new_code": key} if key in taught.members:
                school.sign_out(school.desk(taught, key), new_code=True)
                return {"notice": "The old code no longer works."}
            case {"helped": key} if key in taught.members:
                school.desk(taught, key).hand_up = False
            case {"topic": topic, "kind": kind, "tries": tries, "when": when}:
                limit = whole_number("tries", int(tries), 1) if kind == "test" else 0
                if when == "preview":
                    return await self._preview(taught, self._choice(topic, limit))
                lesson = await school.set_lesson(taught, self._choice(topic, limit))
                if when == "now":
                    school.set_state(taught, lesson, "open")
                notes = lesson.handout.notes
                return {
                    "notice": " ".join([f"{lesson.title} is set.", *notes]),
                    "stays": bool(notes),
                }
            case {"seed": seed, "preview": _}:
                return await self._preview(taught, self.lesson_of(taught, seed).choice)
            case {"seed": seed, "state": "open" | "paused" | "closed" | "removed" as state}:
                results = taught.results(lesson := self.lesson_of(taught, seed), at_once=True)
                if state == "removed" and results:
                    raise ValueError("somebody has answered, so the lesson stays")
                school.set_state(taught, lesson, state)
                if state == "closed" and results:
                    page = page_id("lesson", results[0].title)
                    return {"go": f"{_address(taught, 'results')}&page={page}"}
            case {"seed": seed, "bring": step}:
                school.move(self.lesson_of(taught, seed), school.desks(taught), int(step))
                return {"notice": "Everyone has been brought to that step."}
            case {"write": "feedback"}:
                [file, *_] = taught.book.save_feedback(taught.folder / "returned")
                return {"notice": f"Students see theirs when they sign in. Copies: {file.parent}"}
            case {"write": name}:
                return {"go": _address(taught, "", "/teacher/download", file=name)}
            case {"lesson": _} | {"sheet": _}:
                for desk in school.desks(taught):
                    desk.times_marked += form.get("student") in (None, desk.member.student.label)
                return {"notice": taught.book.submit(form)}
        return {}

    async def _preview(self, taught: TaughtClass, choice: LessonChoice) -> dict[str, Any]:
        self.sign_in(await self.school.start_preview(taught.name, choice, self.settings["scratch"]))
        return {"go": "/"}

    def _upload(self, name: str) -> tuple[str, bytes] | None:
        files = self.request.files.get(name)
        return (files[0].filename, files[0].body) if files else None

    def _students(self, listed: list[Student]) -> tuple[list[Student], str]:
        """Return the file's students, or else those `listed`, and then any whose names were typed.

        With them comes a report of how the file was read.
        """
        report = ""
        if upload := self._upload("list"):
            options: Any = {name: self.get_body_argument(name, "") for name in _LIST_OPTIONS}
            options = {name: value for name, value in options.items() if value}
            try:
                dropped = ClassList.read(upload[1], **options)
            except ValueError as error:
                raise ValueError(f"{error}\n{_WHERE_OPTIONS_ARE}") from None
            listed, report = list(dropped.students), dropped.report
        names = filter(str.strip, self.get_body_argument("typed", "").splitlines())
        typed = [Student(given_name_first(name)) for name in names]
        known = {name_key(student.name) for student in listed}
        if again := [each.name for each in typed if name_key(each.name) in known]:
            report += f" Already listed: {first_few(again, 3)}. Give a namesake an initial."
        return listed + [each for each in typed if each.name not in again], report

    def _choice(self, topic: str, tries: int) -> LessonChoice:
        kind = " (test)" if tries else ""
        if topic == "own":
            if not (upload := self._upload("notebook")):
                raise ValueError("choose your notebook's file first")
            name, notebook = upload
            return LessonChoice(notebook, name, Path(name).stem + kind, True, tries)
        lesson = LESSONS[one_of("the lesson", topic, LESSONS)]
        file: Path = self.settings["notebooks"] / "lessons" / lesson.notebook
        notebook = course_notebook(lesson, file, tries)
        return LessonChoice(notebook, file.name, lesson.title + kind, False, tries)

    def _html(self) -> Markup:
        school, taught, tab = self.school, self.taught, self.get_query_argument("tab", "")
        tab = "classes" if not taught else tab if tab in _TABS else "lesson"
        if taught and tab in ("lesson", "projector") and self.settings["shared"]:
            taught.expected = time.time()
        school.prepare_kernels()
        values: dict[str, Any] = {"school": school, "taught": taught, "tab": tab}
        values |= {"links": self.settings["links"](), "shared": self.settings["shared"]}
        values |= {"address": _address, "qr": _qr, "day": date.fromtimestamp}
        values |= {"course": _MATHS_LESSONS, "page_id": page_id}
        if taught and tab == "results":
            taught.book.refresh()
            report = Report(taught.book, self.get_query_argument("names", "") == "hide")
            status = {"live": False, "outage": "", "notice": ""}
            values["report"] = report.page(self.get_query_argument("page", CLASS_PAGE), status)
        elif taught and (lesson := taught.lesson):
            values["students"] = students = [_progress(d, lesson) for d in school.desks(taught)]
            values["on_step"] = Counter(each.step for each in students if each.desk.is_here)
            pages = [page_id("lesson", each.title) for each in taught.results(lesson)]
            if tab == "projector":
                values["reports"] = list(map(Report(taught.book, hide_names=True).page, pages))
        return self.fill("teacher", **values)


class Download(TeacherHandler):
    """A class's table of scores, or a lesson's worksheets or their key."""

    def get(self) -> None:
        if not (taught := self.taught):
            raise HTTPError(404)
        name = self.get_query_argument("file")
        try:
            if name in _TABLES:
                taught.book.refresh()
                taught.book.save(file := taught.folder / name, by_exercise=name == _TABLES[-1])
                self.set_header("Content-Type", "application/octet-stream")
                self.set_header("Content-Disposition", f"attachment; filename={name}")
            else:
                lesson = self.lesson_of(taught, self.get_query_argument("seed"))
                sheets, key = lesson.write_worksheets([s.label for s in taught.book.students])
                file = key if name == "key" else sheets
            self.write(file.read_bytes())
        except (OSError, ValueError) as error:
            self.set_status(409)
            self.write_page("Not written", Markup("<p>{}</p>").format(capitalized(str(error))))


def _progress(desk: Desk, lesson: SetLesson) -> StudentProgress:
    step, questions = desk.taught.step(lesson, desk.key), desk.taught.progress(lesson, desk.member)
    stuck = [
        each
        for each in questions
        if each.step in (step, None) and each.mark and each.mark.right is False
        if each.mark.attempts >= _TRIES_WHEN_STUCK
    ]
    return StudentProgress(desk, step, int(time.time() - desk.moved) // 60, questions, stuck)


def _address(taught: TaughtClass, tab: str = "", path: str = "/teacher", **more: object) -> str:
    return f"{path}?{urlencode({'class': taught.name, **({'tab': tab} if tab else {}), **more})}"


@lru_cache(maxsize=8)
def _qr(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, border=2, light="#fff"))
