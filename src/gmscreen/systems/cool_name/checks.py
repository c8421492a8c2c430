"""Action checks, attacks and recovery. The dice come from the GM or from a house rule's chart."""

from collections.abc import Iterable
from typing import Annotated

from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.model.spans import bounds
from gmscreen.play import choices
from gmscreen.play.choices import Who
from gmscreen.play.game_verbs import Attack, Bonus, Check, Total, riders_of
from gmscreen.play.rolls import RollWords
from gmscreen.play.sentences import Name, numbers_of, rolled
from gmscreen.play.sheet import Sheet, Value, Weaponry
from gmscreen.play.verb import EVERYWHERE, Action, Arg, Choice, Draft, Key, Opt, Role
from gmscreen.play.who import find
from gmscreen.systems.cool_name import npcs, training
from gmscreen.systems.cool_name.rules import BODY, CoolRules, CoolScene
from gmscreen.words import pick, signed, slug, snake, title


def _no_chart(scene: CoolScene, draft: Draft) -> bool:
    return not (scene.rules.chart or draft.get("unrolled"))


def _mos(scene: CoolScene, draft: Draft) -> list[Choice]:
    known = npcs.expertise(scene.sheet(choices.subject(scene, draft)))
    return [*training.mos(scene, draft), *(Choice(slug(name)) for name in known.values())]


RollOption = Annotated[
    str | None,
    Opt(
        "The dice for the score, or their result.", "DICE", ask=True, when=_no_chart, role=Role.DICE
    ),
]
MoOption = Annotated[str | None, Opt("An MO or Expertise whose score adds.", "NAME", _mos)]
Aid = Annotated[int, Opt("Adds to the action score: 1 for each Aid, or an Assist's Effect.")]
Unrolled = Annotated[bool, Opt("Skip the roll: the action score is the result.")]


def action_check(
    scene: CoolScene, doing: str, score: int, given: "CoolCheck | CoolAttack | Recover"
) -> tuple[int, str]:
    """The result, and the roll in words. `doing` opens the refusal when there are no dice."""
    roll, bonus = given.roll, signed(given.bonus)
    if given.unrolled:
        if roll or given.total is not None:
            raise Refusal("--unrolled takes the score as the result. Leave out --roll and --total.")
        return score + given.bonus, f"score {score}{bonus}, unrolled"
    if given.total is not None:
        if roll:
            raise Refusal("--roll and --total each give the result. Leave one out.")
        return given.total + given.bonus, f"score {score}, result {given.total}{bonus}"
    chart = scene.rules.chart
    charted = (chart[span] for span in chart if bounds(span)[0] <= score <= bounds(span)[1])
    if not (dice := roll or next(charted, None)):
        lack = f"The chart has no row for {score}" if chart else "There is no chart of dice"
        cure = "give the roll, as its result (7) or its dice (2d6); in a shell, with --roll"
        raise Refusal(f"{doing} {lack}: {cure}.")
    result, what = scene.roll(dice).total, "result" if isinstance(parse(dice), int) else dice
    return result + given.bonus, f"score {score}, {what} {result}{bonus}"


def mo_score(scene: CoolScene, who: str, typed: str | None) -> int:
    if not typed:
        return 0
    if who in scene.foes and (known := npcs.expertise(scene.sheet(who))):
        return scene.sheet(who).total(
            pick(typed, known, f"Expertise of {scene.name(who)}'s called")
        )
    key = training.find_mo(scene, who, typed)
    return scene.sheet(who).total(f"mo_{snake(key)}")


def best_defense(rules: CoolRules, sheet: Sheet, pool: str) -> Value:
    guards = [sheet.values[key] for key, each in rules.defenses.items() if each.pool == pool]
    return max(guards, key=lambda value: value.total)


def armor_words(sheet: Sheet, keys: Iterable[str]) -> str:
    """How Armor applies is not in the pages that we have."""
    worn = [f"{it.label} {it.total}" for key in keys if (it := sheet.values[key]).total]
    return f"Yours to apply: {', '.join(worn)}." if worn else ""


class CoolCheck(Check, frozen=True, kw_only=True):
    against: Annotated[int | None, Opt("The difficulty.", ask=True)] = None
    roll: RollOption = None
    mo: MoOption = None
    aid: Aid = 0
    unrolled: Unrolled = False

    def why_barred(self, scene: CoolScene, who: str, what: str) -> str:
        barred = scene.rules.wounds and scene.rules.wounds.recovery_only and scene.is_down(who)
        return scene.why_out(who) if barred else ""

    def attempt(self, scene: CoolScene, who: str, what: str) -> tuple[bool | None, str]:
        sheet, against = scene.sheet(who), self.against
        score = sheet.total(what) + mo_score(scene, who, self.mo) + self.aid
        doing = f"{scene.name(who)} checks {sheet.checks[what]} with score {score}."
        result, words = action_check(scene, doing, score, self)
        if against is None:
            return None, RollWords(words, result)
        return result >= against, RollWords(f"{words} against {against}", result)


def _pools(scene: CoolScene, draft: Draft) -> list[Choice]:
    return [Choice(pool) for pool in scene.rules.vitality]


class CoolAttack(Attack, frozen=True, kw_only=True):
    """Attack a pool. The difficulty is the target's best defense for it, unless one is named."""

    roll: RollOption = None
    pool: Annotated[str | None, Opt("Body, mind or spirit.", "P", _pools)] = None
    defense: Annotated[str | None, Opt("Instead of the best.", "D", training.all_defenses)] = None
    mo: MoOption = None
    aid: Aid = 0
    unrolled: Unrolled = False

    def named_pool(self, scene: CoolScene) -> str:
        rules = scene.rules
        pool = pick(self.pool, list(rules.vitality), "pool") if self.pool else ""
        if not self.defense:
            return pool
        key = pick(self.defense, list(rules.defenses), "defense")
        if pool not in ("", guarded := rules.defenses[key].pool):
            raise Refusal(f"{title(key)} guards {guarded}, not {pool}. Leave out --defense.")
        return guarded

    def routine(self, scene: CoolScene, who: str) -> list[Weaponry]:
        usual, pool = super().routine(scene, who), self.named_pool(scene)
        if self.weapon or not pool:
            return usual
        # With no weapon named, the pool picks one that is meant for it.
        meant = [each for each in scene.sheet(who).attacks.values() if each.pool == pool][:1]
        return [each for each in usual if each.pool == pool] or meant * (self.times or 1) or usual

    def terms(
        self, scene: CoolScene, who: str, target: str, weapon: Weaponry
    ) -> tuple[int, str, Value]:
        """The attacker's score, the pool, and the defence that is the difficulty."""
        rules, sheet = scene.rules, scene.sheet(target)
        pool = self.named_pool(scene) or pick(weapon.pool or BODY, list(rules.vitality), "pool")
        score = weapon.to_hit.total + mo_score(scene, who, self.mo) + self.aid
        if self.defense:
            return score, pool, sheet.values[pick(self.defense, list(rules.defenses), "defense")]
        return score, pool, best_defense(rules, sheet, pool)

    def in_words(self, scene: CoolScene, who: str, target: str, weapon: Weaponry) -> str:
        score, pool, defense = self.terms(scene, who, target, weapon)
        aim = f"{scene.name(who)} attacks {scene.name(target)}'s {title(pool)}"
        if defense.null:
            return f"{aim}, which is immune."
        told = f"{aim}: score {score} against {defense.label} {defense.total}."
        armor = [key for each, key in scene.rules.armor_scores.items() if each == pool]
        return f"{told} {armor_words(scene.sheet(target), armor)}".rstrip()

    def strike(self, scene: CoolScene, who: str, target: str, weapon: Weaponry) -> bool:
        score, pool, defense = self.terms(scene, who, target, weapon)
        if defense.null:
            why = numbers_of(target, f", who is immune to attacks on {title(pool)}")
            scene.tell(Kind.MISS, Name(who), " does nothing to ", Name(target), why, ".")
            return True
        doing = self.in_words(scene, who, target, weapon)
        result, words = action_check(scene, doing, score, self)
        blow = Name(target), rolled(f"{words} against {defense.label} {defense.total}")
        if result < defense.total:
            scene.tell(Kind.MISS, Name(who), " misses ", blow, ".")
            return True
        scene.marks.append(("hit", target))
        damage = self.roll_damage(scene, weapon)
        pool = scene.system.pool_aliases(scene.sheet(target)).get(pool, pool)
        news = scene.hurt(target, damage, pool, types=weapon.types)
        dealt = f" for {max(0, damage)} {scene.sheet(target).pools[pool].label}."
        scene.tell(Kind.HIT, Name(who), " hits ", blow, dealt, news)
        return True

    def preview(self, scene: CoolScene) -> str:
        who, target = find(scene, self.who), find(scene, self.target)
        routine = self.routine(scene, who)
        return self.in_words(scene, who, target, routine[0]) + riders_of(routine)


def worst_first(scene: CoolScene, who: str) -> list[str]:
    pools = scene.sheet(who).pools
    return sorted(pools, key=lambda pool: scene.pool(who, pool) / max(1, pools[pool].total))


def _hurt_pools(scene: CoolScene, draft: Draft) -> list[Choice]:
    who = choices.subject(scene, draft)
    pools, vitality = scene.sheet(who).pools, scene.rules.vitality
    return [
        Choice(p, f"{scene.pool(who, p)}/{pools[p].total}, with {title(vitality[p].recovery)}")
        for p in worst_first(scene, who)
    ]


class Recover(Action, frozen=True, kw_only=True):
    """Check Toughness, Willpower or Resilience, and regain the result in its pool."""

    verb = "recover"
    key = Key("c", "recover", EVERYWHERE, rank=10)

    who: Who
    pool: Annotated[
        str | None, Arg("By default, the one worst off.", "POOL", _hurt_pools, ask=True)
    ] = None
    roll: RollOption = None
    total: Total = None
    against: Annotated[int, Opt("A difficulty, taken from the result.")] = 0
    bonus: Bonus = 0
    aid: Aid = 0
    unrolled: Unrolled = False

    def apply(self, scene: CoolScene) -> None:
        who = find(scene, self.who)
        name, sheet = scene.name(who), scene.sheet(who)
        aliases = scene.system.pool_aliases(sheet)
        pool = pick(self.pool or worst_first(scene, who)[0], [*sheet.pools, *aliases], "pool")
        label = sheet.pools[pool := aliases.get(pool, pool)].label
        if scene.is_dead(who):
            raise Refusal(f"{name} is dead, and past recovery. Use `undo` or `set`.")
        if (before := scene.pool(who, pool)) >= sheet.pools[pool].total:
            raise Refusal(f"{name}'s {label} is full. Name a pool that is not.")
        attribute = sheet.values[scene.rules.vitality[pool].recovery]
        score = attribute.total + self.aid
        doing = f"{name} recovers {label} with {attribute.label}, score {score}."
        result, words = action_check(scene, doing, score, self)
        news = scene.heal(who, result - self.against, pool)
        if self.against:
            words += f" against {self.against}"
        # What is regained is the roll itself.
        gained = numbers_of(who, f" and regains {scene.pool(who, pool) - before} {label}")
        checks = f" checks {attribute.label}"
        scene.tell(Kind.HEAL, Name(who), checks, rolled(words), gained, ".", news)
