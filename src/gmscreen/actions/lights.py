"""Torches and lanterns."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.model.downtime import Light
from gmscreen.model.events import Kind
from gmscreen.model.time import MINUTE, Moment, spell_out
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.scene import AnyScene
from gmscreen.play.timekeeping import after_light_ends, is_dark, tell_of_light
from gmscreen.play.upkeep import use_up
from gmscreen.play.verb import ADVENTURE, DOWNTIME, Action, Arg, Choice, Draft, Key, Reply
from gmscreen.play.who import find_character
from gmscreen.words import fresh_id, pick, yes_or_no


def _sources(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(key, ware.burns) for key, ware in scene.rules.gear.items() if ware.burns]


class LightUp(Action, frozen=True, kw_only=True):
    """Light a torch or a lantern, using up its fuel, or relight one that was doused."""

    verb = "light"
    key = Key("f", "light", (DOWNTIME, ADVENTURE), rank=7)

    who: WhoOfParty
    source: Annotated[str, Arg("What to light.", "SOURCE", _sources, ask=True)] = "torch"

    def apply(self, scene: AnyScene) -> None:
        who, lights = find_character(scene, self.who), scene.clock.lights
        kind = pick(self.source, [choice.value for choice in _sources(scene, {})], "light")
        ware = scene.rules.gear[kind]
        doused = [
            key
            for key, light in lights.items()
            if (light.kind, light.holder, light.until) == (kind, who, None)
        ]
        if not doused and ware.fuel and use_up(scene, who, ware.fuel, 1):
            lack = f"Neither {scene.name(who)} nor the party's stores has any {ware.fuel}."
            scene.forbid(lack, f"Use `gear add {who} {ware.fuel}`")
        key = doused[0] if doused else fresh_id(f"{who} {kind}", lights)
        seconds = scene.rules.time.seconds((doused and lights[key].left) or ware.burns)
        light = Light(kind, who, Moment(scene.now + seconds))
        scene.clock = replace(scene.clock, lights={**lights, key: light}, dark=None)
        tell_of_light(scene, key, f"is lit, and will burn for {spell_out(seconds)}")


def _burning(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [
        Choice(key, spell_out(max(0, light.until - scene.now)))
        for key, light in scene.clock.lights.items()
        if light.until is not None
    ]


class Douse(Action, frozen=True, kw_only=True):
    """Put out a light, keeping the time that is left in it."""

    verb = "douse"
    key = Key("F", "douse", (DOWNTIME,))

    light: Annotated[str, Arg("Which light.", "LIGHT", _burning, rest=True)]

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if _burning(scene, {}) else "No light is burning."

    def apply(self, scene: AnyScene) -> None:
        lights = scene.clock.lights
        burning = {choice.value: lights[choice.value].kind for choice in _burning(scene, {})}
        key = pick(self.light, burning, "burning light")
        minutes, seconds = divmod(max(0, (lights[key].until or 0) - scene.now), MINUTE)
        left = f"{minutes}m" + (f" {seconds}s" if seconds else "")
        doused = replace(lights[key], until=None, left=left)
        scene.clock = replace(scene.clock, lights={**lights, key: doused})
        tell_of_light(scene, key, f"is doused, with {left} left in it")
        after_light_ends(scene)


def _answers(scene: AnyScene, draft: Draft) -> list[Choice]:
    answers = [Choice("yes", "a light is needed"), Choice("no", "daylight, or a lit place")]
    return answers[::-1] if scene.clock.dark or _burning(scene, {}) else answers


class Dark(Action, frozen=True, kw_only=True):
    """Say whether the party needs a light where it is. With none burning, the header says dark."""

    verb = "dark"
    key = Key("B", "dark or not", (DOWNTIME,))

    answer: Annotated[str, Arg("Whether it is dark here.", "yes|no", _answers)]

    def apply(self, scene: AnyScene) -> Reply:
        dark = yes_or_no(self.answer, "The answer")
        told = f"The party needs {'a' if dark else 'no'} light here."
        if scene.clock.dark is dark:
            return Reply([told], {"dark": is_dark(scene)})
        scene.clock = replace(scene.clock, dark=dark)
        scene.tell(Kind.LIGHT, told)
        return Reply(data={"dark": is_dark(scene)})
