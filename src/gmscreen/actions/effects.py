"""Putting effects on people, and taking them off."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.dice.rolling import Dice, as_amount
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.abilities import Condition
from gmscreen.model.creatures import Effect
from gmscreen.model.events import Kind
from gmscreen.model.record import Amount
from gmscreen.model.time import name_and_duration, rolled_duration
from gmscreen.play import choices, conditions, defences, effects, harm, order, saving
from gmscreen.play.ambiguous_dice import length_of
from gmscreen.play.choices import Whom
from gmscreen.play.scene import AnyScene, Scene
from gmscreen.play.sentences import Name, Piece, gm
from gmscreen.play.verb import (
    CHARACTER,
    COMBAT,
    PARTY,
    Action,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    Reply,
    Role,
)
from gmscreen.play.who import find, find_many
from gmscreen.words import (
    key_for,
    listing,
    matches,
    pick,
    proper_name,
    same_name,
    snake,
    split_pairs,
    whole_number,
)


def _gist(ready: Condition) -> str:
    terms = effects.terms_of(Effect(mods=ready.mods, damage=ready.damage, healing=ready.healing))
    return ", ".join(filter(None, ["no turns" * ready.helpless, terms, ready.lasts])) or ready.text


def _conditions(scene: AnyScene, draft: Draft) -> list[Choice]:
    ready = conditions.listed(scene.rules)
    return [Choice(key, _gist(each), usual=False) for key, each in ready.items()]


class AddEffect(Action, frozen=True, kw_only=True):
    """Put an effect on someone. With no time given, it lasts until it is removed.

    One of the game's conditions brings its own terms and time, unless you give others.
    """

    verb = "effect add"
    key = Key("e", "effect", (PARTY, CHARACTER, COMBAT), rank=6)

    who: Whom
    name: Annotated[
        str, Arg("What to call it.", "NAME", _conditions, rest=True, role=Role.NAME, completed=True)
    ]
    lasting: Annotated[
        str | None,
        Opt(
            "How long: 3r, 10m, 1d, or '2d4 turns' to roll it.",
            "DURATION",
            flag="for",
            role=Role.DURATION,
        ),
    ] = None
    until_turn_of: Annotated[
        str | None,
        Opt("Until the start of their next turn.", "WHO", choices.anyone, role=Role.CREATURE),
    ] = None
    until_end_of: Annotated[
        str | None,
        Opt("Until the end of their next turn.", "WHO", choices.anyone, role=Role.CREATURE),
    ] = None
    mod: Annotated[tuple[str, ...], Opt("A modifier, such as str=-2 or attack=1.", "KEY=N")] = ()
    helpless: Annotated[bool, Opt("No turns while it lasts.")] = False
    damage: Annotated[str | None, Opt("Damage each round.", "DICE", role=Role.DICE)] = None
    heal: Annotated[str | None, Opt("Healing each round.", "DICE", role=Role.DICE)] = None
    damage_type: Annotated[
        str, Opt("The type of that damage, such as fire.", "T", harm.type_choices, flag="type")
    ] = ""
    until_save: Annotated[
        str, Opt("A save that ends it, rolled as each of their turns ends.", "KIND", choices.saves)
    ] = ""
    held_by: Annotated[
        str | None,
        Opt("It ends when this one can no longer act.", "WHO", choices.anyone, role=Role.CREATURE),
    ] = None

    def taken_apart(self) -> "AddEffect":
        """With no time given, one at the end of the name serves."""
        if self.lasting or self.until_turn_of or self.until_end_of:
            return self
        name, lasting = name_and_duration(self.name)
        return replace(self, name=name, lasting=lasting or None)

    def filled_in(self, scene: AnyScene) -> "AddEffect":
        """With what a condition of this name supplies, but for its modifiers."""
        read = self.taken_apart()
        if not (ready := conditions.named(scene.rules, read.name)):
            return read
        timed = read.until_turn_of or read.until_end_of
        return replace(
            read,
            lasting=read.lasting or (None if timed else ready.lasts),
            helpless=read.helpless or ready.helpless,
            damage=read.damage or (str(ready.damage) if ready.damage else None),
            heal=read.heal or (str(ready.healing) if ready.healing else None),
            damage_type=read.damage_type or ready.type,
            until_save=read.until_save or ready.ends_on_save,
        )

    def preview(self, scene: AnyScene) -> str:
        read = self.filled_in(scene)
        rolled = rolled_duration(read.lasting or "")
        return f"{read.name} for {read.lasting}, which is rolled." if rolled else ""

    def apply(self, scene: AnyScene) -> Reply:
        if (read := self.filled_in(scene)) != self:
            return read.apply(scene)
        name = proper_name(self.name)
        ready = conditions.named(scene.rules, name) or Condition()
        caution: list[str] = []
        base, named = self.each_round(scene), find_many(scene, self.who)
        for who in named:
            if immunity := defences.among([name, base.type], scene.defender(who).immune):
                immune = f"{scene.name(who)} is immune to {immunity}."
                if named[1:] and not scene.force:
                    scene.tell(Kind.EFFECT, Name(who), " is unaffected.", gm(f" {immune}"))
                    continue
                scene.forbid(immune)
            if self.until_save:
                # Only the game knows its saves, so a trial on a copy refuses a wrong one.
                trial: AnyScene = Scene(scene.campaign(), scene.system, Dice(seed=0))
                saving.roll(trial, who, self.until_save)
            # A curse on STR may fall on a monster that has none, and is then the GM's to apply.
            sheets = map(scene.sheet, [who, *(scene.characters if who in scene.foes else ())])
            known = sorted({key for sheet in sheets for key in sheet.moddable})
            mods = ready.mods | {
                pick(key, known, f"value of {scene.name(who)}'s called"): whole_number(text, key)
                for key, text in split_pairs(self.mod).items()
            }
            effect, until, caution = self.timed(scene, who, replace(base, mods=mods))
            news = effects.put_on(scene, who, name, effect)
            aside = scene.system.aside(scene.sheet(who), "effect")
            changes = effects.terms_of(effect)
            # The party feels the effect, but only the GM knows its terms.
            terms = gm(until, changes and f" ({changes})")
            scene.tell(
                Kind.EFFECT, Name(who), f": {name}", terms, ".", news, gm(aside and f" {aside}")
            )
        return Reply(caution + harm.likely_typos(scene, [base.type] if base.type else []))

    def each_round(self, scene: AnyScene) -> Effect:
        """The effect, but for its modifiers and its time, which differ from one to the next."""
        types = harm.read_types([self.damage_type] if self.damage_type else [])
        if types[1:]:
            raise Misuse("An effect has one type of damage. Give one, or add a second effect.")
        holder = find(scene, self.held_by) if self.held_by else ""
        if holder and (reason := scene.why_out(holder)):
            raise Refusal(f"{scene.name(holder)} is {reason} and can hold nobody. Name another.")
        return Effect(
            helpless=self.helpless,
            damage=_per_round(self.damage, "--damage"),
            type=next(iter(types), ""),
            healing=_per_round(self.heal, "--heal"),
            ends_on_save=snake(self.until_save),
            held_by=holder,
        )

    def timed(self, scene: AnyScene, who: str, effect: Effect) -> tuple[Effect, Piece, list[str]]:
        if sum(map(bool, (self.lasting, self.until_turn_of, self.until_end_of))) > 1:
            raise Misuse("Give only one of --for, --until-turn-of and --until-end-of.")
        if self.lasting:
            if not (length := length_of(scene, self.lasting)).seconds:
                raise Refusal("An effect must last some time. Give 1r or more.")
            return (
                effects.lasting_on(scene, who, effect, length.seconds),
                f" for {length.words}",
                length.caution,
            )
        if not (typed := self.until_turn_of or self.until_end_of):
            return effect, "", []
        timer, end = find(scene, typed), bool(self.until_end_of)
        if timer not in order.running_order(scene):
            raise Refusal(f"{scene.name(timer)} is not in the fight. Name someone who is.")
        until = f" until {'the end of ' * end}", Name(timer), "'s next turn"
        return effects.until_turn(scene, effect, timer, end=end), until, []


def _per_round(typed: str | None, flag: str) -> Amount | None:
    amount = None if typed is None else as_amount(typed)
    if isinstance(amount, int) and amount < 1:
        raise Refusal(
            f"{flag} {amount} would do nothing. Give 1 or more, or dice.", about=typed or ""
        )
    return amount


def _effects_on(scene: AnyScene, typed: str) -> dict[str, str]:
    """One id for each name, though two people may hold different effects under one id."""
    names: dict[str, str] = {}
    for who in find_many(scene, typed):
        for effect_id, name in scene.get(who).effect_names().items():
            names.setdefault(key_for(name, names) if effect_id in names else effect_id, name)
    return names


def _effects(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(effect_id) for effect_id in _effects_on(scene, draft.get("who", ""))]


class RemoveEffect(Action, frozen=True, kw_only=True):
    """End an effect now."""

    verb = "effect remove"
    key = Key("E", "end effect", (PARTY, CHARACTER, COMBAT))

    who: Whom
    name: Annotated[str, Arg("The effect.", "NAME", _effects, rest=True)]

    def apply(self, scene: AnyScene) -> None:
        named = find_many(scene, self.who)
        what = f"effect on {listing(map(scene.name, named), 'or')} called"
        names = _effects_on(scene, self.who)
        meant = {names[key] for key in matches(self.name, names)}
        name = meant.pop() if len(meant) == 1 else names[pick(self.name, names, what)]
        for who in named:
            for effect_id, held in scene.get(who).effect_names().items():
                if same_name(held, name):
                    effects.take_off(scene, who, effect_id, on_time=False)
