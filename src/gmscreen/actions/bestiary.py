"""The bestiary: the game's monsters, and the campaign's own over them."""

import re
from collections.abc import Callable
from math import inf
from typing import Annotated, ClassVar

from msgspec.structs import replace

from gmscreen.actions.strength import MEASURE, mean, strength
from gmscreen.errors import BrokenFile, Refusal
from gmscreen.model.creatures import Monster
from gmscreen.model.events import Kind
from gmscreen.model.spans import bounds
from gmscreen.play import ability_words, choices
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import (
    COMBAT,
    PREVIEW_LINES,
    Action,
    Arg,
    Choice,
    Draft,
    FightAction,
    Key,
    Opt,
    Reply,
    Role,
)
from gmscreen.play.who import find
from gmscreen.words import counted, folded, listing, natural, pick, signed, slug, title, with_count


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


def powers_line(monster: Monster) -> str:
    """The names of what it can do besides its attacks, and then its defences."""
    names = [each.name or key for key, each in monster.abilities.items()]
    spells = [f"casts {listing(monster.spells)}"] * bool(monster.spells)
    return "; ".join(
        filter(None, [", ".join(names), *spells, *ability_words.defence_words(monster)])
    )


def entry_lines(scene: AnyScene, kind: str, monster: Monster) -> list[str]:
    """The whole entry, with what it takes from the usual monster."""
    whole = filled_in(scene, monster)
    numbers = {
        "HD": whole.hd,
        "HP": whole.hp,
        "AC": whole.ac,
        **{pool.upper(): most for pool, most in whole.pools.items()},
        "save": whole.save,
        "morale": whole.morale,
        "initiative": signed(whole.initiative),
        "move": whole.move,
        "XP": whole.xp,
        "appearing": whole.appearing,
        "loot": listing(whole.loot) if isinstance(whole.loot, list) else whole.loot,
        **monster.values,
        "strength": strength(scene, kind, whole),
    }
    said = ", ".join(f"{label} {number}" for label, number in numbers.items() if number)
    attacks = [
        f"{with_count(key, each.count)} {each.bonus:+} {each.damage} {each.type}".strip()
        + f" to {each.pool}" * bool(each.pool)
        + f" and {each.on_hit}" * bool(each.on_hit)
        + " (when named)" * (not each.count)
        for key, each in whole.attacks.items()
    ]
    abilities = [
        ability_words.ability_line(each.name or title(key), each)
        for key, each in whole.abilities.items()
    ]
    listed = {
        "Attacks": attacks,
        "Spells": whole.spells,
        "Defences": ["; ".join(ability_words.defence_words(whole))],
    }
    return [
        f"{whole.name or title(kind)}: {said}",
        *(f"{label}: {', '.join(items)}" for label, items in listed.items() if any(items)),
        *abilities,
        *whole.notes.splitlines(),
    ]


_RANGE = r"\d{1,9}(\+|-\d{1,9})"
_BRIEF_NOTES = 160
_ORDERS = ("name", "strength", "xp", "hp")


class Bestiary(Action, frozen=True, kw_only=True):
    """Search the bestiary by name, attack, ability, defence or notes, and sort it by strength.

    A single match is shown whole.
    """

    verb = "bestiary"
    key = Key("B", "bestiary", (COMBAT,), rank=28)
    most: ClassVar[float] = inf

    words: Annotated[
        str,
        Arg(
            "What to look for. A range, such as 5-12 or 20+, is one of strength.",
            "WORDS",
            rest=True,
            ask=True,
            role=Role.PROSE,
        ),
    ] = ""
    sort: Annotated[
        str, Opt("By name, strength, xp or hp, the least first.", "BY", choices.fixed(*_ORDERS))
    ] = ""
    strength: Annotated[
        str, Opt("Only those in a range, such as 5-12 or 20+. It sorts by strength.", "RANGE")
    ] = ""

    def abridged(self) -> Action:
        return _FirstFew(words=self.words, sort=self.sort, strength=self.strength)

    def apply(self, scene: AnyScene) -> Reply:
        words, span = self.words.split(), self.strength
        if not span and (ranges := [word for word in words if re.fullmatch(_RANGE, word)]):
            words.remove(span := ranges[0])
        low, high = _strengths(span)
        order = pick(self.sort, _ORDERS, "order") if self.sort else "strength" if span else "name"
        wanted, left_out = slug(" ".join(words)).split("-"), []
        found: dict[str, Monster] = {}
        rated: dict[str, int] = {}
        scene.bestiary.read_ahead()
        for kind in sorted(kinds(scene), key=natural):
            if order == "name" and len(found) >= self.most:
                break
            try:
                monster = scene.bestiary.get(kind) or entry(scene, kind)
            except BrokenFile as broken:
                left_out.append(broken.problem)
                continue
            if monster and _holds(kind, monster, wanted):
                try:
                    rated[kind] = strength(scene, kind, filled_in(scene, monster))
                except Refusal as refusal:
                    left_out.append(f"{kind}: {refusal}")
                    continue
                if low <= rated[kind] <= high:
                    found[kind] = monster
        measures: dict[str, Callable[[str], float]] = {
            "name": lambda kind: 0,
            "strength": lambda kind: rated[kind],
            "xp": lambda kind: found[kind].xp,
            "hp": lambda kind: mean(filled_in(scene, found[kind]).hp),
        }
        listed = sorted(found, key=measures[order])
        if len(listed) == 1:
            lines = entry_lines(scene, listed[0], found[listed[0]])
        else:
            lines = [_brief(kind, found[kind], rated[kind]) for kind in listed]
        lines.append(f"{counted(len(found), 'monster')}. `fight add` brings one into a fight.")
        lines += [MEASURE] * (order == "strength" or bool(span))
        data = {"monsters": listed, "strengths": {kind: rated[kind] for kind in listed}}
        return Reply(lines, data, left_out=left_out)


class _FirstFew(Bestiary, frozen=True, kw_only=True):
    """The first letter typed may match thousands, and each is slow to rate."""

    most = PREVIEW_LINES


def _strengths(span: str) -> tuple[int, float]:
    if open_ended := re.fullmatch(r"\s*(\d{1,9})\+\s*", span):
        return int(open_ended[1]), inf
    return bounds(span) if span else (0, inf)


def _holds(kind: str, monster: Monster, words: list[str]) -> bool:
    types = [each.type for each in monster.attacks.values()]
    told = [
        *map(ability_words.all_that_it_does, monster.abilities.values()),
        *types,
        monster.move,
        monster.notes,
    ]
    text = folded(" ".join([kind, monster.name, stat_line(monster), powers_line(monster), *told]))
    return all(word in text for word in words)


def _brief(kind: str, monster: Monster, rating: int) -> str:
    numbers = stat_line(monster)
    facts = "; ".join(
        filter(None, [numbers and f"strength {rating}, {numbers}", powers_line(monster)])
    )
    # An imported monster's notes are a page of its book, under which a list would be lost.
    notes = monster.notes * (len(monster.notes) <= _BRIEF_NOTES)
    about = ". ".join(filter(None, [facts, notes]))
    line = f"{monster.name or title(kind)}{about and ': '}{about}"
    return line.strip() + "." * (not notes)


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
