"""Any words given to any verb bring a result or a clear refusal, and leave the files valid."""

import json
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.campaign import OpenCampaign
from gmscreen.language import catalog
from gmscreen.play.verb import Action
from support.arguments import plausible
from support.table import gmscreen

COMMANDS = 200

# Run again and again, so that there is always someone to act and something to act on.
KEEP_GOING = [
    "fight start",
    "fight add Brute --hp 9 --count 2",
    "next",
    "next",
    "fight end",
    "create Ann",
    "set ann dead=no",
]


def answered(table, words):
    try:
        ran = gmscreen("--json", "-C", table.root, *words)
    except Exception as error:
        error.add_note(repr(words))
        raise
    assert ran.status in (0, 1, 2)
    assert "\x1b" not in ran.out + ran.err, words
    if not ran.out.startswith(("Usage:", "gmscreen")):
        answer = json.loads(ran.out)
        assert ran.status == 0 or answer["error"].endswith((".", "?", "]")) or "Usage" in ran.err
        # That would be a value which the store can't write as it reads it.
        assert "would not read back" not in answer.get("error", ""), words
    return ran.status


def test_odd_arguments_to_every_action(party):
    random, campaign = Random(1), OpenCampaign(party.root)
    verbs = [
        verb for verb in catalog.all_verbs(campaign.system).values() if issubclass(verb, Action)
    ]
    done = 0
    for number in range(COMMANDS):
        if number % 4 == 0:
            answered(party, [*random.choice(KEEP_GOING).split(), "--seed", number])
        campaign.reload()
        words = plausible(random, campaign.scene(), verbs[number % len(verbs)])
        done += answered(party, [*words, "--seed", number]) == 0
    assert done > COMMANDS / 4
    assert party.json("validate")["valid"]


def test_arbitrary_text_to_every_verb(sample):
    sample.do("fight start crypt --seed 1")
    verbs = catalog.all_verbs(OpenCampaign(sample.root).system)
    names = sorted(name for name, verb in verbs.items() if issubclass(verb, Action))
    words = st.lists(st.text(max_size=12) | st.sampled_from(["pip", "ghoul-1", "--"]), max_size=3)

    @given(st.sampled_from(names), words)
    @settings(max_examples=200)
    def answers(verb, arguments):
        answered(sample, [*verb.split(), "--seed", 1, *arguments])

    answers()
    assert sample.json("validate")["valid"]
