"""Reads dice as GMs type them and as books print them."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.dice.handful import Handful, Target
from gmscreen.errors import Refusal
from gmscreen.patterns import lazy_pattern
from gmscreen.words import MAX_NUMBER, clip

MAX_LENGTH = 200
MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_NESTING = 20
MAX_REROLLED_SIDES = 1000

_TYPESET = str.maketrans("×x✕·⋅∗÷∕⁄−–—‐‒", "******///-----", "\u200b\u2060\u00ad\ufeff")
_THOUSANDS = lazy_pattern(r"(?<=\d),(?=\d{3}(?!\d))")
_FACES = r"(?:[<>]=?|=)?\s*-?\d+"
_RULE = lazy_pattern(
    rf"""\s*(?:
      (?P<explode>!)
    | (?P<keep>k\s*[hl]?|d\s*[hl])\s*(?P<how_many>\d*)
    | (?P<reroll>r[or]?)\s*(?P<rerolled>{_FACES})
    | (?=[<>=])(?P<success>{_FACES})(?:\s*f\s*(?P<failure>{_FACES}))?
    )""",
    re.VERBOSE | re.ASCII,
)
_TOKEN = lazy_pattern(
    r"\s*(?:(?P<count>\d*)\s*d\s*(?P<sides>\d+|[%f])|(?P<number>\d+)|(?P<sign>abs|[-+*/()|]))",
    re.ASCII,
)
# Only dice that tables own are read so: a d22 or a d48 more likely picks from a list that long.
_DIGITS = r"(?P<digit>[3468])(?P=digit)+(?!\d)"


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


def die_of(sides: int) -> str:
    """One die with every face from 1 to `sides`, even where that is 66."""
    return with_every_face(f"1d{sides}")


@lru_cache(maxsize=256)
def with_every_face(text: str) -> str:
    """The same dice with none read as digits: a d066 has 66 faces."""
    found = re.sub(rf"d\s*(?={_DIGITS})", "d0", tidy := _tidied(text))
    return text if found == tidy else found


def _tidied(text: str) -> str:
    tidy = unicodedata.normalize("NFKC", text).casefold().translate(_TYPESET)
    return _THOUSANDS.sub("", tidy).replace("≥", ">=").replace("≤", "<=").strip()


def _target(text: str) -> Target:
    """Signs mean what they do in arithmetic, so `>7` leaves out the 7."""
    number = int(text.lstrip("<>="))
    strict = "=" not in text
    if "<" in text:
        return Target(-MAX_NUMBER, number - strict)
    return Target(number + strict, MAX_NUMBER) if ">" in text else Target(number, number)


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
        self.tidy, self.at = _tidied(text), 0
        self.tokens: list[str | Node] = []
        while rest := self.tidy[self.at :].strip():
            if rest[0] in "<>=":
                self.fail("a target must follow its dice", "Write it like 5d10>=7.")
            if not (found := self.read(_TOKEN)):
                self.fail(f"'{clip(rest, 12)}' is not dice or a number")
            self.tokens.append(found["sign"] or self.term(found))
        self.tokens.reverse()

    def read(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.tidy, self.at):
            self.at = found.end()
        return found

    def fail(self, cause: str, cure: str = "Write them like 2d6+1.") -> NoReturn:
        raise Refusal(f"Can't read the dice '{clip(self.text)}': {cause}. {cure}", about=self.text)

    def term(self, found: re.Match[str]) -> Node:
        if found["number"]:
            if int(found["number"]) > MAX_NUMBER:
                self.fail(f"the limit for a number is {MAX_NUMBER:,}", "Use a smaller one.")
            return int(found["number"])
        count = int(found["count"] or 1)
        self.dice += count
        if self.dice > MAX_DICE:
            self.fail(f"the limit is {MAX_DICE:,} dice", "Roll fewer.")
        handful, seen = self.bare(count, found["sides"]), set()
        while rule := self.read(_RULE):
            kind = next(each for each in ("explode", "keep", "reroll", "success") if rule[each])
            if kind in seen and kind in ("keep", "success"):
                self.fail(f"'{rule[0].strip()}' is a second rule of its kind", "Leave one out.")
            seen.add(kind)
            handful = getattr(self, kind)(handful, rule)
        if handful.explodes and handful.success and handful.keep < count:
            self.fail("dice can't explode, be kept and be counted at once", "Leave one out.")
        return handful

    def bare(self, count: int, sides: str) -> Handful:
        if sides == "f":
            return Handful(count, 3, count, lowest=-1, ordinary=False)
        if sides == "%":
            return Handful(count, 100, count)
        if not 1 <= int(sides) <= MAX_SIDES:
            self.fail(f"a die has 1 to {MAX_SIDES:,} sides")
        if re.fullmatch(_DIGITS, sides):
            return Handful(count, int(sides[0]), count, digits=len(sides), ordinary=False)
        return Handful(count, int(sides), count)

    def explode(self, handful: Handful, rule: re.Match[str]) -> Handful:
        if handful.lowest < 1:
            self.fail("Fudge dice don't explode", "Leave out the !.")
        if handful.sides == 1:
            self.fail("a d1 would explode for ever", "Leave out the !.")
        if self.tidy[self.at :].lstrip().startswith(("<", ">", "=")):
            # Other rollers read it as the faces that explode.
            self.fail("a target after ! could mean two things", "Count successes like 5d10>=8!.")
        return replace(handful, explodes=True)

    def keep(self, handful: Handful, rule: re.Match[str]) -> Handful:
        which, how_many = "".join(rule["keep"].split()), int(rule["how_many"] or 1)
        if how_many > handful.count:
            cause = f"it keeps or drops {how_many} dice of {handful.count}"
            self.fail(cause, "Write it like 4d6kh3.")
        keep = how_many if which[0] == "k" else handful.count - how_many
        return replace(handful, keep=keep, highest=which in ("k", "kh", "dl"))

    def reroll(self, handful: Handful, rule: re.Match[str]) -> Handful:
        once, cure = rule["reroll"] == "ro", "Write it like 4d6r1 or 2d6ro<=2."
        if handful.size > MAX_REROLLED_SIDES:
            self.fail(f"the limit for a rerolled die is {MAX_REROLLED_SIDES:,} faces", cure)
        if handful.rerolled and once != handful.reroll_once:
            self.fail("it mixes r and ro", cure)
        target = self.faces(handful, rule["rerolled"], cure)
        rerolled = handful.rerolled | {face for face in handful.faces if face in target}
        if len(rerolled) == handful.size and not once:
            self.fail("every face would be rerolled for ever", cure)
        return replace(handful, rerolled=rerolled, reroll_once=once, ordinary=False)

    def success(self, handful: Handful, rule: re.Match[str]) -> Handful:
        cure = "A target counts each die, as in 5d10>=7. `odds` has the chances of a total."
        success = self.faces(handful, rule["success"], cure)
        failure = self.faces(handful, rule["failure"], cure) if rule["failure"] else None
        return replace(handful, success=success, failure=failure, ordinary=False)

    def faces(self, handful: Handful, text: str, cure: str) -> Target:
        target, faces = _target(text), handful.faces
        if bisect_left(faces, target.low) >= bisect_right(faces, target.high):
            self.fail(f"no face of a {handful.name} is {clip(text.lstrip('='), 12)}", cure)
        return target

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
