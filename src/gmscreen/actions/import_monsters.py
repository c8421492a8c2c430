"""Stat blocks into the bestiary, whether they are text, JSON or YAML."""

from gmscreen.actions.conversion import needs_scale, to_monster
from gmscreen.actions.import_batch import Batch
from gmscreen.readers.data import is_json
from gmscreen.readers.reading import Reading
from gmscreen.readers.statblocks import data
from gmscreen.readers.statblocks import text as prose
from gmscreen.readers.statblocks.record import ArmourClass, StatBlock
from gmscreen.words import clip


def recognise(text: str) -> bool:
    return data.recognise(text) or (not is_json(text) and prose.recognise(text))


def read(text: str) -> Reading[StatBlock]:
    return data.read(text) if is_json(text) or data.recognise(text) else prose.read(text)


def put(batch: Batch, reading: Reading[StatBlock]) -> None:
    scene, options = batch.scene, batch.options
    for found in reading.found:
        block, name = found.thing, clip(found.thing.name)
        if block.armour_class and options.unarmoured is None and needs_scale(scene, block):
            has = f"{name} has AC {block.armour_class.number}"
            batch.tally.unscaled.append(has)
            cure = _cure(block.armour_class)
            batch.skip(found.line, f"{has}, on a scale that can't be told. {cure}")
            continue
        monster, remarks = to_monster(scene, block, options.unarmoured, options.descending)
        if key := batch.add("monster", found.line, monster.name, monster):
            if key in scene.rules.monsters:
                remarks = [*remarks, "It now stands in place of the game's own."]
            for why in remarks:
                batch.remark(found.line, f"{name}: {why}")


def _cure(armour: ArmourClass) -> str:
    question = "What is an unarmoured person's there?"
    if armour.likely_scale is None:
        return f"{question} Add --unarmoured N, and --descending if lower is better."
    unarmoured, descending = armour.likely_scale
    flags = f"--unarmoured {unarmoured}{' --descending' * descending}"
    return f"{question} Add --unarmoured N, and --descending if lower is better: perhaps {flags}."
