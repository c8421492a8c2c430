"""What is sought, and how well a thing answers to it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from gmscreen.errors import Refusal
from gmscreen.store.search_texts import FoldedText, words_of
from gmscreen.words import plain

MAX_WORDS, MAX_LETTERS = 12, 200

_EXCERPT, _LEAD = 240, 24
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_MARKUP = re.compile(r"^[\s>#|-]+|[*`]+|(?<!\w)_+|_+(?!\w)|\\(?=\W)")


class Query:
    """Every word must begin some word of a thing, in any case and with or without accents."""

    def __init__(self, typed: str) -> None:
        self.phrase = words_of(typed[: MAX_LETTERS + 1]).rstrip()
        words = dict.fromkeys(self.phrase.split())
        if len(typed) > MAX_LETTERS or len(words) > MAX_WORDS:
            limit = f"{MAX_WORDS} words and {MAX_LETTERS} characters"
            raise Refusal(f"A search can have {limit} at most. Shorten it.")
        # The longest is likely the rarest, and so the quickest to rule a file out.
        self.words = [_needle(word) for word in sorted(words, key=len, reverse=True)]

    def is_in(self, folded: bytes) -> bool:
        return all(map(folded.__contains__, self.words))

    def touches(self, folded: bytes) -> int:
        return sum(map(folded.__contains__, self.words))

    def score(self, names: Iterable[str], text: str, within: str = "") -> float:
        """0 for a miss. Names count for most. Some of the words may be in what it is `within`."""
        called, body = [words_of(name) for name in names], words_of(text)
        own = b"".join([*called, body])
        if not (self.touches(own) and self.is_in(own + words_of(within))):
            return 0
        whole = sum(word + b" " in own for word in self.words) / len(self.words)
        often = min(body.count(self.words[0]), 5) / 2
        named = max(map(self._name_score, called), default=0)
        return 1 + named + 8 * (self.phrase in own) + 6 * whole + often

    def _name_score(self, name: bytes) -> float:
        bare = name.removeprefix(b" the") if name.startswith(b" the ") else name
        if self.phrase + b" " in (name, bare):
            return 100
        if not self.is_in(name):
            return 30 * self.touches(name) / len(self.words)
        begins = name.startswith(self.phrase) or bare.startswith(self.phrase)
        return 50 + 10 * begins + 10 * min(1, len(self.phrase) / len(name))

    def likeliest(self, texts: Mapping[str, FoldedText]) -> list[str]:
        """The files that hold every word, by a quick guess at their best score."""
        keys, last = list(texts), self.phrase + b" "
        for word in self.words:
            keys = [key for key in keys if word in texts[key].text]

        def promise(key: str) -> float:
            file = texts[key]
            if not (touched := self.touches(names := file.names())):
                return 8 * (len(self.words) > 1 and self.phrase in file.text)
            named = 30 * touched / len(self.words) + 20 * (self.phrase in names)
            return named + 6 * (last in names) + self._name_score(file.title) / 2

        return sorted(keys, key=promise, reverse=True)

    def excerpt(self, text: str) -> str:
        """From just before the first word found, in the line that has the most of them."""
        lines = text.split("\n")
        folded = FoldedText("", text.encode(errors="replace")).text.split(b"\n")[2:]
        best = max(range(len(lines)), key=lambda number: self.touches(folded[number]))
        first = " ".join(_prose(lines[best]))
        at = next((start for start, _ in self.spans(first, most=1)), 0)
        start = first.find(" ", at - _LEAD, at) + 1 or at if at > _LEAD else 0
        after = (word for line in lines[best + 1 : best + 6] for word in _prose(line[:_EXCERPT]))
        said = " ".join(["…" * bool(start) + first[start:], *after]).strip()
        return said if len(said) <= _EXCERPT else said[: _EXCERPT - 1].rstrip() + "…"

    def spans(self, line: str, most: int = 20) -> list[tuple[int, int]]:
        """Where the words that were found stand in a line."""
        found = []
        for word in re.finditer(r"[^\W_][\w'’\u0300-\u036f]*", line):
            if self.touches(_word(word[0])):
                found.append(word.span())
                if len(found) == most:
                    break
        return found


def _word(word: str) -> bytes:
    return b" " + word.lower().encode() if word.isascii() and word.isalnum() else words_of(word)


def _needle(word: bytes) -> bytes:
    """In a script that is written without spaces, a word may begin anywhere."""
    first = word.decode()[0]
    unspaced = unicodedata.east_asian_width(first) == "W" or "\u0e00" <= first <= "\u0eff"
    return word if unspaced else b" " + word


def _prose(line: str) -> list[str]:
    return plain(_MARKUP.sub("", _LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", line)))).split()
