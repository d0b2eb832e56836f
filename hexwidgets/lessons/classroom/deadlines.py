"""When work is due: one time for every lesson, or a time for each."""

import re
from collections.abc import Mapping
from datetime import date, datetime, time

from hexwidgets._common.checks import short_repr
from hexwidgets.lessons.topics import TOPICS

When = str | date
Due = When | Mapping[str, When] | None


class Deadlines:
    def __init__(self, due: Due) -> None:
        if due is None:
            due = {}
        given = due if isinstance(due, Mapping) else {"": due}
        self.titles = [title_of(lesson) for lesson in given if lesson]
        self._times = {title_of(lesson).casefold(): _moment(when) for lesson, when in given.items()}

    def of(self, title: str) -> datetime | None:
        return self._times.get(title.casefold(), self._times.get(""))


def title_of(lesson: str) -> str:
    """A workbook's title, from itself or from the name of its topic."""
    if not isinstance(lesson, str):
        raise TypeError(
            f"a lesson is a topic's name or a workbook's title, not {short_repr(lesson)}"
        )
    return TOPICS.get(lesson.strip().lower(), " ".join(lesson.split()))


def _moment(when: When) -> datetime:
    """A day lasts to its end, and a time with no offset is on this computer's clock."""
    if isinstance(when, str):
        try:
            text = when.strip()
            if not re.match(r"\d{4}-\d\d-\d\d", text):
                raise ValueError
            with_hour = re.sub(r"(?<=[ T])(\d:)", r"0\1", text)
            when = datetime.fromisoformat(with_hour) if text[10:] else date.fromisoformat(text)
        except ValueError:
            form = "2027-03-05 or '2027-03-05 17:00', with the year first"
            raise ValueError(f"a deadline is written like {form}, not {short_repr(when)}") from None
    if not isinstance(when, date):
        raise TypeError(
            f"a deadline is a date, or text such as '2027-03-05', not {short_repr(when)}"
        )
    moment = when if isinstance(when, datetime) else datetime.combine(when, time(23, 59, 59))
    return moment if moment.tzinfo else moment.astimezone()
