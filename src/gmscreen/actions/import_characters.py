"""Puts a spreadsheet's rows in the party, through the game's own `create` and columns."""

import re
from typing import Any
from zlib import crc32

from msgspec.structs import replace

from gmscreen.actions.edits import as_notes
from gmscreen.actions.import_batch import Batch
from gmscreen.actions.import_cells import Placed, assumed_rate, placed
from gmscreen.actions.party_columns import DETAILS, cells_of, from_details, heading_of, set_cell
from gmscreen.dice.rolling import Dice
from gmscreen.errors import Refusal
from gmscreen.model.creatures import Character
from gmscreen.play import coin, initiative
from gmscreen.play.game_verbs import Create
from gmscreen.play.rule_system import RuleSystem
from gmscreen.play.scene import AnyScene, Scene
from gmscreen.play.verb import Parameter, parameters
from gmscreen.readers.reading import Reading
from gmscreen.readers.spreadsheet import Row, key_of
from gmscreen.words import (
    clip,
    fresh_id,
    listing,
    plain,
    proper_name,
    same_name,
    slug,
    whole_number,
)

# In a scene of their own, the one being entered goes by this id.
_WHO = "imported"
_POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}( \D+)?")
# Besides scores, what the GM is told of if `create` has to supply it.
_SUPPLIED = ("race", "ancestry", "class", "track", "level", "age", "max_hp", "max_grit")


def put(batch: Batch, reading: Reading[Row]) -> None:
    for found in reading.found:
        try:
            _put_row(batch, found.line, found.thing)
        except Refusal as refusal:
            batch.skip(found.line, f"{clip(found.thing.name)}: {refusal}")


def _put_row(batch: Batch, line: int, row: Row) -> None:
    scene, name = batch.scene, proper_name(row.name)
    who = next((key for key, each in scene.characters.items() if same_name(name, each.name)), "")
    if ("character", who) in batch.tally.offered:
        batch.skip(line, f"{clip(name)} comes twice, and the first is taken. Rename one of them.")
        return
    present = scene.characters.get(who)
    entry = _Entry(scene, name, row, present)
    character = entry.character()
    who = who or fresh_id(entry.former_id or name, {*scene.everyone(), *scene.archive})
    batch.tally.offered["character", who] = name, character
    path = f"characters/{who}.toml"
    if not batch.may_write(line, name, path, present, character):
        return
    order = scene.marching_order()
    scene.put(who, character)
    if not present:
        scene.party = replace(scene.party, marching_order=[*order, who])
        if scene.fight:
            initiative.join(scene, who)
    batch.made("character", who, path)
    issues = (issue.message for issue in scene.system.validate_character(character))
    for remark in (*entry.remarks, *issues):
        batch.remark(line, f"{clip(name)}: {remark}")


class _Entry:
    """One row, worked out apart from the campaign. A blank cell changes nothing."""

    def __init__(self, scene: AnyScene, name: str, row: Row, present: Character | None) -> None:
        assert isinstance(scene.system, RuleSystem)
        self.name, self.present, self.former_id = name, present, ""
        self.create = next(verb for verb in scene.system.verbs if issubclass(verb, Create))
        self.options = {
            each.flag[2:].replace("-", "_"): each
            for each in parameters(self.create)
            if not each.positional and each.kind is not bool
        }
        empty = replace(scene.campaign(), characters={}, fight=None)
        self.scene: AnyScene = Scene(empty, scene.system, Dice(), scene.force)
        self.remarks: list[str] = []
        self.kept: list[Placed] = []
        self.scene.put(_WHO, present or self._created([]))
        self.columns = list(cells_of(self.scene, _WHO))
        self.scores = list(getattr(self.scene.characters[_WHO], "scores", ()))
        self.cells = placed(self.scene, _WHO, row.cells, [*self.options, *self.columns, DETAILS])
        self.remarks += [
            f"{cell.heading} is counted at {coin.spell(scene, rate)} each, as in a module."
            for cell in row.cells
            if cell.text and (rate := assumed_rate(scene, cell))
        ]

    def character(self) -> Character:
        given = self._by_column()
        exported = DETAILS in given and self._restore(given.pop(DETAILS))
        if not (exported or self.present):
            self._create(given)
        # Notes that were jotted since are not in a sheet that was never exported.
        notes = given.pop("notes") if "notes" in given and not exported else None
        for key in self.columns:
            cell = given.pop(key, None)
            if cell and cell.text != cells_of(self.scene, _WHO).get(key, "").strip():
                try:
                    set_cell(self.scene, _WHO, key, cell.text)
                except Refusal as refusal:
                    self._keep(cell, str(refusal))
        if self.present or exported:
            self.remarks += [
                f"{each.cell.heading} is read only for someone new, and is left as it was."
                for each in given.values()
            ]
        for each in self.cells:
            if not each.key:
                self._compare(each)
        kept = (f"{each.cell.heading}: {each.cell.text}" for each in self.kept)
        self._add_notes([notes.text if notes else "", *kept])
        character: Character = self.scene.characters[_WHO]
        return character

    def _by_column(self) -> dict[str, Placed]:
        given: dict[str, Placed] = {}
        by_hand = all(each.key != DETAILS for each in self.cells)
        for each in self.cells:
            earlier = given.get(each.key)
            if each.key == "coin" and by_hand and _POINT_OR_THOUSANDS.fullmatch(each.text):
                self._keep(each, "Its point may mark thousands. Write it without.")
                continue
            if earlier and (joint := {"coin": " + ", "gear": ", ", "notes": "\n"}.get(each.key)):
                cell = replace(each.cell, heading="Coin") if each.key == "coin" else each.cell
                text = earlier.text + joint + each.text
                given[each.key] = Placed(replace(cell, text=text), each.key, text)
            elif earlier and earlier.text != each.text:
                self._keep(each, f"The column {earlier.cell.heading} says otherwise.")
            elif each.key:
                given[each.key] = each
        return given

    def _restore(self, details: Placed) -> bool:
        try:
            self.former_id, character = from_details(self.scene, self.name, details.text)
        except Refusal as refusal:
            self._keep(details, str(refusal))
            return False
        if old := self.present:
            # A cell loses the space round it, which is no change to the notes.
            same = any((each.key, each.text) == ("notes", old.notes.strip()) for each in self.cells)
            character = replace(character, effects=old.effects, notes=old.notes * same)
        self.scene.put(_WHO, character)
        return True

    def _create(self, given: dict[str, Placed]) -> None:
        """Gives `create` all that it will take. The rest is left for the columns, or the notes."""
        wanted = [each for key, each in given.items() if self._option(key)]
        order: list[Parameter | None] = list(self.options.values())
        wanted.sort(key=lambda each: order.index(self._option(each.key)))
        try:
            character, taken = self._created(wanted), wanted
        except Refusal:
            character, taken = self.scene.characters[_WHO], []
            for each in wanted:
                try:
                    character = self._created([*taken, each])
                    taken.append(each)
                except Refusal as refusal:
                    if each.key not in self.columns:
                        self._keep(each, str(refusal))
        self.scene.put(_WHO, character)
        made = cells_of(self.scene, _WHO)
        vital = (*_SUPPLIED, *self.scores, "coin", "gear")
        supplied = (key for key in vital if made.get(key) and key not in given)
        if missing := listing(map(heading_of, supplied), most=len(vital)):
            self.remarks.append(f"Not given, and so rolled or defaulted: {missing}.")

    def _option(self, key: str) -> Parameter | None:
        if key in self.scores:
            return self.options.get("scores")
        return self.options.get("race" if key == "ancestry" else key)

    def _created(self, cells: list[Placed]) -> Character:
        # Any one of the options for paper says that the scores are today's.
        levelled = any(each.key == "level" for each in cells)
        fields: dict[str, Any] = {"xp": 0} if "xp" in self.options and not levelled else {}
        for each in cells:
            option = self._option(each.key)
            assert option
            if each.key in self.scores:
                score = f"{each.key}={each.text}"
                fields["scores"] = ",".join(filter(None, [fields.get("scores"), score]))
            elif option.kind is int:
                fields[option.name] = whole_number(each.text, each.cell.heading)
            else:
                fields[option.name] = each.text
        # The same row rolls the same, so that --dry-run shows what will be made.
        dice = Dice(seed=crc32(slug(self.name).encode()))
        campaign = replace(self.scene.campaign(), characters={})
        apart: AnyScene = Scene(campaign, self.scene.system, dice, self.scene.force)
        reply = self.create(name=self.name, **fields).apply(apart)
        character: Character = apart.characters[reply.data["id"]]
        return character

    def _compare(self, each: Placed) -> None:
        """A number that the rules work out, such as AC, needs no word if they agree."""
        values = self.scene.sheet(_WHO).values.values()
        value = next((v for v in values if each.cell.key in (key_of(v.id), key_of(v.label))), None)
        if value is None:
            self._keep(each, "This game has no such column.")
        elif each.text not in (str(value.total), value.text):
            self._keep(each, f"The rules make it {value.text}.")

    def _keep(self, each: Placed, why: str) -> None:
        self.kept.append(each)
        what = f"{clip(each.cell.heading)} '{clip(each.cell.text)}'"
        self.remarks.append(plain(f"{what} is kept in the notes. {why}"))

    def _add_notes(self, entries: list[str]) -> None:
        notes = self.scene.characters[_WHO].notes
        for entry in map(as_notes, filter(None, entries)):
            if f"\n{entry}\n" not in f"\n{notes}\n":
                notes = f"{notes.rstrip()}\n{entry}".lstrip()
        self.scene.edit(_WHO, notes=as_notes(notes))
