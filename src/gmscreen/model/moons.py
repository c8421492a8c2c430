"""The phases of moons. New, full and the quarters each last the one day in which they fall."""

from fractions import Fraction
from math import ceil, floor

from gmscreen.model.settings import Calendar, Moon
from gmscreen.model.time import DAY

NEW, FULL = "new", "full"
PHASES = (
    NEW,
    "waxing crescent",
    "first quarter",
    "waxing gibbous",
    FULL,
    "waning gibbous",
    "last quarter",
    "waning crescent",
)


def cycle_of(moon: Moon) -> Fraction:
    """As it is written, since a float's error would move far dates."""
    return Fraction(str(moon.cycle))


def _quarters_at(moon: Moon, day: int) -> Fraction:
    """How many quarters have gone by between `new_on` and the start of a day."""
    return (day - 1 - Fraction(moon.new_on or 0, DAY)) * 4 / cycle_of(moon)


def phase_on(moon: Moon, day: int) -> str:
    coming = ceil(_quarters_at(moon, day))
    today = range(coming, ceil(_quarters_at(moon, day + 1)))
    if not today:
        return PHASES[(2 * coming - 1) % 8]
    # A fast moon passes two in a day, and then new or full is the one to tell.
    return PHASES[2 * min(today, key=lambda quarter: quarter % 2) % 8]


def next_phase(moon: Moon, phase: str, after: int) -> int:
    """The first day after the one given on which a phase begins."""
    quarter, between = divmod(PHASES.index(phase), 2)
    coming = ceil(_quarters_at(moon, after + 1 - between))
    coming += (quarter - coming) % 4
    return floor(Fraction(moon.new_on or 0, DAY) + coming * cycle_of(moon) / 4) + 1 + between


def phases_on(calendar: Calendar, day: int) -> dict[str, str]:
    return {name: phase_on(moon, day) for name, moon in calendar.moons.items()}


def outlook(calendar: Calendar, day: int) -> list[str]:
    """A line for each moon: `Pale: waxing gibbous, full in 3d`."""
    lines = []
    for name, moon in calendar.moons.items():
        on, coming = min((next_phase(moon, phase, day), phase) for phase in (NEW, FULL))
        lines.append(f"{name}: {phase_on(moon, day)}, {coming} in {on - day}d")
    return lines
