"""Who is in a room, by its stat blocks, its links, and counts before names that are known."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from msgspec.structs import replace

from gmscreen.model.pages import Link, PageFoe
from gmscreen.readers.pages import keys
from gmscreen.readers.pages.counts import COUNT, count_of
from gmscreen.readers.pages.links import link_of
from gmscreen.readers.pages.markup import LINK, Lines, bare
from gmscreen.words import slug

Stems = tuple[str, ...]

_MOST_WORDS = 6
_MOST_ADJECTIVES = 2
_IRREGULAR = {"mice": "mouse", "lice": "louse", "geese": "goose", "oxen": "ox", "children": "child"}
_ENDINGS = (("men", "man"), ("ves", "f"), ("fe", "f"), ("ies", "y"), ("ie", "y"), ("ae", "a"))
_WORD = r"[^\W\d_]{1,30}"
_COUNTED = re.compile(
    rf"(?<![\w#.,/'’–-])(?P<count>{COUNT}|the(?= (?-i:[A-Z])))(?: ?[x×])?"
    rf"(?=\s(?P<words>(?:{_WORD}(?:,? ?\n|, |[ -])?){{1,8}}+)(?P<after>.{{0,2}}))",
    re.I,
)
_COUNT_AFTER = re.compile(rf"(.+?) (?:[x×] ?({COUNT})|\(({COUNT})\))", re.I)
_LEADING_COUNT = re.compile(rf"({COUNT})(?: ?[x×])? (.+)", re.I)
_NO_ADJECTIVE = re.compile(
    r"of|the|an?|and|or|to|in|on|at|by|for|from|with|as|if|is|are|was|were|that|when|per|than"
    r"|dead|slain|stuffed|carved|painted|petrified|stillborn|stone|wooden|marble|toy|\w+[^su]s|feet|\w?p"
)
_A_THING_OF_THEIRS = re.compile(
    r"(?:statue|skull|corpse|bod(?:y|ie)|bone|head|pelt|skin|hide|track|mask|idol|carving|egg|nest"
    r"|lair|den|camp|tooth|teeth|figurine|dropping|costume|skeleton|shaped)s?|remains"
)
_NOT_HERE_BEFORE = re.compile(
    rf"\b(?:of|like|as|depicts?|depicting|shows?|see|level|{keys.AREA_WORD}s?)\s$", re.I
)
_NOT_HERE_LINK = re.compile(r"\b(?:of|like)(?: an?| the)? $")
_NOT_HERE_AFTER = re.compile(
    rf"(?:\w+\s){{0,2}}(?:in|from|at|of)\s(?:#|{keys.AREA_WORD}\s#?)\w?\d", re.I
)


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """The same for a noun and its plural, though it may be neither."""
    word = _IRREGULAR.get(word, word)
    for ending, stem in _ENDINGS:
        if word.endswith(ending):
            return word.removesuffix(ending) + stem
    return re.sub(r"(?<=..)(?:us(?:es)?|i|(?<!s)e?s|(?<=s)es|e)$", "", word)


def stems(name: str) -> Stems:
    return tuple(map(_stem, slug(name).split("-")))


class Bestiary:
    """The names that prose may use. Build it once, from each monster's and encounter's id and name.

    An id serves as a name too, so the names may be left empty where reading them would be slow.
    """

    def __init__(
        self, monsters: Mapping[str, str] = {}, encounters: Mapping[str, str] = {}
    ) -> None:
        self.monsters: dict[Stems, PageFoe] = {}
        self.encounters = {
            slug(each): PageFoe(name or key, encounter=key)
            for key, name in encounters.items()
            for each in (key, name or key)
        }
        named = [PageFoe(name or key, monster=key) for key, name in monsters.items()]
        for foe in named:
            self.monsters.setdefault(stems(foe.name), foe)
        for foe in named:
            self.monsters.setdefault(stems(foe.monster), foe)
            # A book's `Rat, Giant` is a module's giant rat.
            if turned := re.fullmatch(r"([^,(]+)[,(]([^,()]+)\)?", foe.name):
                self.monsters.setdefault(stems(f"{turned[2]} {turned[1]}"), foe)


class FoeReader:
    """The page's own stat blocks, in `local`, come before the bestiary's."""

    def __init__(self, bestiary: Bestiary, local: Iterable[PageFoe]) -> None:
        self._bestiary = bestiary
        self._local = {stems(re.sub("(?i)^the ", "", foe.name)): foe for foe in local}

    def _monster(self, name: Stems) -> PageFoe | None:
        return self._local.get(name) or self._bestiary.monsters.get(name)

    def _named(self, name: str) -> PageFoe | None:
        return self._monster(stems(name)) or self._bestiary.encounters.get(slug(name))

    def _linked(self, link: Link) -> PageFoe | None:
        folder, _, file = link.page.removesuffix(".toml").rpartition("/")
        encounter = self._bestiary.encounters.get(slug(file))
        if encounter and folder.endswith("encounters"):
            return encounter
        return self._named(link.anchor) or (None if link.anchor else self._named(file))

    def guessed(self, blocks: list[PageFoe], text: str, first_line: int) -> list[PageFoe]:
        """`text` has no stat blocks or tables. A block with no count takes the prose's."""
        found = list(blocks)
        counted = list(self._counted(bare(text), first_line))
        for place, block in enumerate(found):
            same = (foe.count for foe in counted if foe.stat_block == block.stat_block)
            found[place] = replace(
                block, count=block.count or next((n for n in same if n != "1"), "1")
            )
        lines = Lines(text, first_line)
        for written in LINK.finditer(text):
            before = text[max(0, written.start() - 30) : written.start()]
            foe = self._linked(link) if (link := link_of(written)) else None
            # A link to a stat block in another room is mostly a cross-reference.
            if foe and not foe.stat_block and not _NOT_HERE_LINK.search(before):
                count = re.search(rf"\b({COUNT}) $", before, re.I)
                how_many = count_of(count[1]) if count else "1"
                counted.append(replace(foe, count=how_many, line=lines.at(written.start())))
        words = {word for block in blocks for word in stems(block.name)}
        others: dict[str, PageFoe] = {}
        for foe in counted:
            # The prose's `a big orc` is the block's Orc Warden.
            if foe.encounter or not words.issuperset(stems(foe.name)):
                known = others.get(foe.name)
                others[foe.name] = foe if not known or known.count == "1" != foe.count else known
        return found + list(others.values())

    def _counted(self, prose: str, first_line: int) -> Iterator[PageFoe]:
        if not (self._local or self._bestiary.monsters):
            return
        lines = Lines(prose, first_line)
        for found in _COUNTED.finditer(prose):
            single = found["count"].casefold() in ("a", "an", "the")
            before = _NOT_HERE_BEFORE.search(prose[max(0, found.start() - 12) : found.start()])
            if before and (single or before[0].strip().casefold() != "of"):
                continue
            words = list(re.finditer(_WORD, found["words"]))
            if not (named := self._name_among([slug(word[0]) for word in words])):
                continue
            foe, last = named
            after = prose[found.start("words") + words[last].end() :][:60]
            next_word = re.match(r"[ -](\w+)", after)
            if after.startswith(("'", "’")) or _NOT_HERE_AFTER.match(after.lstrip()):
                continue
            if (
                next_word
                and _A_THING_OF_THEIRS.fullmatch(next_word[1])
                and not words[last][0].endswith("s")
            ):
                continue
            count = "1" if single else count_of(found["count"])
            if count != "0" and not (
                found["count"].casefold() == "the" and words[last][0].endswith("s")
            ):
                yield replace(foe, count=count, line=lines.at(found.start()))

    def _name_among(self, words: list[str]) -> tuple[PageFoe, int] | None:
        """The longest name after a few adjectives, and the place of its last word."""
        stemmed = tuple(map(_stem, words))
        for first, word in enumerate(words[: _MOST_ADJECTIVES + 1]):
            for stop in range(min(len(words), first + _MOST_WORDS), first, -1):
                if foe := self._monster(stemmed[first:stop]):
                    return foe, stop - 1
            if _NO_ADJECTIVE.fullmatch(word) or re.fullmatch(COUNT, word):
                break
        return None

    def stated(self, entry: str, line: int) -> PageFoe:
        """One entry of a `Foes:` line: `2d4 giant rats`, `Ghoul x3` or `[[Ambush]]`."""
        count, name = "1", bare(entry).strip()
        if several := _LEADING_COUNT.fullmatch(name):
            count, name = count_of(several[1]), several[2]
        elif last := _COUNT_AFTER.fullmatch(name):
            count, name = count_of(last[2] or last[3]), last[1]
        name = re.sub(r"(?i)^the ", "", name)
        link = link_of(written) if (written := LINK.search(entry)) else None
        foe = (self._linked(link) if link else None) or self._named(name)
        if not foe and (among := self._name_among(slug(name).split("-"))):
            foe = among[0]
        return replace(foe or PageFoe(keys.tidy_name(name)), count=count, line=line)
