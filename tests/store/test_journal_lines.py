import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gmscreen.model.events import Event, Kind, joined, public
from gmscreen.model.time import Moment
from gmscreen.store.journal_lines import read_line, write_line

SIGNS = ["[GM: ", "[gm:", "[", "]", "(GM) ", "(", ")", "\\", "<!--", "-->", " <!-- @round -->"]
texts = st.lists(st.sampled_from([*SIGNS, "a", " ", "_", "*", "é", ":"]), min_size=1, max_size=5)


def read(text):
    return read_line("2026-01-01", f"- Day 1, 08:00: {text}")


@settings(max_examples=500)
@given(st.lists(st.tuples(texts.map("".join), st.booleans()), min_size=1, max_size=4))
def test_no_text_can_forge_or_break_a_mark(pieces):
    event = Event(Kind.NOTE, Moment(0), joined(pieces), ("pip", "zoe-影"))
    line = write_line(event).rstrip("\n")
    entry = read_line("2026-01-01", line)
    assert (entry.kind, entry.ids, entry.text) == (event.kind, event.ids, event.text)
    # A space just before a mark is read as part of it.
    assert public(entry.parts).replace(" ", "") == public(event.parts).replace(" ", "")
    (shown,) = [token for token in MarkdownIt().parse(line) if token.type == "inline"]
    assert [each.type for each in shown.children] == ["text", "html_inline"]


def test_a_blow_is_written_to_be_read_and_comes_back_in_its_parts(sample):
    sample.do("fight add orc --hp 30 --ac 14 --start", "attack brann orc --total 17 --damage 4")
    line = "Brann hits Orc [GM: (total 17 against AC 14)] for 4. <!-- @hit brann orc -->"
    assert sample.journal().endswith(f"- Day 1, 08:00: {line}\n")
    assert read(line).parts == (
        ("Brann hits Orc", False),
        (" (total 17 against AC 14)", True),
        (" for 4.", False),
    )


@pytest.mark.parametrize(
    "edited",
    [
        "Pip rests. [GM: hush",
        "Pip rests. [gm:hush [really] hush]",
        "Pip [GM: hush [GM: hush] hush] rests. <!-- @rest pip -->",
        "Pip rests. <!-- @rest pip --> hush",
        "Pip rests. <!-- hush -->",
        "Pip rests (rolls 4, hush). <!-- @a_kind_from_a_later_release pip -->",
    ],
)
def test_a_line_edited_by_hand_errs_toward_secrecy(edited):
    assert public(read(edited).parts) == "Pip rests."
