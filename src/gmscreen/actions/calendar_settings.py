"""The calendar's keys as they are typed after `setting`."""

import re

from gmscreen.errors import Refusal
from gmscreen.model.normalise import build, normalise
from gmscreen.model.settings import Calendar, Leap, Moon
from gmscreen.model.time import Moment
from gmscreen.words import clip, pick, proper_name, slug, snake, split_list, whole_number

KEYS = ("months", "first_weekday", "outside_week", "leap", "moons")


def read(calendar: Calendar, key: str, text: str) -> object:
    """`none` takes the key away."""
    if slug(text) == "none":
        return getattr(Calendar(), key)
    if key == "first_weekday":
        return pick(text, calendar.weekdays, "weekday")
    if key == "outside_week":
        return [pick(name, list(calendar.months), "month") for name in split_list(text)]
    if key == "months":
        return {name: whole_number(days, name) for name, days in _pairs(text).items()}
    if key == "moons":
        return {name: _moon(name, each) for name, each in _pairs(text).items()}
    fields = {snake(name): each for name, each in _pairs(text).items()}
    if not {"month", "every"} <= set(fields):
        raise Refusal("A leap needs both `month` and `every`: month=Thaw,every=4.", about=text)
    fields["month"] = pick(fields["month"], list(calendar.months), "month")
    return _record(fields, Leap, text)


def _pairs(text: str) -> dict[str, str]:
    """A value may hold spaces, as a month's name does, unless another pair follows them."""
    pairs = {}
    for item in split_list(re.sub(r"(=\s*[\d.@]+)\s+(?=[^,=]+=)", r"\1,", text)):
        name, _, value = item.partition("=")
        if not value.strip():
            raise Refusal(f"'{clip(item)}' needs a value. Write it as KEY=VALUE.", about=item)
        pairs[proper_name(name)] = value.strip()
    return pairs


def _moon(name: str, text: str) -> object:
    cycle, _, day = text.partition("@")
    new_on = {"new_on": Moment.read(f"day {day.removeprefix('day')}").spelling} if day else {}
    return _record({"cycle": cycle, **new_on}, Moon, name)


def _record(fields: dict[str, str], kind: type, typed: str) -> object:
    tidy, issues = normalise(fields, kind)
    if issues:
        raise Refusal(issues[0].message, about=typed)
    return build(tidy, kind)
