"""Random arguments for any verb."""

from gmscreen.errors import Refusal
from gmscreen.play.verb import parameters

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
