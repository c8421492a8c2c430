"""Journeys, day by day: half a march, the check for an encounter, the other half, and the night."""

import re
from typing import Annotated, Any

from msgspec.structs import replace

from gmscreen.actions.clock import clock_reply, when
from gmscreen.actions.exploring import arrive
from gmscreen.actions.page_monsters import KINDS_OF_PEOPLE
from gmscreen.actions.place_reports import place_summary
from gmscreen.actions.resting import recover
from gmscreen.actions.wandering import bring_wanderers
from gmscreen.dice.notation import die_of
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.downtime import MAX_JOURNEY_DAYS, Journey
from gmscreen.model.events import Kind
from gmscreen.model.time import DAY
from gmscreen.play import journeys
from gmscreen.play.journeys import days_to_go, how_far, left_of, slowest
from gmscreen.play.places import find_place, here, place_choices, state_of
from gmscreen.play.routes import road_between, written_distance
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Piece, gm
from gmscreen.play.stay import Stay
from gmscreen.play.terrain import conditions, named, terrain_of, terrains, weathers
from gmscreen.play.timekeeping import ALARMS, alarms, pass_time
from gmscreen.play.underground import is_underground
from gmscreen.play.upkeep import supplies_for
from gmscreen.play.verb import ADVENTURE, Arg, Choice, Draft, Key, Opt, PeaceAction, Reply, Role
from gmscreen.play.world import page_of
from gmscreen.words import clip, counted, listing

_DISTANCE = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?) ?(d|days?|mi?|miles?)?", re.I)
_NO_JOURNEY = "The party is on no journey. Start one with `travel PLACE --days N`, or `--miles N`."


def _goals(scene: AnyScene, draft: Draft) -> list[Choice]:
    """Where the party is bound, then the pages that this one links to, then the rest."""
    journey, at = scene.clock.journey, here(scene)
    bound = [Choice(journey.to, f"{how_far(journey)} left")] if journey else []
    linked = scene.world.links(page_of(at)) if at and page_of(at) in scene.world else []
    pages = dict.fromkeys([*map(page_of, linked), *scene.world])
    people = {page for page, each in scene.world.outlines.items() if each.kind in KINDS_OF_PEOPLE}
    passed_over = {page_of(at), journey and journey.to, *people}
    others = (page for page in pages if page not in passed_over)
    return [*bound, *(Choice(page, usual=False) for page in others)]


def _is_new(scene: AnyScene, draft: Draft) -> bool:
    journey, typed = scene.clock.journey, draft.get("place")
    return not journey or bool(typed and find_place(scene, typed) != journey.to)


def _distances(scene: AnyScene, draft: Draft) -> list[Choice]:
    if not (draft.get("place") and _is_new(scene, draft)):
        return []
    written = written_distance(scene, here(scene), find_place(scene, draft["place"]))
    return [Choice(written, "as written")] if written else []


class Travel(PeaceAction, frozen=True, kw_only=True):
    """Travel day by day, with rations, a night's rest and a daily check for an encounter.

    An encounter stops the party, and `travel` alone goes on.
    """

    verb = "travel"
    key = Key("T", "travel", (ADVENTURE,), rank=30)

    place: Annotated[
        str,
        Arg(
            "Where to. A journey that has stopped goes on by default.",
            "PLACE",
            _goals,
            ask=True,
            rest=True,
            role=Role.PLACE,
            unless="--end",
        ),
    ] = ""
    days: Annotated[
        str,
        Opt(
            "How many days it takes, or a distance: 40mi.", "N", _distances, ask=True, when=_is_new
        ),
    ] = ""
    miles: Annotated[float | None, Opt("How far it is, to go at the party's pace.")] = None
    by: Annotated[
        str, Opt("The road or region whose encounters it has, or none.", "PAGE", place_choices)
    ] = ""
    terrain: Annotated[
        str, Opt("The country, which slows the miles; by default the road's.", "KIND", terrains)
    ] = ""
    weather: Annotated[str, Opt("The weather from now on, likewise.", "KIND", weathers)] = ""
    stop: Annotated[bool, Opt("Stop after the day on which a reminder or threat is due.")] = False
    end: Annotated[bool, Opt("Give up the journey, where the party is.")] = False

    def planned(self, scene: AnyScene) -> Journey:
        """The journey that is meant: a new one, or the present one with any changes."""
        old, distance = scene.clock.journey, self._distance()
        if not (old or self.place.strip()):
            raise Refusal(_NO_JOURNEY)
        goal = find_place(scene, self.place) if self.place.strip() or not old else old.to
        if goal not in scene.world:
            cure = "Give another PLACE with its distance, or use `travel --end`."
            raise Refusal(f"The party is bound for {goal}, which is in no page now. {cure}")
        scene.world.passage(goal)  # Nobody sets out for a page that can't be read.
        if old and old.to == goal:
            journey = replace(old, **distance)
        elif goal == here(scene) and not old:
            raise Refusal(f"The party is at {scene.world.label(goal)} already.", about=self.place)
        elif not distance:
            raise Misuse(f"How far is {scene.world.name(goal)}? Give --days N or --miles N.")
        else:
            journey = Journey(to=goal, by=road_between(scene, here(scene), goal), **distance)
        if self.by:
            none = self.by.strip().casefold() == "none"
            journey = replace(journey, by="" if none else find_place(scene, self.by))
        journey = self._with_going(scene, journey, new_road=not old or old.by != journey.by)
        _check_length(scene, journey)
        return journey

    def _with_going(self, scene: AnyScene, journey: Journey, *, new_road: bool) -> Journey:
        going = scene.rules.travel
        if self.terrain:
            journey = replace(journey, terrain=named(going.terrain, self.terrain, "terrain"))
        elif journey.miles_left and (new_road or not journey.terrain):
            journey = replace(journey, terrain=terrain_of(scene, journey.by))
        if self.weather:
            journey = replace(journey, weather=named(going.weather, self.weather, "weather"))
        if (self.terrain or self.weather) and not journey.miles_left:
            raise Misuse("Terrain and weather slow the miles, and these are days. Give --miles N.")
        return journey

    def _distance(self) -> dict[str, Any]:
        if self.days and self.miles is not None:
            raise Misuse("Give --days or --miles, not both.")
        if self.miles is not None:
            number, in_miles = self.miles, True
        elif found := _DISTANCE.fullmatch(self.days.strip()):
            number, in_miles = float(found[1]), (found[2] or "").casefold().startswith("m")
        elif self.days:
            cause = f"Can't read the distance '{clip(self.days)}'."
            raise Misuse(f"{cause} Write days, as 3, or miles, as 40mi.", about=self.days)
        else:
            return {}
        if not 0.01 <= number <= 1e9:
            raise Refusal("Give a distance above 0, or use `go`.", about=self.days)
        number = int(number) if number == int(number) else round(number, 4)
        return {"miles_left": number if in_miles else 0, "days_left": 0 if in_miles else number}

    def preview(self, scene: AnyScene) -> str:
        return "" if self.end else " · ".join(_outlook(scene, self.planned(scene)))

    def apply(self, scene: AnyScene) -> Reply:
        if self.end:
            return self._give_up(scene)
        journey, old = self.planned(scene), scene.clock.journey
        again = bool(old and old.to == journey.to)
        by = f" by {scene.world.name(journey.by)}" * bool(journey.by)
        opening = "The party goes on" if again else "The party sets out"
        _tell(scene, journey, opening, f"{by}: {how_far(journey)}", secret=again)
        if journey.by in scene.world and page_of(journey.by) != page_of(here(scene)):
            arrive(scene, journey.by)
        elif not again and not journey.by and is_underground(scene):
            # With no page for the road, the party counts as being where it set out.
            scene.clock = replace(scene.clock, underground=False)
        # A torch that burns out on the road leaves nobody in the dark.
        dark = False if scene.clock.lights else None
        scene.clock = replace(scene.clock, journey=journey, dark=dark, turns_since_check=0)
        met, first = False, len(scene.events)
        while left_of(journey) and not met:
            journey, met = _one_day(scene, journey)
            scene.clock = replace(scene.clock, journey=journey)
            if self.stop and any(each.kind in ALARMS for each in scene.events[first:]):
                break
        lines = _halt(scene, journey, met) if left_of(journey) else _arrive(scene, journey)
        return Reply(lines, _as_data(scene, journey, met), subject=here(scene))

    def _give_up(self, scene: AnyScene) -> Reply:
        if not (journey := scene.clock.journey):
            raise Refusal(_NO_JOURNEY)
        if self.days or self.miles is not None or self.by or self.terrain or self.weather:
            raise Misuse("--end takes no distance or road. Give it alone.")
        scene.clock = replace(scene.clock, journey=None)
        _tell(scene, journey, "The party gives up its journey", f", {how_far(journey)} short")
        return Reply(data=_as_data(scene, journey, False))


def _check_length(scene: AnyScene, journey: Journey) -> None:
    pace, who = slowest(scene, journey)
    if journey.miles_left and pace <= 0:
        name = scene.name(who) if who else "The party"
        raise Refusal(f"{name} can't move. Lighten the load, or give --days.")
    if days_to_go(scene, journey) > MAX_JOURNEY_DAYS:
        raise Refusal(f"A journey can take {MAX_JOURNEY_DAYS} days at most. Go in stages.")


def _outlook(scene: AnyScene, journey: Journey) -> list[str]:
    end, settings = journeys.arrival(scene, journey), scene.settings
    length = journeys.spell_distance(days_to_go(scene, journey), "day")
    if journey.miles_left:
        pace, who = slowest(scene, journey)
        length += f" at {journeys.spell_distance(pace, 'mile')} a day"
        causes = [f"{scene.name(who)}'s pace" if who else "", conditions(journey)]
        length += f" ({', '.join(filter(None, causes))})" * any(causes)
    by = f" by {scene.world.name(journey.by)}" * bool(journey.by)
    said = [f"{length}{by}, until {end.label}"]
    meals, living = end // DAY - scene.now // DAY, scene.living()
    if meals and living and (settings.travel.rations or settings.upkeep.rations):
        wanted, short = supplies_for(scene, "food", meals)
        said.append(counted(wanted, "ration") + f", {short} short" * bool(short))
    if meals and living and settings.upkeep.water:
        wanted, short = supplies_for(scene, "water", meals)
        said.append(f"{wanted} water" + f", {short} short" * bool(short))
    due = [
        f"{clip(each.text, 30)} (day {each.at.day})" for each in alarms(scene, end - scene.now + 1)
    ]
    return [*said, *[f"due: {listing(due, most=2)}"] * bool(due)]


def _tell(
    scene: AnyScene, journey: Journey, opening: str, aside: str, *, secret: bool = False
) -> None:
    """The players hear where they are bound only if that place has been revealed."""
    goal: Piece = f" towards {scene.world.label(journey.to)}"
    goal = goal if state_of(scene, journey.to).revealed else gm(goal)
    about = filter(None, [journey.to, journey.by])
    scene.tell(Kind.TRAVEL, opening, goal, gm(aside), ".", about=about, secret=secret)


def _one_day(scene: AnyScene, journey: Journey) -> tuple[Journey, bool]:
    """To the next morning, the journey's end or an encounter, and whether it was the last."""
    _check_length(scene, journey)
    if (began := journey.day_began) is None:
        began = scene.now
        journey = _march(scene, journey, min(1, days_to_go(scene, journey)) / 2)
        if _meets(scene, journey):
            return replace(journey, day_began=began), True
    rest_of_day = min(0.5, days_to_go(scene, journey))
    journey = _march(scene, journey, rest_of_day)
    # A short last day ends at the gates, with no night on the road.
    if rest_of_day == 0.5:
        _pass(scene, journeys.next_morning(scene, began, scene.now) - scene.now)
        recover(scene, Stay())
    return replace(journey, day_began=None), False


def _march(scene: AnyScene, journey: Journey, days: float) -> Journey:
    whole = days_to_go(scene, journey)
    pace = slowest(scene, journey)[0] if journey.miles_left else 1
    _pass(scene, journeys.marching_seconds(scene, days))
    return journeys.with_left(journey, 0 if days >= whole else left_of(journey) - days * pace)


def _pass(scene: AnyScene, seconds: int) -> None:
    pass_time(scene, seconds, eating=scene.settings.travel.rations)


def _meets(scene: AnyScene, journey: Journey) -> bool:
    settings = scene.settings.travel
    if not settings.chance:
        return False
    face = scene.roll(die_of(settings.die)).total
    roll = f"d{settings.die} {face}"
    if face <= settings.chance:
        bring_wanderers(scene, journey.by, roll)
    else:
        scene.tell(Kind.WANDERING, f"Day {scene.now.day}: a quiet road ({roll}).", secret=True)
    return face <= settings.chance


def _halt(scene: AnyScene, journey: Journey, met: bool) -> list[str]:
    _tell(
        scene, journey, "The party halts on its way", f", with {how_far(journey)} left", secret=True
    )
    return ["`travel` goes on."]


def _arrive(scene: AnyScene, journey: Journey) -> list[str]:
    scene.clock = replace(scene.clock, journey=None, dark=None)
    told = f"The party reaches {scene.world.label(journey.to)}"
    unknown = not state_of(scene, journey.to).revealed
    scene.tell(Kind.GO, f"{told} on {when(scene, scene.now)}.", about=[journey.to], secret=unknown)
    arrive(scene, journey.to)
    return place_summary(scene, journey.to)


def _as_data(scene: AnyScene, journey: Journey, met: bool) -> dict[str, Any]:
    return clock_reply(scene, []).data | {
        "id": here(scene) or None,
        "to": journey.to,
        "arrived": not left_of(journey),
        "wandering": met,
        "journey": journeys.journey_data(scene),
    }
