"""Any words given to any verb bring a result or a clear refusal, and leave the files valid."""

import json
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from gmscreen.language import catalog
from gmscreen.play.verb import Action, parameters
from support.table import gmscreen

COMMANDS = 200

NUMBERS = ["0", "1", "2", "3", "-1", "-7", "19", "1001", "999999999999", "-999999999999", "٣"]
WORDS = [
    *NUMBERS,
    *[
        "",
        " ",
        ",",
        "=",
        "*",
        "?",
        "[",
        "{}",
        "%s",
        "-",
        "/",
        "..",
        "\\",
        "'",
        '"',
        "\n",
        "\x1b[2J",
    ],
    *["party", "foes", "all", "null", "ann", "bo", "ann,bo", "brute*", "a", "up", "yes", "²"],
    *["1d6", "2d6!", "d%", "1d4-9", "0d6", "1/0", "1e9", "nan", "1/3", "1d1000000*1000000"],
    *["1r", "2t", "0s", "3d", "520w", "52000w", "day 9", "day 999999999", "1 1 1", "x" * 300],
    *["hp=0", "hp=-99", "dead=yes", "dead=no", "name=", "xp=-5", "a=b=c", "ann=4", "attack=2"],
    *["[bold]Grim [/x]", "Zoë 影", "O'Brien"],
]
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


def offered(scene, parameter, draft):
    """A prompt asks these at every key, whatever has been typed so far."""
    try:
        if parameter.about.when:
            parameter.about.when(scene, draft)
        chooser = parameter.about.choices
        return [choice.value for choice in chooser(scene, draft)] if chooser else []
    except Refusal:
        return []


def plausible(random, scene, verb):
    """Mostly what the verb's prompt would offer, mixed with the odd and the hostile."""
    draft, positional, options = {}, [], []
    for each in parameters(verb):
        if not each.required and random.random() < (0.3 if each.positional else 0.75):
            continue
        usual = offered(scene, each, draft) or (NUMBERS if each.kind is int else WORDS)
        word = random.choice(usual if random.random() < 0.85 else WORDS)
        draft[each.name] = word = word + random.choice(NUMBERS) * word.endswith("=")
        if each.positional:
            positional.append(word)
        else:
            options += [each.flag] if each.kind is bool else [each.flag, word]
    options += ["--force"] * (random.random() < 0.25)
    return [*verb.verb.split(), *positional, *options]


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
