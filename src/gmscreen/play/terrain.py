"""What the country and the weather leave of a day's miles."""

from collections.abc import Mapping
from fractions import Fraction

from gmscreen.errors import Refusal
from gmscreen.model.downtime import Journey
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Choice, Draft
from gmscreen.play.world import page_of
from gmscreen.words import pick, slug


def share_of_pace(scene: AnyScene, journey: Journey) -> Fraction:
    rules = scene.rules.travel
    ground, sky = rules.terrain.get(journey.terrain, 1), rules.weather.get(journey.weather, 1)
    return _as_fraction(ground) * _as_fraction(sky)


def _as_fraction(share: float) -> Fraction:
    """TOML has no thirds, so 0.667 stands for two of them."""
    near = Fraction(share).limit_denominator(12)
    return near if abs(near - share) < 0.005 else Fraction(str(share))


def conditions(journey: Journey) -> str:
    return ", ".join(filter(None, [journey.terrain, journey.weather])).replace("-", " ")


def named(listed: Mapping[str, float], typed: str, what: str) -> str:
    if not listed:
        cure = f"List some under [travel.{what}] in house-rules.toml, or give --days."
        raise Refusal(f"These rules make nothing of {what}. {cure}", about=typed)
    return _among(listed, slug(typed)) or pick(typed, listed, what)


def _among(listed: Mapping[str, float], word: str) -> str:
    return next((key for key in listed if key.removesuffix("s") == word.removesuffix("s")), "")


def terrain_of(scene: AnyScene, road: str) -> str:
    """The first that the rules list among its page's tags, kind and name; empty if none is."""
    listed = scene.rules.travel.terrain
    if not listed or road not in scene.world:
        return ""
    outline = scene.world.outline(page_of(road))
    words = [*map(slug, outline.tags), outline.kind, slug(outline.name).rpartition("-")[2]]
    return next(filter(None, (_among(listed, word) for word in words)), "")


def _choices(listed: Mapping[str, float]) -> list[Choice]:
    return [Choice(key, f"x{_as_fraction(share)}", usual=False) for key, share in listed.items()]


def terrains(scene: AnyScene, draft: Draft) -> list[Choice]:
    return _choices(scene.rules.travel.terrain)


def weathers(scene: AnyScene, draft: Draft) -> list[Choice]:
    return _choices(scene.rules.travel.weather)
