import pytest

from gmscreen.readers.statblocks.reflowing import reflowed


def test_a_printed_column_loses_its_line_ends_and_boxes():
    printed = """\
3 Newts: AC 12 (10 out of
water), HD 1,
#At 1 bite, Dam 1d4, ML 7
HP 3 ☐☐☐ 7 ☐☐☐☐☐
☐☐
2 ☐☐
They sleep in the sump until the bell of
Saint Orm is rung, and then come out to
feed."""
    assert reflowed(printed.splitlines()).splitlines() == [
        "3 Newts: AC 12 (10 out of water), HD 1, #At 1 bite, Dam 1d4, ML 7",
        "HP 3, 7, 2",
        "They sleep in the sump until the bell of Saint Orm is rung, and then come out to feed.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Newt\nDamage: 1d4 by the bite of its jaws\nMorale: 7",
        "name: A newt of the deepest and darkest sump\nac: 12",
        "It has these powers when it is in water\n- swims\n\n| a, | b |\n| c | d |",
    ],
)
def test_labels_lists_and_tables_keep_their_lines(text):
    assert reflowed(text.splitlines()) == text
