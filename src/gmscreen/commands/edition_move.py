"""The one step that `upgrade` saves: every sheet is read by the old rules and by the new."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.model.events import Kind
from gmscreen.model.items import Item
from gmscreen.model.settings import EDITION
from gmscreen.play.items import is_weapon
from gmscreen.play.scene import AnyScene, Scene
from gmscreen.play.verb import Action, Reply
from gmscreen.reports.edition_changes import SheetChanges, in_lines, of_sheet
from gmscreen.store.rulebooks import System


class MoveEdition(Action, frozen=True, kw_only=True):
    """`system` has the new rules. `unfit` is why the house rules can't lie over them."""

    verb = "upgrade"

    system: System
    rules: list[str]
    unfit: str
    warnings: list[str]

    def apply(self, scene: AnyScene) -> Reply:
        # A broken file hides what would change, so each is read.
        party, foes, archive = dict(scene.characters), list(scene.foes), dict(scene.archive)
        if self.unfit:
            scene.forbid(f"A house rule doesn't fit edition {EDITION}. {self.unfit}", "Mend it")
        before = scene.campaign()
        sheets: list[SheetChanges] = []
        warnings = list(self.warnings)
        for where, characters in (("party", party), ("archive", archive)):
            held = replace(before, characters=characters)
            then, now = (Scene(held, rules, scene.dice) for rules in (scene.system, self.system))
            _carry_over(then, now)
            sheets += [of_sheet(then, now, who, where) for who in then.marching_order()]
            if where == "party":
                _keep_beaten(then, now)
                scene.foes.update({who: now.foes[who] for who in foes})
                sheets += [of_sheet(then, now, who, "fight") for who in foes]
                warnings += _new_issues(then, now)
            kept = scene.characters if where == "party" else scene.archive.changes
            kept.update({who: new for who, new in now.characters.items() if new != characters[who]})
        scene.settings = replace(scene.settings, edition=EDITION)
        scene.tell(Kind.EDIT, f"The campaign moves to edition {EDITION} of the rules.", secret=True)
        data = {"rules": self.rules, "sheets": sheets, "warnings": warnings}
        return Reply(in_lines(self.rules, sheets, warnings), data)


def _carry_over(then: AnyScene, now: AnyScene) -> None:
    """A maximum that the GM gave stays. So do the points of the wounded, as far as they fit."""
    old, new = then.system, now.system
    for who, character in then.characters.items():
        gear = {key: _still_wielded(then, now, key, item) for key, item in character.gear.items()}
        upgraded = replace(character, gear=gear)
        for pool in character.max_adjustments:
            was = old.lasting_sheet(character).pools.get(pool)
            if was and pool in new.lasting_sheet(upgraded).pools:
                upgraded = new.with_maximum(upgraded, pool, was.total)
        now.put(who, upgraded)
    for who in then.characters:
        now.refit_pools(who, then.sheet(who))


def _keep_beaten(then: AnyScene, now: AnyScene) -> None:
    """A foe who fell by a pool that it no longer has would stand up again, unhurt."""
    for who in then.foes:
        if then.is_down(who) and not now.is_down(who):
            now.set_pool(who, now.sheet(who).first_pool, 0)


def _still_wielded(then: AnyScene, now: AnyScene, key: str, item: Item) -> Item:
    """A weapon whose `type` would now make a flask of it says the same as `damage_type`."""
    if is_weapon(then.rules, key, item) and not is_weapon(now.rules, key, item):
        untyped = replace(item, type="")
        if is_weapon(now.rules, key, untyped):
            return replace(untyped, damage_type=item.type)
    return item


def _new_issues(then: AnyScene, now: AnyScene) -> Iterator[str]:
    for who, character in now.characters.items():
        known = set(then.system.validate_character(then.characters[who]))
        for issue in now.system.validate_character(character):
            if issue not in known:
                yield f"{character.name}: {issue.message}"
