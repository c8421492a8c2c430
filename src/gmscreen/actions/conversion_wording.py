"""What a monster's description plainly says. Where it hedges, these find nothing."""

import re
from collections.abc import Callable

from gmscreen.model.abilities import LEVEL, Ability, AbilityEffect
from gmscreen.model.record import Amount
from gmscreen.words.english import number_words

# Turns the source's dice of damage into the game's.
Scaler = Callable[[str], Amount | None]

POISON, PARALYSIS, STONE, DRAIN, BREATH = "poison", "paralysis", "petrification", "drain", "breath"
# A petrifying breath is first of all a breath.
POWERS = {
    BREATH: r"\bbreath(?! (?:under)?water)(?:e?s)?\b",
    DRAIN: r"\b(?:energy|level|life)[- ]drain|\bdrains? (?:\w+ ){0,3}levels?\b",
    STONE: r"\bpetrif|\bto stone\b",
    PARALYSIS: r"\bparaly[sz]",
    POISON: r"\bpoison|\bvenom",
}
OWN_HIT_POINTS = r"equal to [^.]{0,40}current (?:hit points|hp)"
_TYPES = {
    "fire": r"fire|fiery|flames?|flaming",
    "cold": r"cold|frost",
    "lightning": r"lightning|electric(?:al|ity)",
    "acid": r"acid",
    "poison": r"poisons?",
}
_EFFECTS = {"asleep": "sleep", "charmed": "charm", "paralysed": r"paralysis", "held": "hold"}
_NUMBERS = {"once": 1, "twice": 2, "double": 2, **number_words(4)}
_NUMBER = rf"\d{{1,2}}|{'|'.join(_NUMBERS)}"
_DICE = r"\d{1,2}d\d{1,3}(?:[-+]\d{1,2})?"
_SAVE = r"\bsav(?:e|es|ing throws?)\b"
_AGAINST = r"(?:versus|vs\.?|against) (?:dragon )?"
_SAVES = {
    "poison": "poison|death",
    "paralyze": "paraly|petri|(?:turn to )?stone",
    "breath": "breath",
    "device": "(?:magic )?wand",
    "magic": "spell|magic",
}
_HEDGE = r"\b(?:except|unless|if|when|while|only|may|might|chance|not|no|own|some|most|other)\b"


def has(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.I))


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])(?<!\bvs\.)(?<!e\.g\.)(?<!i\.e\.) ", text)


def without_markup(text: str) -> str:
    text = re.sub(r"\[([^][]{1,200})\]\([^()]{0,300}\)", r"\1", text)
    return " ".join(re.sub(r"[*_\\]|<[^<>]{1,200}>", "", text).split())


def power_in(text: str) -> str:
    return next((power for power, pattern in POWERS.items() if has(pattern, text)), "")


def types_in(text: str) -> list[str]:
    return [kind for kind, pattern in _TYPES.items() if has(rf"\b(?:{pattern})\b", text)]


def type_named(text: str) -> str:
    """The type of damage that is all of the text, as in `1d6 fire`."""
    whole = (kind for kind, each in _TYPES.items() if has(rf"^(?:{each})(?: damage)?$", text))
    return next((kind for kind in whole if kind != POISON), "")


def _number(pattern: str, text: str) -> int | None:
    found = re.search(pattern.replace("#", f"({_NUMBER})"), text, re.I)
    return (_NUMBERS.get(found[1].lower()) or int(found[1])) if found else None


def _save_in(text: str, usual: str = "") -> str:
    named = (save for save, each in _SAVES.items() if has(rf"{_SAVE} {_AGAINST}(?:{each})", text))
    return next(named, usual)


def _damage_in(text: str, scale: Scaler) -> Amount | None:
    """Only where the text has one such roll, and it comes once."""
    unit = r"(?:(?:hit )?points of |hp )?(?:\w+ )?damage"
    rolls = set(re.findall(rf"\b({_DICE}) ?{unit}", text, re.I))
    recurs = has(r"damage (?:per|each|every|a) (?:round|turn|hour|day)", text)
    return scale(rolls.pop().lower()) if len(rolls) == 1 and not recurs else None


def _kills(text: str) -> bool:
    delayed = has(r"\b(?:in|within|after) (?:\w+ ){1,2}(?:round|turn|minute|hour|day)", text)
    denied = has(r"\b(?:not|never|rather than|instead of)\b[^.]{0,20}\bsave", text)
    return not (delayed or denied) and has(
        r"\bor (?:die|be (?:killed|slain))\b|\bcauses? death\b", text
    )


def ability_for(power: str, text: str, scale: Scaler, dice: str = "") -> Ability:
    """What the rules can play of a power. `dice` is damage that its attack line gives it."""
    if has(
        rf"{_SAVE}[^.]{{0,60}}(?:(?<![\w)])[-+–−]\d|bonus|penalty)|[-+–]\d (?:bonus )?to sav", text
    ):
        return Ability()  # An ability's save takes no modifier.
    if power == POISON:
        damage = _damage_in(text, scale)
        return Ability(
            save=_save_in(text, POISON),
            type=POISON,
            kills=_kills(text) and damage is None,
            damage=None if _kills(text) else damage,
            half=damage is not None and has(r"\bhalf\b", text),
        )
    if power == PARALYSIS:
        lasts = re.search(rf"\bfor ({_DICE}|[1-9]\d?) (round|turn|minute|hour|day)", text, re.I)
        length = f"{lasts[1]} {lasts[2]}s".lower() if lasts else None
        effect = AbilityEffect("paralysed", length, helpless=True)
        return Ability(save=_save_in(text, "paralyze"), effect=effect)
    if power == STONE:
        effect = AbilityEffect("petrified", helpless=True)
        return Ability(save=_save_in(text, "paralyze"), effect=effect)
    if power == DRAIN:
        levels = _number(r"\b#(?: \w+){0,2} (?:levels?\b|drain)", text) or 1
        return Ability(save=_save_in(text), drain={LEVEL: levels})
    return _breath(text, scale, dice) if power == BREATH else Ability()


def _breath(text: str, scale: Scaler, dice: str) -> Ability:
    uses = _number(r"\b#(?: times)? (?:per|a|each) day", text)
    if has(POWERS[STONE], text):
        effect = AbilityEffect("petrified", helpless=True)
        return Ability(save=_save_in(text, BREATH), effect=effect, uses=uses)
    types, stated = types_in(text), _damage_in(text, scale)
    damage = scale(dice) if dice else stated
    is_hp = damage is None and has(OWN_HIT_POINTS, text)
    wounds = damage is not None or is_hp
    return Ability(
        save=_save_in(text, BREATH),
        damage=damage,
        damage_is_hp=is_hp,
        half=wounds,
        kills=not wounds and _kills(text),
        type=types[0] if len(types) == 1 else "",
        uses=uses,
    )


def regeneration(text: str) -> tuple[int, list[str]]:
    """Points a round, and the types of damage that stop it."""
    points = r"(?:hp|hit points?|points?)(?: of damage)?"
    gain = (
        rf"\b(?:regenerat|regain|heal|recover|gain)\w* # ?{points} ?(?:per|each|a|every|/) ?round"
    )
    if not has("regenerat", text) or not (amount := _number(gain, text)):
        return 0, []
    stops = r"\b(?:cannot|can.t|not|except|unless|stop\w*|prevent\w*)\b"
    about = [each for each in sentences(text) if has("regenerat", each) and has(stops, each)]
    return amount, types_in(" ".join(about))


def harmed_only_by(text: str) -> list[str]:
    harmed = r"(?:harmed|hit|hurt|damaged|struck|injured|wounded)"
    only = rf"\b(?:only (?:be )?{harmed}|{harmed} only) (?:by|with) ([^.;(]{{1,100}})"
    if found := re.search(only, text, re.I):
        means = [each for each in ("magic", "silver") if has(each, found[1])]
        return [*means, *types_in(found[1])] if means else []
    plain = r"(?:non-?magical|normal|mundane|ordinary) (?:weapons|attacks|damage)"
    for each in sentences(text):
        if has(rf"(?:immune to|unharmed by) {plain}", each):
            return ["magic", *["silver"] * has("silver", each)]
    return []


def immunities(text: str, name: str) -> list[str]:
    """Only the monster's own: "elves are immune to this" is not one."""
    stems = [re.escape(word[:4]) for word in re.findall(r"\w{3,}", name)]
    itself = "|".join([r"(?:^|: )$", r"\b(?:they|it|these|creatures?|monsters?)\b", *stems])
    found: list[str] = []
    for each in sentences(text):
        said = re.search(r"\b(?:immune to|unharmed by|unaffected by) ([^;]*)", each, re.I)
        if (
            said
            and has(itself, each[: said.start()])
            and not has(_HEDGE + r"|non-?magical|normal|mundane|half", each)
        ):
            found += types_in(said[1])
            found += [key for key, word in _EFFECTS.items() if has(rf"\b{word}\b", said[1])]
    return list(dict.fromkeys(found))
