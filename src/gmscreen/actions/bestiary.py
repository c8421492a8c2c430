"""The bestiary: the game's monsters, and the campaign's own over them."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import BrokenFile, Refusal
from gmscreen.model.creatures import Monster
from gmscreen.model.events import Kind
from gmscreen.play import choices
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import COMBAT, Action, Arg, Choice, Draft, FightAction, Key, Reply, Role
from gmscreen.play.who import find
from gmscreen.words import counted, natural, slug, title, with_count


def kinds(scene: AnyScene) -> list[str]:
    here = scene.fight.monsters if scene.fight else {}
    return list(dict.fromkeys([*here, *scene.rules.monsters, *scene.bestiary]))


def entry(scene: AnyScene, kind: str) -> Monster | None:
    """A kind that is in the fight already keeps the numbers that it joined with."""
    if scene.fight and kind in scene.fight.monsters:
        return scene.fight.monsters[kind]
    found: Monster | None = scene.bestiary.get(kind) or scene.rules.monsters.get(kind)
    return found


def filled_in(scene: AnyScene, monster: Monster) -> Monster:
    return monster.filled_in(scene.rules.usual_monster)


def stat_line(monster: Monster) -> str:
    numbers = {"HP": monster.hp, "AC": monster.ac, "XP": monster.xp or None}
    parts = [f"{label} {number}" for label, number in numbers.items() if number is not None]
    parts += [
        f"{with_count(name, attack.count)} {attack.bonus:+} {attack.damage}"
        for name, attack in monster.attacks.items()
    ]
    return ", ".join(parts)


def monsters(scene: AnyScene, draft: Draft) -> list[Choice]:
    """The campaign's own entries go without their numbers, which would take reading every file."""
    book = scene.rules.monsters
    return [
        Choice(
            kind,
            stat_line(book[kind]) if kind in book and kind not in scene.bestiary else "",
            usual=False,
        )
        for kind in kinds(scene)
    ]


class Bestiary(Action, frozen=True, kw_only=True):
    """Search the bestiary by name, attack or notes."""

    verb = "bestiary"
    key = Key("B", "bestiary", (COMBAT,), rank=28)

    words: Annotated[
        str, Arg("What to look for.", "WORDS", rest=True, ask=True, role=Role.PROSE)
    ] = ""

    def apply(self, scene: AnyScene) -> Reply:
        wanted, found, left_out = slug(self.words).split("-"), {}, []
        for kind in sorted(kinds(scene), key=natural):
            try:
                monster = entry(scene, kind)
            except BrokenFile as broken:
                left_out.append(broken.problem)
                continue
            if monster:
                about = ". ".join(filter(None, [stat_line(monster), monster.notes]))
                line = f"{monster.name or title(kind)}{about and ': '}{about}"
                if all(word in f"{kind}-{slug(line)}" for word in wanted):
                    found[kind] = line.strip() + "." * (not monster.notes)
        lines = [
            *found.values(),
            f"{counted(len(found), 'monster')}. `fight add` brings one into a fight.",
        ]
        return Reply(lines, {"monsters": list(found)}, left_out=left_out)


class Keep(FightAction, frozen=True, kw_only=True):
    """Keep a monster from this fight in the campaign's bestiary."""

    verb = "fight keep"
    key = Key("I", "keep in bestiary", (COMBAT,))

    who: Annotated[
        str, Arg("A monster in the fight.", "WHO", choices.foes, selected=True, role=Role.CREATURE)
    ]

    def apply(self, scene: AnyScene) -> None:
        who = find(scene, self.who)
        if who not in scene.foes:
            raise Refusal(f"{scene.name(who)} is not a monster. Name one that is.")
        foe, monster = scene.foes[who], scene.monster(who)
        name = monster.name or title(foe.kind)
        if foe.kind in scene.bestiary:
            scene.forbid(f"The bestiary already has {name}.", f"Edit bestiary/{foe.kind}.toml")
        kept = replace(monster, name=name, ac=monster.ac if foe.ac is None else foe.ac)
        scene.bestiary.changes[foe.kind] = replace(kept, notes=foe.notes or monster.notes)
        scene.tell(Kind.PREPARATION, f"{name} goes into the bestiary.", secret=True)
