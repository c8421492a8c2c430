"""Calendars from Simple Calendar, Fantasy Calendar, Calendarium and Markdown.

In the one that is found, day 1 is the source's today.
"""

from collections.abc import Callable
from typing import Any

from msgspec import ValidationError

from gmscreen.errors import Refusal
from gmscreen.model.settings import Calendar
from gmscreen.readers import data
from gmscreen.readers.calendars import calendarium, fantasy_calendar, markdown, simple_calendar
from gmscreen.readers.calendars.draft import CalendarDraft
from gmscreen.readers.reading import Found, Reading, Remark
from gmscreen.words import clip

_Reader = Callable[[Any, CalendarDraft], Calendar]
# A key that only that program's calendars have.
_READERS: dict[str, _Reader] = {
    "static_data": fantasy_calendar.read,
    "static": calendarium.read,
    "leapYear": simple_calendar.read,
    "currentDate": simple_calendar.read,
}


def recognise(text: str) -> bool:
    if not data.is_json(text):
        return markdown.recognise(text)
    return any(f'"{key}"' in text for key in _READERS) and bool(_exported(text))


def read(text: str) -> Reading[Calendar]:
    text = text.removeprefix("\ufeff")
    draft = CalendarDraft(text)
    try:
        if not data.is_json(text):
            calendar = markdown.read(text, draft)
        elif exported := _exported(text):
            (reader, entry), *others = exported
            for _, other in others:
                name = clip(str(other.get("name") or "Another calendar"))
                why = f"{name} is left out, since a campaign has one calendar. Export it alone."
                draft.remarks.append(Remark(draft.line_of("calendars"), why, skipped=True))
            calendar = reader(entry, draft)
        else:
            return Reading()
    except ValidationError as error:
        why = f"This calendar can't be read: {clip(str(error), 160)}. Mend it, or export it again."
        return Reading(remarks=[Remark(1, why, skipped=True)])
    except data.BadData:
        raise
    except Refusal as refusal:
        return Reading(remarks=[Remark(1, str(refusal), skipped=True)])
    return Reading([Found(1, calendar)], draft.remarks)


def _exported(text: str) -> list[tuple[_Reader, dict[str, Any]]]:
    """The file's calendars, with its default first."""
    found = []
    for top in (each.thing for each in data.entries(text) if isinstance(each.thing, dict)):
        inner: Any = top.get("calendars", top.get("calendar", top))
        for entry in inner if isinstance(inner, list) else [inner]:
            keys = [key for key in _READERS if key in entry] if isinstance(entry, dict) else []
            if keys:
                is_default = "id" in entry and entry["id"] == top.get("defaultCalendar")
                # Simple Calendar keeps its notes beside the calendars.
                found.append((is_default, _READERS[keys[0]], {"notes": top.get("notes")} | entry))
    return [(reader, entry) for _, reader, entry in sorted(found, key=lambda each: not each[0])]
