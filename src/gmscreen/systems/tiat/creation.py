"""The verbs that make a character and raise one: create, level-up and choose."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play import coin
from gmscreen.play.choices import WhoOfParty, fixed, member
from gmscreen.play.game_verbs import LevelUp
from gmscreen.play.gear import starting_gear
from gmscreen.play.on_paper import CreateOrEnter, is_on_paper
from gmscreen.play.scores import level_after, read_level, read_scores
from gmscreen.play.sentences import Name
from gmscreen.play.verb import CHARACTER, PARTY, Action, Choice, Draft, Key, Opt
from gmscreen.play.who import find_character
from gmscreen.systems.tiat import advancement, mutations, paper
from gmscreen.systems.tiat.dying import first_hp
from gmscreen.systems.tiat.races import folk
from gmscreen.systems.tiat.rules import TRACKS, Level, TiatCharacter, TiatScene
from gmscreen.words import counted, listing, matches, pick, snake, split_list, title


def _races(scene: TiatScene, draft: Draft) -> list[Choice]:
    races = (folk(scene.rules, race) for race in scene.rules.races)
    return [Choice(race.id, f"HP {race.hit_die}, MP {race.mp_gain(1)}") for race in races]


def _techniques(scene: TiatScene, draft: Draft) -> list[Choice]:
    return [Choice(technique) for technique in scene.rules.techniques]


def _weapon_types(scene: TiatScene, draft: Draft) -> list[Choice]:
    types = (weapon.type or key for key, weapon in scene.rules.weapons.items())
    return [Choice(kind) for kind in sorted(set(types))]


def _skills(scene: TiatScene, draft: Draft) -> list[Choice]:
    return [Choice(skill) for skill in scene.rules.specialism.skills]


def _as_drafted(scene: TiatScene, draft: Draft) -> TiatCharacter:
    """The character with the form's track taken, to see what that leaves to choose."""
    if "who" not in draft:
        level = read_level(draft["level"]) if draft.get("level", "").strip() else None
        typed_tracks = paper.read_tracks(draft.get("track", ""), level)
        tracks = typed_tracks or paper.read_tracks(scene.rules.creation.track, 1)
        return TiatCharacter(name="", levels=dict(enumerate(map(Level, tracks), 1)))
    typed = matches(draft.get("track", ""), TRACKS)
    character = scene.characters[member(scene, draft)]
    levels = dict(character.levels)
    for track in TRACKS:
        if typed == [track]:
            levels[max(levels, default=0) + 1] = Level(track)
    return replace(character, levels=levels)


def _owes_feat(scene: TiatScene, draft: Draft) -> bool:
    return bool(advancement.open_choices(scene.rules, _as_drafted(scene, draft)))


def _owes_skills(scene: TiatScene, draft: Draft) -> bool:
    return advancement.unspent_points(scene.rules, _as_drafted(scene, draft)) > 0


def _owes_track(scene: TiatScene, draft: Draft) -> bool:
    return bool(advancement.open_tracks(scene.characters[member(scene, draft)]))


def _is_offered_mutations(scene: TiatScene, draft: Draft) -> bool:
    if "who" in draft:
        return bool(mutations.owed(scene.rules, scene.characters[member(scene, draft)]))
    races = matches(draft.get("race") or scene.rules.creation.race, scene.rules.races)
    return bool(mutations.offers(scene.rules)) and any(scene.rules.races[r].mutates for r in races)


TrackOption = Annotated[str | None, Opt("Fighting, magic or specialism.", "TRACK", fixed(*TRACKS))]
Technique = Annotated[
    str | None, Opt("A fighting technique, listed or your own.", "T", _techniques, when=_owes_feat)
]
Specialize = Annotated[
    str | None,
    Opt("Or a weapon type to specialize in.", "WEAPON_TYPE", _weapon_types, when=_owes_feat),
]
Skills = Annotated[
    str | None,
    Opt("A skill for each point: climb,stealth.", "SKILLS", _skills, many=True, when=_owes_skills),
]
Offer = Annotated[
    str | None,
    Opt(
        "If no roll brought one: none, one (helpful) or three (one harmful).",
        "OFFER",
        mutations.offer_choices,
        when=_is_offered_mutations,
    ),
]


class TiatCreate(CreateOrEnter, frozen=True, kw_only=True):
    race: Annotated[str | None, Opt("The race.", "R", _races)] = None
    scores: Annotated[
        str | None, Opt("As wis=16,con=10, or six in order. The rest are rolled.", many=True)
    ] = None
    track: Annotated[
        str | None,
        Opt(
            "Fighting, magic or specialism; for a mix, fighting=2,magic=1.",
            "TRACK",
            fixed(*TRACKS),
            many=True,
        ),
    ] = None
    technique: Technique = None
    specialize: Specialize = None
    skills: Skills = None
    mutations: Offer = None
    max_mp: Annotated[int | None, Opt("Their maximum MP.", when=is_on_paper)] = None

    def maximums(self) -> dict[str, int]:
        return {} if self.max_mp is None else {"mp": self.max_mp}

    def adjust(self, scene: TiatScene, who: str) -> None:
        super().adjust(scene, who)
        character = scene.characters[who]
        if self.max_hp and (
            len(character.levels) == 1 or self.max_hp < first_hp(scene.rules, character)
        ):
            scene.edit(who, first_hp=self.max_hp)

    def with_levels(self, scene: TiatScene, character: TiatCharacter) -> TiatCharacter:
        """Several levels may have several techniques and specializations, as comma lists."""
        level = None if self.level is None else self.starting_level
        tracks = paper.read_tracks(self.track or "", level)
        tracks = tracks or paper.read_tracks(scene.rules.creation.track, 1)
        character = paper.at_level(character, level or len(tracks))
        for number, track in enumerate(tracks, 1):
            character = advancement.choose_track(scene, character, track, number)
        several = len(character.levels) > 1
        for technique in split_list(self.technique) if several else [self.technique or ""]:
            character = advancement.choose_feat(scene, character, technique, None)
        for weapon in split_list(self.specialize) if several else [self.specialize or ""]:
            character = advancement.choose_feat(scene, character, None, weapon)
        return advancement.choose_skills(scene, character, self.skills)

    def roll_up(self, scene: TiatScene, name: str) -> TiatCharacter:
        rules, abilities = scene.rules, scene.rules.abilities
        race = folk(rules, pick(self.race or rules.creation.race, rules.races, "race"))
        given = read_scores(self.scores, abilities.names)
        scores, rolled = {}, []
        for ability in abilities.names:
            if ability in given:
                scores[ability] = given[ability]
                if not abilities.least <= given[ability] <= abilities.most:
                    span = f"{abilities.least} to {abilities.most}"
                    scene.forbid(f"{ability.upper()} runs from {span}.", "Give one in range")
                continue
            roll = scene.roll(race.ability_dice).total
            scores[ability] = max(abilities.least, min(roll, abilities.most))
            if race.mutates and roll != scores[ability]:
                rolled.append(mutations.from_roll(rules, ability, roll))
        offered = race.mutates and not (rolled or self.on_paper) and bool(mutations.offers(rules))
        character = TiatCharacter(
            name=name,
            race=race.id,
            scores=scores,
            mutations=rolled,
            mutations_offered=offered,
            coin=rules.creation.coin,
        )
        character = mutations.take(scene, character, self.mutations)
        if self.max_mp is None:
            character = advancement.roll_level(scene, character, 1)
        character = self.with_levels(scene, character)
        kit = rules.creation.kits.get(character.levels[1].track or "", {})
        if not race.traits.rations:
            kit = {**kit, rules.company.ration: 0}
        gear = starting_gear(_kit_for(scene, kit, character.levels[1].specialize))
        return replace(character, first_hp=first_hp(rules, character), gear=gear)

    def welcome(self, scene: TiatScene, who: str) -> None:
        mutations.tell_of(scene, who, scene.characters[who].mutations)


def _kit_for(scene: TiatScene, kit: dict[str, int], specialty: str) -> dict[str, int]:
    """A specialist's weapon, the nearest in price, takes the place of the kit's first.

    A ranged one comes as well as a hand weapon, and not in its place.
    """
    rules = scene.rules
    arms = {key: each for key, each in rules.weapons.items() if (each.type or key) == specialty}
    held = [key for key, count in kit.items() if count and key in rules.weapons]
    if not arms or not held or arms.keys() & held:
        return kit
    usual = rules.weapons[held[0]]
    price = coin.worth(scene, usual.price)
    gaps = {key: abs(coin.worth(scene, each.price) - price) for key, each in arms.items()}
    own = min(arms, key=lambda key: (arms[key].ranged != usual.ranged, gaps[key]))
    if arms[own].ranged != usual.ranged:
        return {**kit, own: 1}
    return {own: 1} | {key: count for key, count in kit.items() if key not in (own, held[0])}


class TiatLevelUp(LevelUp, frozen=True, kw_only=True):
    track: TrackOption = None
    technique: Technique = None
    specialize: Specialize = None
    skills: Skills = None

    def advance(self, scene: TiatScene, who: str) -> str:
        character, before = scene.characters[who], scene.sheet(who)
        number = level_after(len(advancement.levels_of(character)))
        rolled = advancement.roll_level(scene, character, number)
        scene.put(who, character := _choose(scene, rolled, self, self.track, number))
        after = scene.sheet(who)
        gains = [
            f"{maximum.label} {maximum.total - before.pools[pool].total:+}"
            for pool, maximum in after.pools.items()
        ]
        return ", ".join([*_chosen(scene, who, rolled), *gains])


class Choose(Action, frozen=True, kw_only=True):
    """Make the choices that a level left pending."""

    verb = "choose"
    key = Key("C", "choose", (PARTY, CHARACTER), rank=30, form=True)

    who: WhoOfParty
    track: Annotated[
        str | None, Opt("The level's track.", "TRACK", fixed(*TRACKS), when=_owes_track)
    ] = None
    technique: Technique = None
    specialize: Specialize = None
    skills: Skills = None
    mutations: Offer = None

    def apply(self, scene: TiatScene) -> None:
        who = find_character(scene, self.who)
        character, pending = scene.characters[who], scene.sheet(who).pending
        given = (self.track, self.technique, self.specialize, self.mutations)
        if not (any(given) or split_list(self.skills)):
            owed = (
                f"has yet to choose: {'; '.join(pending)}" if pending else "has nothing to choose"
            )
            raise Refusal(f"{character.name} {owed}.")
        waiting = advancement.open_tracks(character)
        if self.track and not waiting:
            raise Refusal(f"Each of {character.name}'s levels has its track. Use `level-up`.")
        with scene.concerning(who):
            level = waiting[0] if waiting else 0
            chosen = _choose(scene, character, self, self.track, level)
            scene.put(who, mutations.take(scene, chosen, self.mutations))
        new = scene.characters[who].mutations[len(character.mutations) :]
        taken = [counted(len(new), "mutation") if new else "no mutation"] * bool(self.mutations)
        words = listing([*_chosen(scene, who, character), *taken])
        scene.tell(Kind.DEVELOPMENT, Name(who), f" chooses {words}.")
        mutations.tell_of(scene, who, new)


_Choices = TiatLevelUp | Choose


def _choose(
    scene: TiatScene, character: TiatCharacter, given: _Choices, track: str | None, level: int
) -> TiatCharacter:
    if track:
        character = advancement.choose_track(scene, character, track, level)
    character = advancement.choose_feat(scene, character, given.technique, given.specialize)
    return advancement.choose_skills(scene, character, given.skills)


def _chosen(scene: TiatScene, who: str, before: TiatCharacter) -> list[str]:
    """The choices made since `before`, in the sheet's words and not as they were typed."""
    character, sheet, earlier = (
        scene.characters[who],
        scene.sheet(who),
        advancement.levels_of(before),
    )
    words = []
    for number, level in character.levels.items():
        if level.track and level.track != earlier[number].track:
            words.append(f"{title(level.track)} {sheet.total(level.track)}")
        if level.technique != earlier[number].technique:
            words.append(advancement.technique_name(scene.rules, level.technique))
        if level.specialize != earlier[number].specialize:
            words.append(f"{level.specialize} specialization")
    raised = (
        skill for skill, points in character.skills.items() if points != before.skills.get(skill)
    )
    return words + [f"{title(skill)} {sheet.values[snake(skill)].text}" for skill in raised]
