"""Casting: the cost in MP, overcasting into HP, casting from the book, and what a spell does."""

from typing import Annotated

from gmscreen.errors import Refusal
from gmscreen.model.creatures import Effect
from gmscreen.model.events import Kind
from gmscreen.model.fights import Casting
from gmscreen.model.time import MINUTE, spell_out
from gmscreen.play import choices, effects, order, turns
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.sentences import Name, Piece, listed, rolled
from gmscreen.play.timekeeping import pass_time
from gmscreen.play.verb import (
    CHARACTER,
    COMBAT,
    DOWNTIME,
    PARTY,
    Action,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    Role,
)
from gmscreen.play.who import find_character, find_many
from gmscreen.systems.tiat.checks import roll_save
from gmscreen.systems.tiat.rules import Spell, TiatScene
from gmscreen.systems.tiat.spellbook import (
    cost_of,
    find_spell,
    gist,
    in_book,
    spell_of,
    within_magic_level,
)
from gmscreen.words import counted, listing


def _targets(scene: TiatScene, draft: Draft) -> list[Choice]:
    who = choices.member(scene, draft)
    spell = spell_of(
        scene.rules, scene.characters[who], find_spell(scene, who, draft.get("spell", ""))
    )
    if spell.damage is not None or spell.save:
        return choices.targets(scene, draft) if order.enemies(scene, who) else []
    friends = [who, *order.allies(scene, who)]
    if spell.healing is not None:
        friends.sort(key=scene.health)
    return choices.as_choices(scene, friends) if spell.healing or spell.effect else []


class Cast(Action, frozen=True, kw_only=True):
    """Cast a spell. With no target, it pays the cost and leaves the rest to the GM."""

    verb = "cast"
    risky = True
    key = Key("c", "cast", (PARTY, CHARACTER, COMBAT, DOWNTIME), rank=3)

    who: WhoOfParty
    spell: Annotated[str, Arg("A spell in the caster's book.", "SPELL", in_book)]
    targets: Annotated[
        tuple[str, ...],
        Arg("Whom it falls on.", "TARGET", _targets, many=True, ask=True, role=Role.TARGET),
    ] = ()
    overcast: Annotated[bool, Opt("Pay in HP what MP can't, at double the time.")] = False
    from_book: Annotated[bool, Opt("Take the time to cast a spell that is not prepared.")] = False

    @classmethod
    def consents(cls, scene: TiatScene, draft: Draft) -> tuple[str, ...]:
        who = find_character(scene, draft.get("who", ""))
        known = scene.characters[who].spells[find_spell(scene, who, draft.get("spell", ""))]
        return ("overcast",) if known.prepared else ("overcast", "from_book")

    def apply(self, scene: TiatScene) -> None:
        who = find_character(scene, self.who)
        with turns.deed_of(scene, who):
            self.cast(scene, who)

    def cast(self, scene: TiatScene, who: str) -> None:
        spell_id = find_spell(scene, who, self.spell)
        spell = spell_of(scene.rules, scene.characters[who], spell_id)
        turns.ready_to_act(scene, who)
        within_magic_level(scene, who, spell)
        targets = self.aim(scene, spell)
        reading = self.reading_time(scene, who, spell_id, spell)
        mp, hp = split_cost(scene, who, spell)
        if hp and not (self.overcast or scene.force):
            short = f"{spell.name} costs {mp + hp} MP, and {scene.name(who)} has {mp}."
            raise Refusal(f"{short} Add --overcast to pay the other {hp} in HP.", overrulable=True)

        if reading:
            pass_time(scene, reading)
        scene.set_pool(who, "mp", scene.pool(who, "mp") - mp)
        news = scene.lose(who, hp, "hp") if hp else ""
        how = f"{'overcasts' if hp else 'casts'} {spell.name}{' from the book' * bool(reading)}"
        cost = f"{mp} MP and {hp} HP" if hp else f"{mp} MP"
        scene.tell(Kind.CAST, Name(who), f" {how} for {cost}.", news)

        actions = spell.actions * (scene.rules.magic.overcast_time if hp else 1)
        if not scene.fight:
            pass_time(scene, actions * scene.rules.time.round_seconds)
        elif actions > 1 and who in scene.fight.initiative:
            casting = Casting(spell_id, targets, actions - 1)
            scene.edit_fight(casting={**scene.fight.casting, who: casting})
            when = (
                f"on {scene.name(who)}'s next turn" if actions == 2 else f"in {actions - 1} turns"
            )
            scene.tell(Kind.CASTING, f"{spell.name} goes off {when}.", about=[who])
            return
        go_off(scene, spell, targets)

    def aim(self, scene: TiatScene, spell: Spell) -> list[str]:
        named = dict.fromkeys(who for text in self.targets for who in find_many(scene, text))
        targets = [who for who in named if not scene.is_dead(who)]
        if named and not targets:
            raise Refusal(
                f"Dead already: {listing(map(scene.name, named))}. Choose another target."
            )
        if len(targets) > spell.targets and (spell.damage or spell.healing or spell.effect):
            scene.forbid(f"{spell.name} takes {counted(spell.targets, 'target')}.", "Name fewer")
        return targets

    def reading_time(self, scene: TiatScene, who: str, spell_id: str, spell: Spell) -> int:
        prepared = scene.characters[who].spells[spell_id].prepared
        if prepared and not self.from_book:
            return 0
        seconds = scene.rules.magic.book_minutes_per_level * MINUTE * spell.level
        unprepared = f"{scene.name(who)} has not prepared {spell.name}"
        if scene.fight and prepared:
            scene.forbid("A fight leaves no time for the book.", "Leave out --from-book")
            return 0
        if scene.fight:
            no_time = "and a fight leaves no time for the book"
            scene.forbid(f"{unprepared}, {no_time}.", "Cast a prepared spell")
            return 0
        if not self.from_book:
            scene.forbid(f"{unprepared}.", f"Add --from-book to spend {spell_out(seconds)} on it")
            return 0
        return seconds

    def preview(self, scene: TiatScene) -> str:
        who = find_character(scene, self.who)
        spell_id = find_spell(scene, who, self.spell)
        spell = spell_of(scene.rules, scene.characters[who], spell_id)
        reading = self.reading_time(scene, who, spell_id, spell)
        book = f" From the book: {spell_out(reading)}." if reading else ""
        if warning := overcast_warning(scene, who, spell):
            return warning + book
        does = f": {gist(spell).rstrip('.')}" if gist(spell) else ""
        return f"{spell.name}, {cost_of(scene.rules, spell)} MP{does}.{book}"


def split_cost(scene: TiatScene, who: str, spell: Spell) -> tuple[int, int]:
    """The MP that a spell takes, and the HP for whatever is past the 0 mark."""
    cost = cost_of(scene.rules, spell)
    mp = min(cost, max(0, scene.pool(who, "mp")))
    return mp, cost - mp


def overcast_warning(scene: TiatScene, who: str, spell: Spell) -> str:
    mp, hp = split_cost(scene, who, spell)
    if not hp:
        return ""
    wounded = scene.system.wound(scene.get(who), scene.sheet(who), hp, "hp")
    fate = "".join(
        f" {s.label.capitalize()}." for s in scene.system.states(wounded, scene.sheet(who))
    )
    return (
        f"{spell.name} would overcast: {mp} MP + {hp} HP, leaving {wounded.pools['hp']} HP.{fate}"
    )


def go_off(scene: TiatScene, spell: Spell, targets: list[str]) -> None:
    """Damage and healing are rolled once for all, and then each target saves."""
    present = set(scene.everyone())
    here = [who for who in targets if who in present and not scene.is_dead(who)]
    if not here:
        return
    damage = None if spell.damage is None else max(0, scene.roll(spell.damage).total)
    healing = None if spell.healing is None else max(0, scene.roll(spell.healing).total)
    for who in here:
        saved, words = roll_save(scene, who, spell.save) if spell.save else (False, "")
        verdict = "saves" if saved else "fails to save"
        results: list[Piece] = [(verdict, rolled(words))] if spell.save else []
        news = ""
        if saved:
            scene.marks.append(("save", who))
        if damage is not None and (spell.half or not saved):
            taken = damage // 2 if saved else damage
            results.append(f"takes {taken}")
            news += scene.hurt(who, taken)
        if healing is not None and not scene.is_dead(who):
            before = scene.pools(who)
            news += scene.heal(who, healing)
            results.append(f"regains {scene.gains(who, before) or 'nothing'}")
        if (lasting := spell.effect) and not saved and not scene.is_dead(who):
            effect = Effect(helpless=lasting.helpless, mods=lasting.mods)
            if lasting.lasts:
                effect = effects.lasting(scene, effect, scene.rules.time.seconds(lasting.lasts))
            # The caster knows how long their own spell lasts.
            results.append(f"is {lasting.name}{f' for {lasting.lasts}' if lasting.lasts else ''}")
            news += effects.put_on(scene, who, lasting.name, effect)
        befalls = listed(results) or "is its target"
        scene.tell(Kind.SPELL, f"{spell.name}: ", Name(who), " ", befalls, ".", news)
