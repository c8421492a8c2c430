"""Using an ability or an item, and draining levels and scores."""

from typing import Annotated

from gmscreen.errors import Refusal
from gmscreen.model.abilities import LEVEL
from gmscreen.model.creatures import MAX_LEVEL
from gmscreen.model.events import Kind
from gmscreen.play import abilities, aiming, choices, draining, turns, using
from gmscreen.play.abilities import Usable
from gmscreen.play.choices import Who
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, numbers_of
from gmscreen.play.verb import CHARACTER, COMBAT, Action, Arg, Choice, Draft, Key, Opt, Role
from gmscreen.play.who import find
from gmscreen.words import listing, matches, pick, slug, snake


def find_usable(scene: AnyScene, who: str, typed: str) -> Usable:
    """By a prefix or, failing that, by a word of its name: `breath` for Bog Breath."""
    known = {each.id: each for each in reversed(abilities.usable(scene, who, riders=True))}
    if not known:
        cure = "Add `abilities` to its entry" if who in scene.foes else "`gear add` gives an item"
        raise Refusal(f"{scene.name(who)} has nothing to use. {cure}.", about=typed)
    names = {key: each.name for key, each in reversed(known.items())}
    worded = [key for key, name in names.items() if slug(typed) in slug(name).split("-")]
    if len(worded) == 1 and not matches(typed, names):
        return known[worded[0]]
    return known[pick(typed, names, f"ability or item of {scene.name(who)}'s called")]


def _options(scene: AnyScene, draft: Draft) -> list[Choice]:
    options = abilities.usable(scene, choices.subject(scene, draft))
    return [Choice(each.id, each.left, usual=each.ready) for each in options]


def _targets(scene: AnyScene, draft: Draft) -> list[Choice]:
    who = choices.subject(scene, draft)
    return aiming.offered(scene, who, find_usable(scene, who, draft.get("what", "")).ability)


class Use(Action, frozen=True, kw_only=True):
    """Use an ability or an item.

    With no target, healing and helpful effects fall on the user. Anything else is then paid for,
    and left to the GM.
    """

    verb = "use"
    risky = True
    key = Key("U", "use", (CHARACTER, COMBAT), rank=3)

    who: Who
    what: Annotated[str, Arg("An ability or an item.", "WHAT", _options)]
    targets: Annotated[
        tuple[str, ...],
        Arg("Whom it falls on.", "TARGET", _targets, many=True, ask=True, role=Role.TARGET),
    ] = ()

    def apply(self, scene: AnyScene) -> None:
        who = find(scene, self.who)
        with turns.deed_of(scene, who):
            self.use(scene, who, find_usable(scene, who, self.what))

    def use(self, scene: AnyScene, who: str, chosen: Usable) -> None:
        using.use(scene, who, chosen, self.targets, self.what)

    def preview(self, scene: AnyScene) -> str:
        who = find(scene, self.who)
        return using.preview(scene, who, find_usable(scene, who, self.what))


def _scores(scene: AnyScene, draft: Draft) -> list[Choice]:
    sheet = scene.sheet(choices.subject(scene, draft))
    keys = (key for key in sheet.values if key in sheet.moddable and key != LEVEL)
    return [Choice(key, sheet.values[key].text) for key in keys]


def _drained(scene: AnyScene, draft: Draft) -> list[Choice]:
    drained = scene.get(choices.subject(scene, draft)).drained
    return [Choice(key, f"-{lost}") for key, lost in drained.items() if key != LEVEL]


def _checked(levels: int) -> int:
    if not 1 <= levels <= MAX_LEVEL:
        raise Refusal(f"LEVELS is from 1 to {MAX_LEVEL}, not {levels}.", about=str(levels))
    return levels


class Drain(Action, frozen=True, kw_only=True):
    """Drain someone's newest levels, or a score. One who loses their last level dies."""

    verb = "drain"
    key = Key("-", "drain", (CHARACTER, COMBAT))

    who: Who
    levels: Annotated[int, Arg("How many levels, or points of the score.", "LEVELS", ask=True)] = 1
    score: Annotated[str, Opt("A score to drain instead, such as str.", "KEY", _scores)] = ""

    def apply(self, scene: AnyScene) -> None:
        who, key = find(scene, self.who), LEVEL
        if self.score and snake(self.score) != LEVEL:
            known = [each.value for each in _scores(scene, {"who": who})]
            key = draining.own_score(scene, who, snake(self.score)) or pick(
                self.score, known, f"score of {scene.name(who)}'s called"
            )
        if scene.is_dead(who):
            scene.forbid(f"{scene.name(who)} is dead.", "Choose someone else")
        lost, news = draining.drain(scene, who, key, _checked(self.levels))
        scene.tell(Kind.DRAIN, Name(who), " ", lost, ".", news)


class Restore(Action, frozen=True, kw_only=True):
    """Give back drained levels, with their old rolls. With none drained, it gives back scores."""

    verb = "restore"
    key = Key("+", "restore", (CHARACTER, COMBAT))

    who: Who
    levels: Annotated[
        int | None, Arg("How many: by default one level, or all of a score.", "LEVELS", ask=True)
    ] = None
    score: Annotated[str, Opt("A score to restore instead.", "KEY", _drained)] = ""

    def apply(self, scene: AnyScene) -> None:
        who = find(scene, self.who)
        if not (drained := {key: lost for key, lost in scene.get(who).drained.items() if lost}):
            reason = draining.why_no_levels(scene, who)
            raise Refusal(f"Nothing has been drained from {scene.name(who)}. {reason}".strip())
        keys = [LEVEL] if LEVEL in drained else list(drained)
        if self.score:
            typed = draining.own_score(scene, who, snake(self.score)) or self.score
            keys = [pick(typed, list(drained), "drained score", about=self.score)]
        asked = None if self.levels is None else _checked(self.levels)
        results = [
            draining.restore(scene, who, key, asked or (1 if key == LEVEL else drained[key]))
            for key in keys
        ]
        back = numbers_of(who, f": {listing(words for words, _ in results)}")
        news = (came for _, came in results)
        scene.tell(Kind.RESTORE, Name(who), " is restored", back, ".", *news)
