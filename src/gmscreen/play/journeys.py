"""The journey that the party is on: its pace, and how far it has still to go."""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen.model.downtime import Journey
from gmscreen.model.time import DAY, HOUR, Moment
from gmscreen.play.scene import AnyScene
from gmscreen.play.terrain import share_of_pace
from gmscreen.play.world import page_of


def slowest(scene: AnyScene, journey: Journey) -> tuple[float, str]:
    """The party's miles a day, and who sets that pace if it is not everyone's."""
    usual, share = scene.settings.travel.miles_a_day, share_of_pace(scene, journey)
    paces = {who: scene.system.miles_a_day(scene, who, usual) for who in scene.living()}
    if not paces:
        return float(usual * share), ""
    who = min(paces, key=paces.__getitem__)
    lags = paces[who] < max(usual, *paces.values())
    return float(Fraction(paces[who]) * share), who if lags else ""


def left_of(journey: Journey) -> float:
    """In the journey's own measure: miles if it has them, and else days."""
    return journey.miles_left or journey.days_left


def with_left(journey: Journey, left: float) -> Journey:
    left = round(max(0, left), 4)
    left = int(left) if left == int(left) else left
    if journey.miles_left:
        return replace(journey, miles_left=left, days_left=0)
    return replace(journey, days_left=left)


def days_to_go(scene: AnyScene, journey: Journey) -> float:
    """Of marching. One who can't move at all makes it endless."""
    if not journey.miles_left:
        return journey.days_left
    pace = slowest(scene, journey)[0]
    return round(journey.miles_left / pace, 4) if pace > 0 else float("inf")


def marching_seconds(scene: AnyScene, days: float) -> int:
    """To the minute, and for as much as one day."""
    return round(days * scene.settings.travel.hours * HOUR / 60) * 60


def next_morning(scene: AnyScene, set_out: int, halted: int) -> int:
    """A day on the road is 24 hours, unless delays have left less than a night of it."""
    return max(set_out + DAY, halted + scene.rules.time.night_hours * HOUR)


def arrival(scene: AnyScene, journey: Journey) -> Moment:
    """If nothing is met on the way."""
    days, now = days_to_go(scene, journey), int(scene.now)
    if journey.day_began is not None and days >= 0.5:
        now = next_morning(scene, journey.day_began, now + marching_seconds(scene, 0.5))
        days -= 0.5
    whole_day = next_morning(scene, 0, marching_seconds(scene, 1))
    return Moment(now + int(days) * whole_day + marching_seconds(scene, days % 1))


def spell_distance(number: float, unit: str) -> str:
    figure = f"{max(number, 0.1) if number else 0:,.1f}".removesuffix(".0")
    return f"{figure} {unit}{'s' * (figure != '1')}"


def how_far(journey: Journey) -> str:
    return spell_distance(left_of(journey), "mile" if journey.miles_left else "day")


def journey_line(scene: AnyScene) -> str:
    """Such as `2.5 days to Greyford`; empty if the party is on no journey."""
    journey = scene.clock.journey
    return f"{how_far(journey)} to {scene.world.name(journey.to)}" if journey else ""


def ends_at(journey: Journey, place: str, coming_from: str) -> bool:
    """Any part of the page will do, unless the way runs within it, as from hex to hex."""
    page = page_of(journey.to)
    return place == journey.to or (page_of(place) == page != page_of(coming_from))


def journey_data(scene: AnyScene) -> dict[str, object] | None:
    if not (journey := scene.clock.journey):
        return None
    days = days_to_go(scene, journey)
    return {
        "to": journey.to,
        "by": journey.by or None,
        "days_left": days if days < float("inf") else None,
        "miles_left": journey.miles_left or None,
    } | {key: each for key in ("terrain", "weather") if (each := getattr(journey, key))}
