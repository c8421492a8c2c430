"""What a command gives a front as types, before any of it is printed."""

import pytest

from gmscreen.commands.command import Session
from gmscreen.errors import Refusal
from gmscreen.language.dispatch import carry_out, understand
from gmscreen.language.parser import split_line


def reply_to(table, line):
    session = Session(table.root)
    return carry_out(session, understand(session, split_line(line))).reply


def refusal_of(table, line):
    with pytest.raises(Refusal) as caught:
        reply_to(table, line)
    return caught.value
