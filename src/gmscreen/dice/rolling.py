"""Rolls dice: first the faces that the table really rolled, then its own."""

import re
from collections.abc import Iterable
from functools import lru_cache
from random import Random, getrandbits

from msgspec import Struct

from gmscreen.dice.handful import MAX_EXPLOSIONS, Handful
from gmscreen.dice.notation import Node, Operation, handfuls, parse, work_out
from gmscreen.errors import Refusal
from gmscreen.words import clip

# Fudge dice show signs, and percentile dice show their highest number as zeros.
_SHOWN_AS = {"+": 1, "-": -1, "00": 100, "000": 1000, "0000": 10_000}


class Roll(Struct, frozen=True):
    total: int
    faces: tuple[int, ...] = ()


def read_faces(text: str) -> tuple[int, ...]:
    faces = text.replace(",", " ").replace("−", "-").split()
    if not all(re.fullmatch(r"[0-9]{1,7}|[-+]1?", face) for face in faces):
        raise Refusal(f"Can't read the faces '{clip(text)}'. Write them like 17,4.", about=text)
    return tuple(_SHOWN_AS.get(face) or int(face) for face in faces)


class Dice:
    """The only source of chance that the rules have."""

    def __init__(self, faces: Iterable[int] = (), seed: int | None = None) -> None:
        self._given = list(faces)[::-1]
        self._random = Random(getrandbits(128) if seed is None else seed).random

    def roll(self, dice: str | int) -> Roll:
        if isinstance(dice, int):
            return Roll(dice)
        if (sides := _one_die(dice)) and not self._given:
            face = int(self._random() * sides) + 1
            return Roll(face, (face,))
        faces: list[int] = []
        return Roll(self._total(parse(dice), faces), tuple(faces))

    def shuffled(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda _: self._random())

    def token(self) -> str:
        """For a key that another clone of the campaign is not to choose too. It uses no face."""
        return f"{int(self._random() * 16**5):05x}"

    def _total(self, node: Node, faces: list[int]) -> int:
        if isinstance(node, Handful):
            if not node.ordinary:
                return self._by_its_rules(node, faces)
            if node.count == node.keep == 1:
                return self._die(node, faces)
            dice = [self._die(node, faces) for _ in range(node.count)]
            if node.keep < node.count:
                dice = sorted(dice, reverse=node.highest)[: node.keep]
            return sum(dice)
        if isinstance(node, int):
            return node
        if isinstance(node, Operation):
            left = self._total(node.left, faces)
            return work_out(node.sign, left, self._total(node.right, faces))
        return abs(self._total(node.inner, faces))

    def _die(self, handful: Handful, faces: list[int], explosions: int = MAX_EXPLOSIONS) -> int:
        sides = handful.sides
        face = self._given.pop() if self._given else int(self._random() * sides) + 1
        if not 1 <= face <= sides:
            raise _no_face(handful, face)
        faces.append(face)
        if handful.explodes and face == sides and explosions:
            return face + self._die(handful, faces, explosions - 1)
        return face

    def _by_its_rules(self, handful: Handful, faces: list[int]) -> int:
        dice = []
        for _ in range(handful.count):
            throws = [self._rerolled(handful, faces)]
            while len(throws) < handful.throws and throws[-1] == handful.top:
                throws.append(self._rerolled(handful, faces))
            dice.append(throws)
        kept = sorted(dice, key=sum, reverse=handful.highest)[: handful.keep]
        return sum(handful.worth(face) for throws in kept for face in throws)

    def _rerolled(self, handful: Handful, faces: list[int]) -> int:
        face = self._throw(handful, faces)
        if handful.reroll_once and face in handful.rerolled:
            return self._throw(handful, faces)
        while face in handful.rerolled and self._given:
            face = self._throw(handful, faces)
        if face in handful.rerolled:
            # The same chances as throwing on, without the wait where few faces stand.
            standing = [each for each in handful.faces if each not in handful.rerolled]
            face = standing[int(self._random() * len(standing))]
            faces += map(int, str(face)) if handful.digits > 1 else [face]
        return face

    def _throw(self, handful: Handful, faces: list[int]) -> int:
        """A d66 takes its digits one by one, or as they were read out: 3,5 or 35."""
        if handful.digits > 1 and self._given and self._given[-1] > 9:
            if (face := self._given.pop()) not in handful.faces:
                raise _no_face(handful, face)
            faces.append(face)
            return face
        reading, sides = 0, range(handful.lowest, handful.lowest + handful.sides)
        for _ in range(handful.digits):
            face = self._given.pop() if self._given else sides[int(self._random() * len(sides))]
            if face not in sides:
                raise _no_face(handful, face)
            faces.append(face)
            reading = 10 * reading + face
        return reading


@lru_cache(maxsize=1024)
def _one_die(dice: str) -> int:
    """Its sides if it is one plain die, as most of a forecast's rolls are. Otherwise 0."""
    node = parse(dice)
    if isinstance(node, Handful) and node.ordinary and not node.explodes:
        return node.sides if node.count == node.keep == 1 else 0
    return 0


def _no_face(handful: Handful, face: int) -> Refusal:
    cure = "Give the faces in the order rolled, like 17,4."
    if handful.digits > 1:
        cure = f"It is {handful.digits}d{handful.sides} read as digits, and d0{handful.top} is not."
    elif handful.lowest < 1:
        cure = "Give its faces like +,0,-."
    return Refusal(f"A {handful.name} has no face {face}. {cure}")


def as_amount(text: str) -> int | str:
    """Typed dice as they are best stored: a plain number as a number."""
    return text.strip() if handfuls(parse(text)) else Dice().roll(text).total
