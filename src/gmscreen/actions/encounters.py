"""Building encounters ahead of the evening."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions import bestiary, joining, monster_arguments
from gmscreen.actions.edits import as_notes
from gmscreen.actions.loot import TREASURE, as_loot, loot_words
from gmscreen.dice.rolling import as_amount
from gmscreen.errors import BrokenFile, Refusal
from gmscreen.model.creatures import Monster
from gmscreen.model.events import Kind
from gmscreen.model.fights import MAX_COMBATANTS, Encounter, Group
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.treasure import lines_of
from gmscreen.play.verb import COMBAT, Action, Arg, Choice, Draft, Key, Opt, Reply, Role
from gmscreen.words import file_and_name, fresh_id, one_line, pick, proper_name, suggest, title


def encounters(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(encounter) for encounter in scene.encounters]


def muster_encounter(scene: AnyScene, key: str) -> list[str]:
    ids = []
    for group_id, group in scene.encounters[key].monsters.items():
        kind = group.kind or group_id
        monster = bestiary.entry(scene, kind)
        if monster is None and group.hp is None:
            cure = suggest(kind, bestiary.kinds(scene))
            raise Refusal(f"encounters/{key}.toml: there is no monster '{kind}'. {cure}")
        made_up = Monster(name=group.name or title(kind), hp=group.hp, ac=group.ac)
        ids += joining.muster(
            scene, fresh_id(kind, ()) if monster is None else kind, monster or made_up, group
        )
    return ids


class ListEncounters(Action, frozen=True, kw_only=True):
    """List the prepared encounters and the paused fights."""

    verb = "encounter list"

    def apply(self, scene: AnyScene) -> Reply:
        lines, left_out = [], []
        for key in scene.encounters:
            try:
                lines.append(f"{key}: {scene.encounters[key].roster()}")
            except BrokenFile as broken:
                lines.append(f"{key}: its file is broken")
                left_out.append(broken.problem)
        lines += [f"{key}: a paused fight" for key in scene.paused]
        data = {"encounters": list(scene.encounters), "paused": list(scene.paused)}
        return Reply(
            lines or ["There are none yet. Build one with `encounter add`."],
            data,
            left_out=left_out,
        )


class AddToEncounter(Action, frozen=True, kw_only=True):
    """Put monsters in an encounter, in place of any of that kind. A new name makes a new one."""

    verb = "encounter add"
    key = Key("A", "build", (COMBAT,), rank=12)

    encounter: Annotated[
        str, Arg("The encounter, or a new name.", "ENCOUNTER", encounters, role=Role.ENCOUNTER)
    ]
    name: monster_arguments.MonsterName
    count: monster_arguments.HowMany = "1"
    hp: monster_arguments.HitPoints = None
    ac: monster_arguments.Defence = None
    hidden: monster_arguments.Hidden = False

    def apply(self, scene: AnyScene) -> Reply:
        key, name = file_and_name(self.encounter, scene.encounters)
        encounter = scene.encounters.get(key) or Encounter(name)
        count, hp = as_amount(self.count), monster_arguments.hit_points(self.hp)
        kind = monster_arguments.identify(
            scene, self.name, made_up=hp is not None, groups=encounter.monsters
        )
        own_name = ""
        # A monster that is only in the running fight will be gone when this is played.
        if kind not in scene.bestiary and kind not in scene.rules.monsters:
            hp = hp or scene.rules.usual_monster.hp
            own_name = "" if self.name in (kind, title(kind)) else proper_name(self.name)
        if isinstance(count, int) and not 1 <= count <= MAX_COMBATANTS:
            raise Refusal(f"The count must be from 1 to {MAX_COMBATANTS:,}.")
        group = Group(count, hp=hp, ac=self.ac, hidden=self.hidden, name=own_name)
        encounter = replace(encounter, monsters={**encounter.monsters, kind: group})
        scene.encounters.changes[key] = encounter
        scene.tell(
            Kind.PREPARATION,
            f"Encounter {encounter.name or key}: {encounter.roster()}.",
            secret=True,
        )
        return Reply(
            list(filter(None, [monster_arguments.sum_warning(self.hp)])), {"id": key}, subject=key
        )


class SetEncounterNotes(Action, frozen=True, kw_only=True):
    """Write the GM's notes on an encounter, in place of those that it has."""

    verb = "encounter notes"

    encounter: Annotated[str, Arg("The encounter.", "ENCOUNTER", encounters, role=Role.ENCOUNTER)]
    text: Annotated[str, Arg("The notes.", rest=True, role=Role.PROSE)]

    def apply(self, scene: AnyScene) -> Reply:
        key = pick(self.encounter, scene.encounters, "encounter")
        encounter = replace(scene.encounters[key], notes=as_notes(self.text))
        scene.encounters.changes[key] = encounter
        scene.tell(Kind.PREPARATION, f"New notes on {encounter.name or key}.", secret=True)
        return Reply(data={"id": key}, subject=key)


class SetEncounterLoot(Action, frozen=True, kw_only=True):
    """Add to what the party wins with an encounter. `nothing` takes all its loot away."""

    verb = "encounter loot"
    key = Key("$", "loot", (COMBAT,))

    encounter: Annotated[
        str, Arg("The encounter.", "ENCOUNTER", encounters, selected=True, role=Role.ENCOUNTER)
    ]
    treasure: Annotated[str, TREASURE]
    replace: Annotated[bool, Opt("In place of the loot that it has.")] = False

    def apply(self, scene: AnyScene) -> Reply:
        key = pick(self.encounter, scene.encounters, "encounter")
        encounter, added = scene.encounters[key], lines_of(one_line(self.treasure, "Treasure"))
        kept = lines_of(encounter.loot) if added and not self.replace else []
        encounter = replace(encounter, loot=as_loot(scene, [*kept, *added]))
        scene.encounters.changes[key] = encounter
        told = "; ".join(loot_words(scene, encounter.loot)) or "nothing"
        scene.tell(Kind.PREPARATION, f"Loot of {encounter.name or key}: {told}.", secret=True)
        return Reply(data={"id": key, "loot": encounter.loot}, subject=key)


def _groups(scene: AnyScene, draft: Draft) -> list[Choice]:
    key = pick(draft.get("encounter", ""), scene.encounters, "encounter")
    return [Choice(group) for group in scene.encounters[key].monsters]


class RemoveFromEncounter(Action, frozen=True, kw_only=True):
    """Take monsters out of an encounter. With none named, delete the encounter."""

    verb = "encounter remove"
    key = Key("T", "take out", (COMBAT,), rank=13)

    encounter: Annotated[str, Arg("The encounter.", "ENCOUNTER", encounters, role=Role.ENCOUNTER)]
    name: Annotated[str | None, Arg("The monsters.", "NAME", _groups, ask=True, rest=True)] = None

    def apply(self, scene: AnyScene) -> None:
        key = pick(self.encounter, scene.encounters, "encounter")
        encounter = scene.encounters[key]
        if not self.name:
            scene.encounters.changes[key] = None
            scene.tell(
                Kind.PREPARATION, f"Encounter {encounter.name or key} is deleted.", secret=True
            )
            return
        group = pick(self.name, encounter.monsters, f"monster in {key} called")
        encounter = replace(encounter, monsters=without(encounter.monsters, group))
        scene.encounters.changes[key] = encounter
        scene.tell(
            Kind.PREPARATION,
            f"Encounter {encounter.name or key}: {encounter.roster()}.",
            secret=True,
        )
