"""A reply says what it is, so that no front reads that from its JSON keys."""

import pytest

from support.typed import reply_to


@pytest.mark.parametrize(
    ("line", "subject"),
    [("create Old Cy", "old-cy"), ("encounter add Den ghoul", "den"), ("damage pip 1", "")],
)
def test_the_subject_is_what_was_made(sample, line, subject):
    assert reply_to(sample, line).subject == subject


def test_a_report_on_the_fight_is_more_than_whose_turn_it_is(sample):
    lines = ["fight start ossuary", "next", "fight show"]
    assert [reply_to(sample, line).turn for line in lines] == [True, True, False]


def test_a_roll_and_a_log_say_so(sample):
    replies = [reply_to(sample, line) for line in ("roll 2d6", "log", "odds 2d6")]
    kinds = [(reply.rolled, reply.from_end) for reply in replies]
    assert kinds == [(True, False), (False, True), (False, False)]


def test_a_check_says_whether_it_was_passed(sample):
    lines = ["check pip save_poison --total 99", "check pip save_poison --total -99", "roll d6"]
    assert [reply_to(sample, line).success for line in lines] == [True, False, None]
