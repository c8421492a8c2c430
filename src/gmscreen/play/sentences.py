"""The pieces that `Scene.tell` takes. Each says whom it names, or who may hear it.

    scene.tell(Kind.HIT, Name(who), " hits ", Name(target), rolled(words), f" for {damage}.", news)

They are put together only when told, so a forecast pays for no names.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NoReturn, Self, TypeAlias

from msgspec import Struct

from gmscreen.model.creatures import Character, Foe
from gmscreen.model.events import Parts, joined
from gmscreen.model.fights import Fight
from gmscreen.play.sight import known_name

Piece: TypeAlias = "str | Name | Names | Private | tuple[Piece, ...]"


class _Marked(Struct, frozen=True):
    def __format__(self, spec: str) -> NoReturn:
        raise TypeError("An f-string would lose this piece's meaning. Pass it to `tell` by itself.")


class Name(_Marked, frozen=True):
    """Naming a hidden monster, outside the GM's parts, makes the whole event the GM's."""

    who: str


class Names(_Marked, frozen=True):
    """`A, B and C`, of whom the players hear only those in sight. Past `most`, they are counted."""

    ids: Sequence[str]
    most: int = 12


class Private(_Marked, frozen=True):
    """The GM's alone, unless `owner` is one of the party."""

    piece: Piece
    owner: str = ""


def gm(*pieces: Piece) -> Private:
    """For the GM alone. Put the space before it inside it, so that the rest reads without it."""
    return Private(pieces)


def rolled(words: str) -> Private:
    """A roll in brackets. It is always the GM's, since it tells what was needed."""
    return Private(words and f" ({words})")


def numbers_of(who: str, *pieces: Piece) -> Private:
    """What could be read off someone's sheet: no secret for a character, but one for a monster."""
    return Private(pieces, who)


def listed(pieces: Sequence[Piece]) -> Piece:
    """As `words.listing`."""
    if len(pieces) < 2:
        return tuple(pieces)
    return pieces[0], *((", ", piece) for piece in pieces[1:-1]), " and ", pieces[-1]


class News(str):
    """What came of a wound or the like, to follow the caller's own sentence.

    It is a str for games that call `Scene.say`. Pass it to `Scene.tell` as a piece of its own:
    `+` keeps its marks, but an f-string or `join` loses them.
    """

    piece: Piece

    def __new__(cls, text: str, piece: Piece = "") -> Self:
        news = super().__new__(cls, text)
        news.piece = piece or text
        return news

    def __add__(self, other: str) -> "News":
        return News(f"{self}{other}", (self, other))

    def __radd__(self, other: str) -> "News":
        return News(f"{other}{self}", (other, self))


class Sentence:
    """Pieces being put together, as things stand at this moment."""

    def __init__(
        self, characters: Mapping[str, Character], foes: Mapping[str, Foe], fight: Fight | None
    ) -> None:
        self._characters, self._foes, self._fight = characters, foes, fight
        self._parts: list[tuple[str, bool]] = []
        self._ids: dict[str, None] = {}
        self.secret = False

    @property
    def parts(self) -> Parts:
        return joined((text, private or self.secret) for text, private in self._parts)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(self._ids)

    def concern(self, ids: Iterable[str], private: bool = False) -> None:
        for who in ids:
            self._ids[who] = None
            self.secret |= self._hidden(who) and not private

    def add(self, piece: Piece, private: bool = False) -> None:
        match piece:
            case News():
                self.add(piece.piece, private)
            case str():
                self._parts.append((piece, private))
            case Private():
                self.add(piece.piece, private or piece.owner not in self._characters)
            case Name():
                self._name(piece.who, private)
            case Names():
                self._names(piece, private)
            case _:
                for each in piece:
                    self.add(each, private)

    def _hidden(self, who: str) -> bool:
        return who in self._foes and self._foes[who].hidden

    def _name(self, who: str, private: bool) -> None:
        self.concern([who], private)
        name = known = (self._characters.get(who) or self._foes[who]).name
        if self._fight and who not in self._characters:
            known = known_name(self._fight, self._foes, who)
        self._parts += [(known, private), (name.removeprefix(known), True)]

    def _names(self, names: Names, private: bool) -> None:
        ids = names.ids
        if seen := [who for who in ids if private or not self._hidden(who)]:
            unseen = [who for who in ids if self._hidden(who) and not private]
        else:
            seen, unseen = list(ids), []
        self.concern(seen, private)
        shown: list[Piece] = [Name(who) for who in seen]
        if len(seen) > names.most + 1:
            shown[names.most :] = [f"{len(seen) - names.most} more"]
        self.add(listed(shown), private)
        if unseen:
            self.add(gm(" (and, unseen, ", Names(unseen, names.most), ")"))
