"""Attacks and their damage, whether they are written together or under two labels."""

import re
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.readers.statblocks.markup import split_outside_brackets
from gmscreen.readers.statblocks.record import Attack
from gmscreen.readers.statblocks.values import Doubt, first_dice, says_nothing

_I = re.IGNORECASE | re.ASCII
_PER = r"/ ?(?:round|rnd|rd|turn|day|hd|level)\b"
_BETWEEN_ATTACKS = re.compile(
    rf"[,;](?! ?\()|(?!{_PER})/|(?<!\b\d )(?<!\b\d\d )\bor\b|\bor\b(?! \d)|\band\b|&"
    r"|(?<=\)) ?\+(?= ?\d+ ?[×x ] ?[a-z])",
    _I,
)
_BETWEEN_DAMAGES = re.compile(rf"[,;]|(?!{_PER})/|\bor\b(?! (?:by |as )?weapon)", _I)
_COUNT = re.compile(
    r"(?:([a-z ]{1,20}): )?(\d{1,3})(?: ?(to|or|-) ?\d{1,3})?(?: ?×| ?x(?![a-z])|(?= |$)) ?", _I
)
_TIMES = re.compile(r" [×x] ?(\d\d?)\b")
_TO_HIT = re.compile(r"(?:^| )(?:at )?([-+]\d\d?)(?![\dd])(?: to hit)?", _I)
_BY_WEAPON = re.compile(
    r"(?:\bor )?(?:\b(?:by|as|per) )?\bweapon(?: type)?(?: ?([-+]) ?(\d\d?)\b(?!d))?", _I
)
_SAYS_BY_WEAPON = re.compile(r"(?:^|\b(?:or|by|as|per) )weapon", _I)
_FIXED = re.compile(
    r"(\d{1,3})(?: ?(?:hp|hit points?|points?|pts?)\b(?: of)?|(?= ?(?:$|[+(,/])| [a-z]))", _I
)
_NOT_DAMAGE = re.compile(r"\d+ (?:levels?|rounds?|turns?|in|ft|feet|per day)\b|\d+ ?/ ?day", _I)
_FILLER = re.compile(r"\b(?:attacks?|doing|dealing|for|damage|dmg|each|all|points? of)\b", _I)
_EDGES = re.compile(r"^(?:[ +,.:*&]|(?:plus|and|or|with)\b)+|(?:[ +,.:*&]|\b(?:and|or))+$|\(\)", _I)
_RANGE = re.compile(r"\((?:close|near|far|double near|[/ ])+\)", _I)
_FOR_ALL = re.compile(r"(?:all\b|\+|plus\b)", _I)
_NO_BLOW = re.compile(r"spell|gaze|breath|special|magic|see below", _I)
_BODY_PART = re.compile("(?:bite|claw|sting|tail|horn|fist|beak|hoof|tusk|talon|kick|butt|gore)s?")
_POINTER = re.compile(r"\bspecial\b,? ?|\(?(?:and )?see (?:below|text|above)\)?", _I)
_SECOND_ROLL = re.compile(r" ?\+ ?(\d{0,2}d[1-9]\d?)(?=$|,)", _I)
_TOTAL_FIRST = re.compile(r"(\d\d?)(?: or \d\d?)? \(((?:[a-z ,/]|\d+ )+)\)", _I)
UNNAMED = "attack"


class _Damage(Struct, frozen=True):
    dice: str
    words: str
    by_weapon: bool = False
    weapon_bonus: int = 0


def _trimmed(text: str) -> str:
    return _EDGES.sub("", " ".join(text.split())).strip()


def _is_a_riders_roll(text: str, start: int, end: int) -> bool:
    """`paralysis 2d4 turns` and `poison (2d6)` roll for something other than the blow."""
    lasts = re.match(r" ?(?:rounds?|turns?|hours?|days?|levels?)\b", text[end:])
    return bool(lasts or re.search(r"\(|\b(?:for|in)\b", text[:start]))


def _damage(text: str) -> _Damage:
    by_weapon, bonus, dice = False, 0, ""
    if _SAYS_BY_WEAPON.search(text) and (weapon := _BY_WEAPON.search(text)):
        by_weapon, bonus = True, int(weapon[1] + weapon[2]) if weapon[1] else 0
        text = (text[: weapon.start()] + text[weapon.end() :]).strip()
    found = first_dice(text)
    if (
        (fixed := _FIXED.match(text))
        and not (found and found[1] == 0)
        and not _NOT_DAMAGE.match(text)
    ):
        dice, text = fixed[1], text[fixed.end() :]
    elif found and not _is_a_riders_roll(text, found[1], found[2]):
        dice, after = found[0], text[found[2] :]
        if second := _SECOND_ROLL.match(after):
            # `d6+d6`, without counts, is two weapons of which the better roll is kept.
            pair = text[found[1] : found[2]] == second[1]
            better = pair and second[1].startswith("d")
            dice = f"2{second[1]}kh1" if better else f"{dice}+{second[1]}"
            after = after[second.end() :]
        text = f"{text[: found[1]]} {after}"
    text = re.sub(r"^(?: *(?:hp|damage|dmg|each)\b)+", "", text)
    return _Damage(dice, _trimmed(re.sub(r"/ ?(?=[a-z])", " per ", text)), by_weapon, bonus)


def _joined(*riders: str) -> str:
    """One rider of several, without any that another already says."""
    telling = [said for rider in riders if (said := _trimmed(_POINTER.sub("", rider)))]
    kept = dict.fromkeys(telling or [rider for rider in riders if rider][:1])
    return " + ".join(r for r in kept if not any(r != other and r in other for other in kept))


def _with(attack: Attack, damage: _Damage, rider: str) -> Attack:
    return replace(
        attack,
        damage=damage.dice,
        rider=_joined(rider, attack.rider),
        by_weapon=damage.by_weapon,
        weapon_bonus=damage.weapon_bonus,
    )


def _one(text: str, doubt: Doubt) -> Attack:
    """`2 × claw +1 (1d4 + poison)`, `1 bite + hug`, or `1 bite attack doing 1d6 damage`."""
    count, part, to_hit = 1, "", None
    if match := _COUNT.match(text):
        count, part, text = int(match[2]), match[1] or "", text[match.end() :]
        if match[3]:
            doubt(f"the lowest count is used, {count}")
    text = _RANGE.sub("", text)
    name, bracket, inside = text.partition("(")
    if bracket:
        inside, _, after = inside.rpartition(")") if ")" in inside else (inside, "", "")
        inside = re.sub(r"\) ?\(", ", ", inside)
        if bonus := re.match(r"([-+]\d\d?)(?: to hit)?(?:[,;] ?|$)", inside):
            to_hit, inside = int(bonus[1]), inside[bonus.end() :]
        inside = f"{inside} {after}".strip()
    if (dice := first_dice(name)) and "+" not in _TO_HIT.sub("", name[: dice[1]]):
        before, rest = name[: dice[1]], name[dice[2] :]
        if not _trimmed(before):
            before, plus, rest = rest.partition("+")
            rest = plus + rest
        name, inside = before, f"{name[dice[1] : dice[2]]} {rest} {inside}".strip()
    if bonus := _TO_HIT.search(name):
        to_hit, name = int(bonus[1]), name[: bonus.start()] + name[bonus.end() :]
    if times := _TIMES.search(name):
        count, name = int(times[1]), name[: times.start()]
    name, _, rider = name.partition("+")
    name = _trimmed(f"{part} {_FILLER.sub('', name)}") or UNNAMED
    damage = _damage(inside or ("by weapon" if "by weapon" in name.lower() else ""))
    name = re.sub(r"(?i)^by weapon$", "weapon", re.sub(r"(?i) or by weapon", "", name))
    attack = Attack(name, count, rider=_trimmed(rider), to_hit=to_hit)
    return _with(attack, damage, damage.words)


def _pieces(text: str) -> list[tuple[str, str]]:
    pieces: list[tuple[str, str]] = []
    for before, piece in split_outside_brackets(text, _BETWEEN_ATTACKS):
        last = pieces[-1][1] if pieces else ""
        # `1 × talons or beak (1d2)` is one attack.
        shared = "(" in piece and not piece[0].isdigit() and re.fullmatch(r"\d+ ?[×x] [^(]+", last)
        two_names = before == "/" and re.match(r"1 [^(]+$", last) and " or 1 " in text
        if (before in ("or", "and") and shared) or (two_names and piece[0].isalpha()):
            pieces[-1] = pieces[-1][0], f"{last} {before.replace('/', 'or')} {piece}"
        elif last and (
            re.match(r"(?i)(?:each|all|see|plus)\b|\+ ", piece)
            or (before == "and" and piece.isalpha() and re.search(r"d\d+(?: damage)?$", last))
        ):
            pieces[-1] = pieces[-1][0], f"{last} + {_trimmed(_FILLER.sub('', piece))}"
        else:
            pieces.append((before, piece))
    return pieces


def _listed(text: str, doubt: Doubt) -> list[Attack]:
    attacks: list[Attack] = []
    choice = last_choice = 0
    for before, piece in _pieces(text):
        if "or" in before:
            choice = last_choice = last_choice + 1
        elif choice and sum(attack.choice == 0 for attack in attacks) > 1:
            choice = 0  # `2 claws, 1 bite or breath, 1 tail`: the tail goes with the claws
        grouped = piece[0] + piece[-1] == "[]" or re.fullmatch(r"\(\d+ ?[×x ].*\)", piece)
        parts = [part for _, part in _pieces(piece[1:-1])] if grouped else [piece]
        attacks += [replace(_one(part.strip("[]"), doubt), choice=choice) for part in parts]
    return [attack for attack in attacks if attack.count]


def _stem(word: str) -> str:
    return word.lower().replace("hooves", "hoof").removesuffix("s").removesuffix("e")


def _stems(text: str) -> set[str]:
    return {_stem(word) for word in re.findall(r"[^\W\d]{3,}", text)}


def _given(attack: Attack, damage: _Damage) -> Attack:
    """The attack with this damage, whose words are a rider but for those that name the attack."""
    if attack.name == UNNAMED and _BODY_PART.fullmatch(damage.words):
        attack = replace(attack, name=damage.words)
    own = _stems(attack.name) | {"all", "each"}
    words = re.sub(r"\([^()]*\)", lambda m: "" if _stems(m[0]) & own else m[0], damage.words)
    rider = _trimmed(" ".join(word for word in words.split() if _stem(word) not in own))
    if re.fullmatch(r"\([^()]*\)", rider):
        rider = rider[1:-1]
    return _with(attack, damage, "" if rider == "per" else rider)


def _by_position(attacks: list[Attack], damages: list[_Damage]) -> list[Attack]:
    """`2 claws/1 bite` with `1d4/1d4/1d8` has a damage for each blow."""
    given = []
    for attack in attacks:
        taken = attack.count if len(damages) >= attack.count else 1
        own, damages = damages[:taken], damages[taken:]
        for damage, same in groupby(own):
            count = len(list(same)) if taken > 1 else attack.count
            given.append(_given(replace(attack, count=count), damage))
        if not own:
            given.append(attack)
    return given


def _named_in(attacks: list[Attack], damage: _Damage, taken: set[int]) -> list[int]:
    """The attacks that these words name best: `bite (lion or dragon)` names two."""
    said = _stems(damage.words)
    fit = {
        place: len(_stems(attack.name) & said)
        for place, attack in enumerate(attacks)
        if place not in taken
    }
    best = max(fit.values(), default=0)
    return [place for place, shared in fit.items() if best and shared == best]


def _one_for_each_blow(attacks: list[Attack], damages: list[_Damage]) -> bool:
    blows = sum(attack.count for attack in attacks)
    opening = damages[: attacks[0].count]
    repeats = len(opening) > 1 and opening[0].dice != "" and opening[0].dice == opening[1].dice
    if repeats and not opening[0].words and 2 < len(damages) <= blows:
        return True
    bare = attacks[0].name == UNNAMED or not any(damage.words for damage in damages[:-1])
    first_blows = sum(attack.count for attack in attacks if not attack.choice)
    return len(attacks) < len(damages) in (blows, first_blows) and (repeats or bare)


def _paired(attacks: list[Attack], text: str, doubt: Doubt) -> list[Attack]:
    pieces = [piece for _, piece in split_outside_brackets(text, _BETWEEN_DAMAGES)]
    for_all = [piece for piece in pieces[1:] if _FOR_ALL.match(piece)]
    damages = [_damage(piece) for piece in pieces if piece not in for_all]
    if _one_for_each_blow(attacks, damages):
        attacks = _by_position(attacks, damages)
    else:
        attacks = _by_name(attacks, damages, doubt)
    shared = [_trimmed(_FILLER.sub("", piece)) for piece in for_all]
    return [replace(attack, rider=_joined(attack.rider, *shared)) for attack in attacks]


def _by_name(attacks: list[Attack], damages: list[_Damage], doubt: Doubt) -> list[Attack]:
    """Damage goes to the attack that it names, and what names none goes to the rest in order."""
    riders = [_stems(attack.rider) for attack in attacks]
    attacks, unnamed = list(attacks), []
    taken: set[int] = set()
    for damage in damages:
        named = _named_in(attacks, damage, taken)
        if named and not damage.dice and _stems(damage.words) <= _stems(attacks[named[0]].name):
            continue  # only the attack's name again
        for place in named:
            attacks[place] = _given(attacks[place], damage)
        taken.update(named)
        if not named:
            unnamed.append(damage)
    rest = [place for place in range(len(attacks)) if place not in taken]
    if len(damages) == 1 and unnamed:
        rest = [p for p in rest if not _NO_BLOW.search(attacks[p].name)] or rest[:1]
        unnamed *= len(rest)
    for damage in unnamed:
        said = f"{damage.dice} {damage.words}".strip()
        riding = [place for place, rider in enumerate(riders) if rider & _stems(damage.words)]
        if rest and not (riding and riding[0] not in rest):
            place = rest.pop(0)
            attacks[place] = _given(attacks[place], damage)
        elif damage.by_weapon and not said:
            attacks[-1] = replace(attacks[-1], by_weapon=True, weapon_bonus=damage.weapon_bonus)
        elif riding or not damage.dice:
            place = riding[0] if riding else -1
            if not _stems(said) <= _stems(attacks[place].name):
                attacks[place] = replace(attacks[place], rider=_joined(attacks[place].rider, said))
        elif attacks[-1].by_weapon and not attacks[-1].damage:
            attacks[-1] = replace(attacks[-1], damage=damage.dice)
        else:
            doubt(f"the damage {said} belongs to no attack, and is left out")
    return attacks


def attacks_of(text: str, damage: str, doubt: Doubt) -> tuple[Attack, ...]:
    """`damage` is what stands under a label of its own, if anything does."""
    nothing = says_nothing(text) and text.lower() != "special"
    if total := _TOTAL_FIRST.fullmatch(text):  # `3 (2 claws, bite)`
        text = (
            f"{total[1]} {total[2]}"
            if total[2].replace(" ", "").isalpha() and " or " not in total[2]
            else total[2]
        )
    attacks = [] if nothing else _listed(re.sub(r"(?i)^att?k?s?:? (?=\d)", "", text), doubt)
    if damage and not (says_nothing(damage) and not attacks) and damage.strip("-0"):
        attacks = _paired(attacks or [Attack(UNNAMED)], damage, doubt)
    return tuple(sorted(attacks, key=lambda attack: attack.choice))
