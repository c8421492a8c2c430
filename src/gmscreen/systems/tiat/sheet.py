"""A Tiat character's sheet, each number with its contributions."""

from gmscreen.model.spans import span_for
from gmscreen.play.gear import weapons_of, worn
from gmscreen.play.gist import gist
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part, Sheet
from gmscreen.play.sheet_writer import SIGNED, GameSheet, unless_zero
from gmscreen.systems.tiat import advancement, armour_class, arms, dying, load, mutations, sunlight
from gmscreen.systems.tiat.races import folk, modifier
from gmscreen.systems.tiat.rules import TRACKS, Level, TiatCharacter, TiatRules
from gmscreen.systems.tiat.saves import class_grade, save_parts
from gmscreen.systems.tiat.spellbook import book_of, cost_of, spell_of
from gmscreen.words import counted, slug, snake, title


class TiatSheet(GameSheet[TiatRules]):
    def __init__(self, book: Rulebook[TiatRules], character: TiatCharacter) -> None:
        super().__init__(book, character)
        self.character = character
        self.race = folk(book.rules, character.race)
        self.levels = advancement.levels_of(character)

    def write(self) -> Sheet:
        self.abilities()
        self.tracks()
        self.hit_and_magic_points()
        self.combat()
        self.saves()
        self.skills()
        self.hardships()
        prepared = self.spells()
        self.choices_owed()
        tracks = [f"{title(t)} {self.values[t].total}" for t in TRACKS if self.values[t].total]
        return self.finish(
            ", ".join([self.race.name, *tracks]),
            brief=f"Prepared: {', '.join(prepared)}" if prepared else "",
            can_level=self.character.xp >= self.values["next_level_xp"].total,
        )

    def modifier(self, ability: str) -> Part:
        score, table = self.values[ability].total, self.rules.abilities.modifiers
        if born := self.race.traits.modifiers.get(ability):
            label = f"{ability.upper()} {score} (with {self.race.name}'s {born:+})"
            graded = self.origin("races", self.race.id, "modifiers", ability)
            return Part(label, modifier(self.rules, score) + born, graded)
        origin = self.origin("abilities", "modifiers", span_for(table, score))
        return Part(f"{ability.upper()} {score}", modifier(self.rules, score), origin)

    def modifier_if_any(self, ability: str | None) -> list[Part]:
        return unless_zero(self.modifier(ability)) if ability else []

    def racial_ac(self) -> list[Part]:
        origin = self.origin("races", self.race.id, "ac")
        return unless_zero(Part(self.race.name, self.race.traits.ac, origin))

    def technique_bonus(self, field: str) -> list[Part]:
        known = self.rules.techniques
        return [
            Part(title(key), getattr(known[key], field), self.origin("techniques", key, field))
            for level in self.levels.values()
            if (key := slug(level.technique)) in known and getattr(known[key], field)
        ]

    def abilities(self) -> None:
        self.section("Scores")
        divisor = sunlight.divisor(self.rules, self.character)
        for ability in self.rules.abilities.names:
            base = Part(
                "score", self.character.scores.get(ability, self.rules.abilities.usual), "sheet"
            )
            score = base.amount + sum(part.amount for part in self.mods(ability))
            withered = []
            if divisor > 1:
                label = f"{self.character.sunless_days} days without sun: 1/{divisor}, rounded down"
                origin = self.origin("races", self.race.id, "sunlight", "divisor")
                withered = [Part(label, score // divisor - score, origin)]
            bonus = modifier(self.rules, score // divisor)
            bonus += self.race.traits.modifiers.get(ability, 0)
            self.value(ability, ability.upper(), base, *withered, style=f"{{}} ({bonus:+})")
            self.checks[ability] = ability.upper()

    def tracks(self) -> None:
        self.section("Levels")
        level = self.value("level", "Level", Part("levels gained", len(self.levels), "sheet"))
        for track in TRACKS:
            taken = advancement.on_track(self.character, track)
            self.value(track, title(track), *(Part(f"level {n}", 1, "sheet") for n in taken))
        needed = advancement.xp_for(self.rules, self.race, len(self.levels) + 1)
        origin = self.origin("races", self.race.id, "xp")
        if origin == "game":
            # Only the early levels' figures have a source.
            origin = self.origin("advancement", "xp_doubles_to", str(len(self.levels) + 1))
        label = f"{self.race.name}, level {level.total + 1}"
        self.value("next_level_xp", "Next level", Part(label, needed, origin), style="{:,}")
        if ability := self.rules.abilities.retainers:
            charm, origin = self.modifier(ability), self.origin("abilities", "retainers")
            note = "On an offer to a retainer, and on a henchman's morale."
            part = Part(charm.label, charm.amount, origin)
            self.value("loyalty", "Loyalty", part, style=SIGNED, note=note)
        for number, each in self.levels.items():
            note = f"chosen at level {number}"
            if each.technique:
                name = advancement.technique_name(self.rules, each.technique)
                self.fact(f"technique_{number}", "Technique", name, note=note)
            if each.specialize:
                name = advancement.weapon_type_name(self.rules, each.specialize)
                self.fact(f"specialize_{number}", "Specialized", name, note=note)
        for number, mutation in enumerate(self.character.mutations, 1):
            self.fact(f"mutation_{number}", "Mutation", mutation, "game")

    def hit_and_magic_points(self) -> None:
        race, con = self.race, self.modifier(self.rules.abilities.hit_points)
        hp, mp = [], []
        for number, level in self.levels.items():
            hp.append(self.hp_gained(number, level, con))
            gain = race.mp_gain(number)
            words = f"level {number}" + (f": on {gain}" if isinstance(gain, str) else "")
            origin = self.origin("races", race.id, "mp")
            mp.append(Part(words, advancement.mp_roll(race, number, level), origin))
        self.pool("hp", "HP", *hp)
        self.pool("mp", "MP", *mp)

    def hp_gained(self, number: int, level: Level, con: Part) -> Part:
        race, least = self.race, advancement.least_hp(self.rules, self.race, number)
        flat = advancement.gains_flat_hp(self.rules, race, number)
        gained = race.advances_as.flat_hp if flat else advancement.hp_roll(race, number, level)
        words = f"a flat {gained}" if flat else f"{gained} on {race.hit_die}"
        origin = (
            class_grade(self.book, race, "flat_hp")
            if flat
            else self.origin("races", race.id, "hit_die")
        )
        if not flat or race.advances_as.flat_hp_adds_con:
            gained, words = gained + con.amount, f"{words}, {con.amount:+} for {con.label}"
        if gained < least:
            gained, words = least, f"{words}, at least {least}"
            if least > self.rules.advancement.least_hp:
                origin = self.origin("advancement", "use_least_first_hp")
        return Part(f"level {number}: {words}", gained, origin)

    def combat(self) -> None:
        rules, abilities, character = self.rules, self.rules.abilities, self.character
        self.section("Combat")
        shield = armour_class.shield(self.book, character)
        ac = self.value(
            "ac",
            "AC",
            Part("unarmoured", rules.combat.unarmoured, self.origin("combat", "unarmoured")),
            armour_class.dodging(rules, character, self.modifier(abilities.armour)),
            *worn(self.book, character, shield=False),
            *shield,
            *armour_class.unless_surprised(rules, character, self.racial_ac()),
            *self.technique_bonus("ac"),
        )
        if against_missiles := armour_class.against_missiles(self.book, ac, shield):
            self.add(against_missiles)
        self.value("initiative", "Initiative", self.modifier(abilities.initiative), style=SIGNED)
        steps = [
            Part(f"Fighting {number}", rules.fighting.bonus, self.origin("fighting"))
            for number in advancement.bonus_levels(rules, self.values["fighting"].total)
        ]
        bonus = self.value("fighting_bonus", "Fighting bonus", *steps, style=SIGNED)
        self.value("dies_at", "Dies at", *dying.death_threshold(self.book, character))
        racial = Part(
            self.race.name, self.race.to_hit, self.origin("races", self.race.id, "to_hit")
        )
        specialized = {level.specialize for level in self.levels.values() if level.specialize}
        too_big = arms.grip_of(rules, character).too_big
        weapons = sorted(weapons_of(rules, character), key=lambda each: each[1].size in too_big)
        for weapon_id, weapon, own in weapons:
            to_hit = [racial, self.modifier(abilities.ranged if weapon.ranged else abilities.melee)]
            if bonus.total:
                to_hit.append(Part("Fighting bonus", bonus.total, self.origin("fighting", "bonus")))
            if (kind := weapon.type or weapon_id) in specialized:
                origin = self.origin("fighting", "specialization_bonus")
                to_hit.append(
                    Part(f"{kind} specialization", rules.fighting.specialization_bonus, origin)
                )
            to_hit += [*own, *self.technique_bonus("to_hit")]
            self.attack(
                weapon_id,
                weapon.name,
                to_hit,
                weapon.damage,
                [*own, *self.technique_bonus("damage")],
                count=int(weapon.size not in too_big),
                dice_origin=arms.dice_origin(self.book, character, weapon_id),
            )

    def saves(self) -> None:
        saves = self.rules.saves
        self.section("Saves")
        best = Part(f"never better than {saves.best}", saves.best, self.origin("saves", "best"))
        for kind in self.race.saves:
            parts = save_parts(self.book, self.race, kind, len(self.levels))
            for wits in self.modifier_if_any(saves.abilities.get(kind)):
                parts.append(
                    Part(wits.label, -wits.amount, self.origin("saves", "abilities", kind))
                )
            self.value(f"save_{kind}", title(kind), *parts, least=best)
            self.checks[f"save_{kind}"] = f"{title(kind)} save"

    def skills(self) -> None:
        specialism, level = self.rules.specialism, self.values["specialism"].total
        laden = self.movement()
        self.section("Skills")
        earned = Part(
            f"{specialism.points} for each of Specialism {level}",
            specialism.points * level,
            self.origin("specialism", "points"),
        )
        self.value("skill_points", "Points earned", earned)
        start = Part("everyone", specialism.start, self.origin("specialism", "start"))
        top = Part(f"at most {specialism.die}", specialism.die, self.origin("specialism", "die"))
        floor = None
        if specialism.least is not None:
            origin = self.origin("specialism", "least")
            floor = Part(f"at least {specialism.least}", specialism.least, origin)
        for skill in specialism.skills:
            points = self.character.skills.get(skill, 0)
            spent = [*self.inborn_skill(skill), *unless_zero(Part("skill points", points, "sheet"))]
            if skill in laden:
                # What lies past the top is no cushion against the load.
                over = specialism.start + sum(part.amount for part in spent) - specialism.die
                spent += [*unless_zero(Part(top.label, -max(0, over), top.origin)), laden[skill]]
            multiplies = self.rules.sneak is not None and self.rules.sneak.skill == skill
            self.value(
                snake(skill),
                title(skill),
                start,
                *spent,
                style="x{}" if multiplies else f"{{}}-in-{specialism.die}",
                note="damage against the unaware" * multiplies,
                least=floor,
                most=top,
                base=None if multiplies else start,
            )
            self.checks[snake(skill)] = title(skill)

    def inborn_skill(self, skill: str) -> list[Part]:
        born = advancement.racial_skill(self.rules, self.race, skill, len(self.levels))
        racial = Part(self.race.name, born, self.origin("races", self.race.id, "skills", skill))
        origin = self.origin("specialism", "abilities", skill)
        gifts = self.modifier_if_any(self.rules.specialism.abilities.get(skill))
        return [*unless_zero(racial), *(Part(each.label, each.amount, origin) for each in gifts)]

    def movement(self) -> dict[str, Part]:
        """Returns what the load takes from each skill."""
        if not (rules := self.rules.load):
            return {}
        stamina = self.modifier_if_any(rules.miles_ability)
        penalty = load.write_movement(self, rules, self.character, stamina)
        return {skill: part for part in penalty for skill in rules.skills}

    def hardships(self) -> None:
        character, privation = self.character, self.rules.privation
        self.section("Going without")
        need = sunlight.need_of(self.rules, character)
        if need and character.sunless_days:
            note = f"Each {need.days} days wither, and {need.kills_after} kill."
            origin = self.origin("races", self.race.id, "sunlight", "days")
            self.fact("sunless_days", "Sun", counted(character.sunless_days, "day"), origin, note)
        if privation and character.days_hungry:
            self.fact("days_hungry", "Food", counted(character.days_hungry, "day"))
        if privation and character.days_thirsty:
            failed = f"failed {character.thirst_failures}/{privation.thirst_kills_at}"
            self.fact(
                "days_thirsty", "Water", f"{counted(character.days_thirsty, 'day')}, {failed}"
            )

    def spells(self) -> list[str]:
        magic, character = self.rules.magic, self.character
        self.section("Spells")
        score = self.values[magic.prepared_by].total
        label = f"{magic.prepared_by.upper()} {score} / {magic.prepared_divisor}, rounded down"
        share = Part(
            label, score // magic.prepared_divisor, self.origin("magic", "prepared_divisor")
        )
        self.value("prepared_max", "May prepare", share)
        if character.spells or self.values["magic"].total:
            book, room = book_of(self.rules, character)
            self.fact(
                "book", "Book", f"{book} {len(character.spells)}/{room}", self.origin("books", book)
            )
        self.spell_rows(prepared=False)
        self.section("Prepared")
        return self.spell_rows(prepared=True)

    def spell_rows(self, *, prepared: bool) -> list[str]:
        """Returns each with its cost, for the brief."""
        told = []
        for key, known in self.character.spells.items():
            if known.prepared != prepared:
                continue
            spell = spell_of(self.rules, self.character, key)
            cost = cost_of(self.rules, spell)
            priced = ("magic", "cost_per_level") if spell.cost is None else ("spells", key, "cost")
            note = f"level {spell.level}: {gist(spell)}"
            self.fact(f"spell_{snake(key)}", spell.name, f"{cost} MP", self.origin(*priced), note)
            told.append(f"{spell.name} ({cost})")
        return told

    def choices_owed(self) -> None:
        self.pending += [f"a track for level {n}" for n in advancement.open_tracks(self.character)]
        owed = advancement.open_choices(self.rules, self.character)
        self.pending += ["a technique or weapon specialization"] * len(owed)
        if (points := advancement.unspent_points(self.rules, self.character)) > 0:
            self.pending.append(counted(points, "skill point"))
        self.pending += mutations.owed(self.rules, self.character)
