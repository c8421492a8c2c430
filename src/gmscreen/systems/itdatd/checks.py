"""Attribute tests, saves, X-in-Y checks, and the spells that Logic and Reason ward off."""

import re
from typing import Annotated

from gmscreen.errors import Refusal
from gmscreen.model.spans import row_for
from gmscreen.play import choices, rolls
from gmscreen.play.game_verbs import Check
from gmscreen.play.sheet import Sheet
from gmscreen.play.verb import Opt, Role
from gmscreen.play.who import find
from gmscreen.systems.itdatd import attribute_tests, saves
from gmscreen.systems.itdatd.rules import ItdatdScene
from gmscreen.systems.itdatd.saves import roll_save
from gmscreen.systems.itdatd.tables import ATTRIBUTES
from gmscreen.words import clip, listing, pick, slug, title

# What each check adds to X. Plain `chance` adds nothing.
KNACKS = {"force": "brawn", "manipulation": "precision", "acuity": "reason"}
WARDS = {"illusion": "logic", "mind": "reason"}
OWN_CHECKS = {
    "chance": "an X-in-Y check",
    **{knack: title(knack) for knack in KNACKS},
    "illusion": "an illusion save",
    "mind": "a mind-altering save",
}

_ODDS = re.compile(r"(?<![0-9])([0-9]{1,6})\s*(?:-?\s*in\s*-?|/)\s*([0-9]{1,6})(?![0-9])", re.I)
_PADDING = re.compile(r"^save-|-altering|-save$")
_WARD = re.compile(r"(illusion|mind)(?:-altering)?(?:-level)?(?:-?([0-9]{1,3}))?")
_LEVEL = re.compile(r"(?:\blevel\s*)?(?<![0-9])([0-9]{1,3})\s*$", re.I)


class ItdatdCheck(Check, frozen=True, kw_only=True):
    """Roll an attribute test, a save or an X-in-Y check.

    WHAT is an attribute or a save; odds such as `2-in-6`, alone or with force, manipulation
    or acuity; or `illusion` or `mind` with the spell's level, such as `illusion 2`.
    """

    trained: Annotated[bool, Opt("Add the Skill Bonus to an attribute test.", quick=True)] = False
    partly_trained: Annotated[
        bool, Opt("Add the Skill Bonus, and halve the score.", quick=True)
    ] = False
    versus: Annotated[
        str | None, Opt("Who opposes an attribute test.", "WHO", choices.anyone, role=Role.CREATURE)
    ] = None
    their: Annotated[
        str | None, Opt("Their attribute, if another.", "ATTRIBUTE", choices.fixed(*ATTRIBUTES))
    ] = None

    def is_a_deed(self, what: str) -> bool:
        return what in KNACKS

    def identify(self, scene: ItdatdScene, who: str) -> str:
        named, odds, level = self.parts()
        if odds and not named:
            return "chance"
        # Saves go by their bare names, and a monster has one number for them all.
        bare = {key.removeprefix("save_"): key for key in scene.sheet(who).checks}
        rules = scene.rules
        bare |= {old: f"save_{new}" for old, new in rules.saves.formerly.items()}
        if who in scene.foes:
            bare |= dict.fromkeys([*saves.names(rules), *rules.saves.sorts], "save")
        elif named.casefold() == "save":
            raise Refusal(f"Name the save: {listing(saves.kinds(rules), 'or')}.", about=self.what)
        short = _PADDING.sub("", slug(named)) or named
        what = bare[pick(short, list(bare), f"check for {scene.name(who)} called", about=self.what)]
        if (odds and what not in ("chance", *KNACKS)) or (level is not None and what not in WARDS):
            raise Refusal(
                f"Can't read '{clip(self.what)}'. Odds go with force, manipulation or acuity, "
                "as in `force 2-in-6`, and a spell level with illusion or mind.",
                about=self.what,
            )
        return what

    def parts(self) -> tuple[str, tuple[int, int] | None, int | None]:
        odds = _ODDS.search(self.what)
        named = _ODDS.sub("", self.what, count=1)
        level = _LEVEL.search(named)
        return (
            _LEVEL.sub("", named).strip(),
            (int(odds[1]), int(odds[2])) if odds else None,
            int(level[1]) if level else None,
        )

    def attempt(self, scene: ItdatdScene, who: str, what: str) -> tuple[bool | None, str]:
        _, odds, level = self.parts()
        if self.their and not self.versus:
            raise Refusal("--their is for an opponent. Name one with --versus.")
        if what in ATTRIBUTES:
            return self.test(scene, who, what)
        if self.trained or self.partly_trained or self.versus:
            raise Refusal("Only an attribute test is trained or opposed. Name an attribute.")
        if what in WARDS:
            return resist(scene, who, what, 1 if level is None else level, self.total, self.bonus)
        if what in OWN_CHECKS:
            return self.x_in_y(scene, who, what, odds)
        return roll_save(scene, who, what.removeprefix("save_"), self.total, self.bonus)

    def test(self, scene: ItdatdScene, who: str, attribute: str) -> tuple[bool | None, str]:
        score = attribute_tests.score_for(
            scene, who, attribute, self.bonus, trained=self.trained, partly=self.partly_trained
        )
        own = attribute_tests.roll_test(scene, score, self.total)
        if not self.versus:
            return own
        if (rival := find(scene, self.versus)) == who:
            raise Refusal(f"{scene.name(who)} can't be both sides. Name someone else.")
        theirs = pick(self.their or attribute, ATTRIBUTES, "attribute")
        other = attribute_tests.roll_test(
            scene, attribute_tests.score_for(scene, rival, theirs), None
        )
        won = attribute_tests.winner(own, other)
        return won, own[1] + f"; {scene.name(rival)} {other[1]}" + "; nothing changes" * (
            won is None
        )

    def x_in_y(
        self, scene: ItdatdScene, who: str, what: str, odds: tuple[int, int] | None
    ) -> tuple[bool, str]:
        x, y = odds or (scene.rules.checks.chance, scene.rules.checks.die)
        if y < 1 or x > y:
            raise Refusal(
                f"{x}-in-{y} is not a chance. Write the smaller number first: 2-in-6.",
                about=self.what,
            )
        knack = scene.sheet(who).values.get(what)
        chance = max(0, min(y, x + (knack.total if knack else 0) + self.bonus))
        made, words = rolls.x_in_y(scene, chance, y, self.total)
        return made, words if chance == x else words + f", from {x}-in-{y}"


def ward_in(text: str) -> tuple[str, int] | None:
    """The ward and the spell's level, from `illusion`, `mind 2` or `mind-2`."""
    found = _WARD.fullmatch(slug(text))
    return (found[1], max(1, int(found[2] or 1))) if found else None


def immune_up_to(sheet: Sheet, ward: str, level: int) -> int:
    """The highest level that someone is immune to, if it covers this one."""
    immunity = sheet.values.get(f"{ward}_immunity")
    return immunity.total if immunity and immunity.total >= max(1, level) else 0


def resist(
    scene: ItdatdScene, who: str, ward: str, level: int, total: int | None = None, bonus: int = 0
) -> tuple[bool, str]:
    sheet, attribute = scene.sheet(who), WARDS[ward]
    if highest := immune_up_to(sheet, ward, level):
        return True, rolls.RollWords(f"level {level}, and immune up to level {highest}", None)
    score = sheet.values.get(attribute)
    if score and row_for(getattr(scene.rules.tables, attribute), score.total).always_fails:
        return False, rolls.RollWords(f"{title(attribute)} {score.total} always fails", None)
    return roll_save(scene, who, scene.rules.saves.spells, total, bonus)
