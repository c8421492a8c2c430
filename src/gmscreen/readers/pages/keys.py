"""What the key of a room looks like, and the words that tell rooms from other sections."""

import re

from msgspec import Struct

from gmscreen.words import MAX_NAME, clip, plain

AREA_WORD = r"(?:area|room|hex|location|cave|chamber|site|zone|cell)"
KEY = (
    r"(?:\d{4}|[-−]?\d{1,3}(?:\.\d{1,3}|[-–]\d{1,3})?[A-Za-z]?"
    r"|[A-Za-z]{1,2}\d{1,3}(?:[-.]\d{1,3})?[a-z]?"
    r"|[A-Z]{1,2}[-.]\d{1,3}[a-z]?)(?![\w'’%/]|[.,:-]\d)"
)
_KEYED = re.compile(
    rf"(?P<word>(?i:{AREA_WORD})s? ?#? ?|#|(?i:no)\. ?)?(?P<open>[(\[])?"
    rf"(?P<key>{KEY}(?: ?(?:&|and) ?\d{{1,3}}(?=[.:]))?)"
    r"(?P<mark> ?[.:)\]]+(?: [-–—])?| ?[–—|]| -+|-(?= ))? *(?P<rest>.*)"
)
_NOT_A_KEY = re.compile(r"\d+[dDx]|[dD](?:[468]|1[02]|20|66|100)|(?i:lv|hd|ac|hp|xp|dc|p|pg|v)\d.*")
_LEVEL = re.compile(
    r"(?:(?:dungeon|sub-?) ?)?(?:level|floor|deck|tier|part|chapter) (-?\d{1,2}[a-z]?|[ivx]{1,4}"
    r"|one|two|three|four|five|six)\b|(?:the )?(\w{2,12}) (?:level|floor|deck)(?: ?[-:–—(]|$)",
    re.I,
)
_LETTERED = re.compile(rf"(?:(?i:{AREA_WORD}|lair) )?([A-Z])(?:[.:)]| [-–—]) +(\S.*)")
_ORDINALS = {
    word: str(number)
    for words in ("one two three four five six", "first second third fourth fifth sixth")
    for number, word in enumerate(words.split(), 1)
}

ROOM_WORDS = (
    r"entrance|entry|entryway|exit|area|room|chamber|hall|hallway|corridor|passage|tunnel|stairs"
    r"|stairway|cave|cavern|cellar|courtyard|gate|gatehouse|vault|crypt|tomb|shrine|chapel|kitchen"
    r"|library|barracks|jail|cell|pit|well|bridge|landing|foyer|antechamber|attic|roof|alcove|lair"
)
_AREA_NAME = re.compile(rf"(?:[\w'’-]+ ){{0,2}}(?:{ROOM_WORDS})(?: ?[:(–—].*| - .*)?", re.I)
_ABOUT_AREAS = re.compile(r"\b(?:about|each|every|this|general|running|using|of|in)\b", re.I)
KEY_HEADING = re.compile(
    r"(?:the )?(?:(?:dungeon|map|room|area|hex|encounter|keyed|numbered) )?"
    r"(?:keys?|rooms|areas|locations|hexes|(?:room|area) descriptions)",
    re.I,
)
# Sections whose numbered entries are not places.
LIST_HEADING = re.compile(
    r"\b(?:\d*d(?:\d+|%)(?![\w.:])|(?:rumou?rs?|wandering|random|hooks?|contents|tables?|events|clues"
    r"|encounters|names|steps|rules|timeline|goals|objectives|questions|notes|credits|loot|spells"
    r"|secrets|tips|to-?do|sessions?|recap|omens|changelog|licen[cs]e|npcs|factions|items)\b)",
    re.I,
)
BOOK_PART = re.compile(
    r"(?:the )?(?:introduction|background|overview|summary|synopsis|credits|conclusion|aftermath"
    r"|epilogue|appendix\b.*|(?:adventure |plot )?hooks|rumou?rs|(?:table of )?contents|bestiary"
    r"|new (?:monsters|magic items)|wandering monsters?|random encounters|getting started)",
    re.I,
)


class Keyed(Struct, frozen=True):
    """It is `marked` by a stop or a word such as `Area`, which `3 Wolves` is not."""

    label: str
    rest: str
    marked: bool
    worded: bool


def keyed(words: str) -> Keyed | None:
    if not (found := _KEYED.match(words)):
        return None
    key, worded = found["key"], bool(found["word"])
    # D6 is a room only where a stop follows it, as it does after D5.
    if not worded and _NOT_A_KEY.fullmatch(key) and not (key[0] == "D" and found["mark"]):
        return None
    label = re.sub(r" ?(?:&|and|–) ?", "-", key).replace("−", "-")
    return Keyed(label, found["rest"].strip(), worded or bool(found["mark"]), worded)


def is_hex(label: str) -> bool:
    return bool(re.fullmatch(r"\d{4}|\d\d\.\d\d", label))


def is_part_of(label: str, whole: str) -> bool:
    """As `4a` and `4.1` are of `4`, and `41` is not."""
    rest = label.removeprefix(whole)
    return rest not in (label, "") and not rest[0].isdigit()


def lettered(words: str) -> Keyed | None:
    found = _LETTERED.match(words)
    return Keyed(found[1], found[2], True, False) if found else None


def roman(words: str) -> Keyed | None:
    found = re.match(r"([IVX]{2,6})[.:)] +(\S.*)", words)
    return Keyed(found[1], found[2], True, False) if found else None


def keyed_last(words: str) -> Keyed | None:
    """`Gate (Area 5)`. Without such a word, the number could be a count."""
    found = re.fullmatch(rf"(.+) \(((?:(?i:{AREA_WORD}) |#).{{1,8}})\)", words)
    key = keyed(found[2]) if found else None
    return Keyed(key.label, found[1], True, True) if found and key else None


def group_tag(words: str) -> str:
    """`2` for `Level 2`, and `B` for `B. Rat Lair`. Empty if the words name no group."""
    if level := _LEVEL.match(words):
        word = (level[1] or level[2]).casefold()
        return _ORDINALS.get(word) or re.sub(r"(?<=\d)(?:st|nd|rd|th)", "", word)
    return letter.label if (letter := lettered(words)) else ""


def names_an_area(words: str) -> bool:
    """For a room with no number, such as `Entrance` or `Jail Area`."""
    return bool(_AREA_NAME.fullmatch(words)) and not _ABOUT_AREAS.search(words.split(":")[0])


def tidy_name(words: str) -> str:
    return clip(" ".join(plain(words).split()).strip(" .:-–—"), MAX_NAME)


def opening_words(prose: str) -> str:
    """A name for a room that has none: its first clause."""
    clause = re.split(r"[.:;,!?(](?!\d)| [-–—] ", prose[:200], maxsplit=1)[0]
    words = clause.split()
    return tidy_name(" ".join(words[:7]) + "…" * (len(words) > 7))


def out_of_capitals(words: str) -> str:
    """`CHIEF'S ROOM` as `Chief's Room`."""
    if not words.isupper():
        return words
    titled = re.sub(r"[^\W\d_]+(?:['’][^\W\d_]+)?", lambda word: word[0].capitalize(), words)
    titled = re.sub(r"\b[IVX][ivx]{1,3}\b", lambda numeral: numeral[0].upper(), titled)
    return re.sub(r"(?<=\w )(?:Of|The|To|And|In|On|At)\b", lambda word: word[0].lower(), titled)
