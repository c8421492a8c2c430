"""Reads dice as GMs type them and as books print them."""

import re
import unicodedata
from functools import lru_cache
from typing import NoReturn

from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.words import MAX_NUMBER, clip

MAX_LENGTH = 200
MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_NESTING = 20
MAX_EXPLOSIONS = 10

_TYPESET = str.maketrans("×x✕·⋅∗÷∕⁄−–—‐‒", "******///-----", "\u200b\u2060\u00ad\ufeff")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_TOKEN = re.compile(
    r"""\s*(?:
      (?P<count>\d*)\s*d\s*(?P<sides>\d+|%)(?P<early>\s*!)?
        (?:\s*(?P<keep>k\s*[hl]?|d\s*[hl])\s*(?P<how_many>\d*))?(?P<late>\s*!)?
    | (?P<number>\d+) | (?P<sign>abs|[-+*/()|])
    )""",
    re.VERBOSE | re.ASCII,
)


class Handful(Struct, frozen=True):
    """Some dice of one size, of which the highest or lowest `keep` count."""

    count: int
    sides: int
    keep: int
    highest: bool = True
    explodes: bool = False


class Operation(Struct, frozen=True):
    sign: str
    left: "Node"
    right: "Node"


class Absolute(Struct, frozen=True):
    inner: "Node"


Node = int | Handful | Operation | Absolute


@lru_cache(maxsize=1024)
def parse(text: str) -> Node:
    if len(text) > MAX_LENGTH:
        raise Refusal(
            f"Dice can be {MAX_LENGTH} characters long at most. Roll them in parts.", about=text
        )
    return _Reader(text).whole()


def handfuls(node: Node) -> list[Handful]:
    match node:
        case Handful():
            return [node]
        case Operation():
            return handfuls(node.left) + handfuls(node.right)
        case Absolute():
            return handfuls(node.inner)
    return []


def work_out(sign: str, left: int, right: int) -> int:
    if sign == "+":
        return left + right
    if sign == "-":
        return left - right
    if sign == "*":
        if abs(left * right) > MAX_NUMBER:
            raise Refusal(f"Those dice can come to more than {MAX_NUMBER:,}. Use smaller numbers.")
        return left * right
    if right == 0:
        raise Refusal("Those dice divide by zero. Change what follows the /.")
    return left // right


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.dice = 0
        # Tidying would read 1½ as 11/2, and 2d6¹ with its footnote as 2d61.
        if odd := [each for each in text if unicodedata.category(each) == "No"]:
            self.fail(f"'{odd[0]}' is not a plain digit", "Write a half like 1d6/2.")
        tidy = unicodedata.normalize("NFKC", text).casefold().translate(_TYPESET)
        tidy = _THOUSANDS.sub("", tidy).strip()
        self.tokens: list[str | Node] = []
        at = 0
        while at < len(tidy):
            found = _TOKEN.match(tidy, at)
            if not found:
                self.fail(f"'{clip(tidy[at:].strip(), 12)}' is not dice or a number")
            self.tokens.append(found["sign"] or self.term(found))
            at = found.end()
        self.tokens.reverse()

    def fail(self, cause: str, cure: str = "Write them like 2d6+1.") -> NoReturn:
        raise Refusal(f"Can't read the dice '{clip(self.text)}': {cause}. {cure}", about=self.text)

    def term(self, found: re.Match[str]) -> Node:
        if found["number"]:
            if int(found["number"]) > MAX_NUMBER:
                self.fail(f"the limit for a number is {MAX_NUMBER:,}", "Use a smaller one.")
            return int(found["number"])
        count = int(found["count"] or 1)
        sides = 100 if found["sides"] == "%" else int(found["sides"])
        explodes = bool(found["early"] or found["late"])
        self.dice += count
        if self.dice > MAX_DICE:
            self.fail(f"the limit is {MAX_DICE:,} dice", "Roll fewer.")
        if not 1 <= sides <= MAX_SIDES:
            self.fail(f"a die has 1 to {MAX_SIDES:,} sides")
        if explodes and sides == 1:
            self.fail("a d1 would explode for ever", "Leave out the !.")
        if not found["keep"]:
            return Handful(count, sides, count, explodes=explodes)
        rule, how_many = "".join(found["keep"].split()), int(found["how_many"] or 1)
        if how_many > count:
            self.fail(f"it keeps or drops {how_many} dice of {count}", "Write it like 4d6kh3.")
        keep = how_many if rule[0] == "k" else count - how_many
        return Handful(count, sides, keep, rule in ("k", "kh", "dl"), explodes)

    def take(self, *signs: str) -> str | None:
        if self.tokens and self.tokens[-1] in signs:
            return str(self.tokens.pop())
        return None

    def whole(self) -> Node:
        node = self.sum(0)
        if self.tokens:
            self.fail("a sign is missing or a bracket is unmatched")
        return node

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while sign := self.take("+", "-"):
            node = Operation(sign, node, self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        node = self.atom(depth)
        while sign := self.take("*", "/"):
            node = Operation(sign, node, self.atom(depth))
        return node

    def atom(self, depth: int) -> Node:
        if depth > MAX_NESTING:
            self.fail(f"the limit is {MAX_NESTING} levels of nesting", "Use fewer brackets.")
        if sign := self.take("+", "-"):
            return Operation(sign, 0, self.atom(depth + 1))
        if self.take("abs"):
            if not self.take("("):
                self.fail("abs needs brackets", "Write it like abs(1d4-1d4).")
            return Absolute(self.bracketed(")", depth))
        if self.take("|"):
            return Absolute(self.bracketed("|", depth))
        if self.take("("):
            return self.bracketed(")", depth)
        token = self.tokens.pop() if self.tokens else ""
        if isinstance(token, str):
            self.fail("a number or dice are missing")
        return token

    def bracketed(self, closing: str, depth: int) -> Node:
        node = self.sum(depth + 1)
        if not self.take(closing):
            self.fail(f"a closing {closing} is missing")
        return node
