"""Writes TOML data out again in any of the ways that a GM might."""

import json
import re
from itertools import count
from random import Random


class Speller:
    """Every comment and every unknown key that it adds has a number of its own."""

    def __init__(self, random: Random):
        self.random = random
        self.numbers = count(1)

    def file(self, data):
        text = self.section((), data) + self.comment_above()
        if self.random.random() < 0.3:
            text += f"\n[[own{next(self.numbers)}]]\nwhen = 1979-05-27\n"
        if self.random.random() < 0.3:
            text = text.rstrip("\n")
        text = text.replace("\n", self.random.choice(["\n", "\r\n"]))
        return "\ufeff" * (self.random.random() < 0.2) + text

    def section(self, path, table):
        # Sub-tables follow all of a table's pairs, so only its last entries can be sub-tables.
        keys = list(table)
        cut = len(keys)
        while cut and isinstance(table[keys[cut - 1]], dict) and self.random.random() < 0.8:
            cut -= 1
        text = ""
        if path and (cut or not keys or self.random.random() < 0.5):
            text = f"\n{self.comment_above()}[{'.'.join(path)}]{self.comment_beside()}\n"
        if not path or (text and "name" in table):
            text += f"own{next(self.numbers)} = [1, 'a # b']\n"
        text += "".join(self.pair((self.key(key, path),), table[key]) for key in keys[:cut])
        for key in keys[cut:]:
            text += self.section((*path, self.key(key, path)), table[key])
        return text

    def pair(self, path, value):
        if isinstance(value, dict) and value and self.random.random() < 0.5:
            return "".join(
                self.pair((*path, self.key(key, path)), each) for key, each in value.items()
            )
        indent, equals = self.random.choice([("", " = "), ("", "="), ("  ", "   =\t")])
        line = f"{indent}{'.'.join(path)}{equals}{self.value(value, path)}{self.comment_beside()}"
        return f"{self.comment_above()}{line}\n"

    def key(self, key, path):
        if "months" in "".join(path).lower():
            return key
        spellings = [key, key, key, key.title(), f'"{re.sub("[-_]", " ", key)}"', f"'{key}'"]
        return self.random.choice(spellings)

    def value(self, value, path):
        if isinstance(value, dict):
            pairs = [f"{self.key(key, path)} = {self.value(value[key], ())}" for key in value]
            return self.enclosed("{", pairs, "}")
        if isinstance(value, list):
            return self.enclosed("[", [self.value(each, ()) for each in value], "]")
        if isinstance(value, str) and not re.search("['\n]", value):
            return self.random.choice([json.dumps(value), f"'{value}'", f"'''{value}'''"])
        return json.dumps(value)

    def enclosed(self, opening, items, closing):
        if self.random.random() < 0.25:
            lines = "".join(f"  {item},{self.comment_beside()}\n" for item in items)
            return f"{opening}\n{lines}{closing}"
        gap = self.random.choice(["", " "])
        return f"{opening}{gap}{', '.join(items)}{gap}{closing}"

    def comment_above(self):
        return f"# note{next(self.numbers)} [x] = 'y\n" * (self.random.random() < 0.15)

    def comment_beside(self):
        return f'  # note{next(self.numbers)} "}}' * (self.random.random() < 0.15)
