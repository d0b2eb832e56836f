"""Reading deadlines, and the names by which a teacher refers to lessons."""

import re
from collections.abc import Mapping
from datetime import date, datetime, time, tzinfo
from zoneinfo import ZoneInfo

from hexwidgets._common.checks import short_repr
from hexwidgets.lessons.topics import TOPICS

When = str | date
Due = When | Mapping[str, When] | None


def title_of(lesson: str) -> str:
    """Return the title of a topic. Any other text is a title already."""
    if not isinstance(lesson, str):
        raise TypeError(
            f"a lesson is a topic's name or a workbook's title, not {short_repr(lesson)}"
        )
    return TOPICS.get(lesson.strip().lower(), " ".join(lesson.split()))


def read_zone(name: str) -> tzinfo:
    """Look up a time zone by its name."""
    try:
        return ZoneInfo(name)
    except (KeyError, OSError, ValueError):
        example = "such as Europe/Berlin, America/New_York or UTC"
        raise ValueError(f"a time zone has a name {example}, not {short_repr(name)}") from None


def read_deadline(when: When, zone: tzinfo | None = None) -> datetime:
    """Read a deadline. A day lasts to its end. With no zone, it is on this computer's clock.

    >>> read_deadline("2027-03-05 Asia/Tokyo").isoformat()
    '2027-03-05T23:59:59+09:00'
    """
    if isinstance(when, str):
        text = when.strip()
        if named := re.fullmatch(r"(.+)\s([A-Za-z][\w/+-]{2,})", text):
            text, zone = named[1].strip(), read_zone(named[2])
        try:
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
    if moment.tzinfo:
        return moment
    return moment.replace(tzinfo=zone) if zone else moment.astimezone()


def deadline_text(due: datetime) -> str:
    """Write a deadline with its time zone, so that `read_deadline` gives it back."""
    if isinstance(due.tzinfo, ZoneInfo):
        return f"{due:%Y-%m-%d %H:%M:%S} {due.tzinfo.key}"
    return due.isoformat(" ", "seconds")
