"""Rolls dice: first the faces that the table really rolled, then its own."""

import re
from collections.abc import Iterable
from random import Random

from msgspec import Struct

from gmscreen.dice.notation import (
    MAX_EXPLOSIONS,
    Handful,
    Node,
    Operation,
    handfuls,
    parse,
    work_out,
)
from gmscreen.errors import Refusal
from gmscreen.words import clip


class Roll(Struct, frozen=True):
    total: int
    faces: tuple[int, ...] = ()


def read_faces(text: str) -> tuple[int, ...]:
    faces = text.replace(",", " ").split()
    if not all(re.fullmatch(r"[0-9]{1,7}", face) for face in faces):
        raise Refusal(f"Can't read the faces '{clip(text)}'. Write them like 17,4.", about=text)
    # Percentile dice show 100 as 00.
    return tuple(100 if face == "00" else int(face) for face in faces)


class Dice:
    """The only source of chance that the rules have."""

    def __init__(self, faces: Iterable[int] = (), seed: int | None = None) -> None:
        self._given = list(faces)[::-1]
        self._random = Random(seed).random

    def roll(self, dice: str | int) -> Roll:
        if isinstance(dice, int):
            return Roll(dice)
        faces: list[int] = []
        return Roll(self._total(parse(dice), faces), tuple(faces))

    def shuffled(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda _: self._random())

    def _total(self, node: Node, faces: list[int]) -> int:
        if isinstance(node, Handful):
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
            raise Refusal(f"A d{sides} has no face {face}. Give the faces in the order rolled.")
        faces.append(face)
        if handful.explodes and face == sides and explosions:
            return face + self._die(handful, faces, explosions - 1)
        return face


def as_amount(text: str) -> int | str:
    """Typed dice as they are best stored: a plain number as a number."""
    return text.strip() if handfuls(parse(text)) else Dice().roll(text).total
