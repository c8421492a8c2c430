"""The campaigns that the benchmark plays."""

from datetime import date, timedelta
from random import Random

from support.repo import commit_all, git, introduce
from support.table import Table

UNDO_STEPS = 1100
PAGES, ROOMS = 2000, 8
# Each search with what it must show: a word of one room alone, and words of nearly every room.
SEARCHES = {"rare": ("astrolabe", "Orrery"), "common": ("stone door", "1 of 20+")}


def sample(root, foes=0):
    """The Tiat sample in a repository, with a fight running if there are foes."""
    table = Table.new(root, adventure=True)
    table.do("set pip hp=30000", "encounter add eight orc --count 8")
    if foes:
        table.do("fight start", f"fight add orc --count {foes} --hp 500 --seed 1")
    git(root, "init", "--quiet")
    introduce(root)
    commit_all(root)
    return table


def stat_blocks(file, count=1000):
    """A bestiary in labelled lines, in which no value comes so often that a cache would serve."""
    file.write_text(
        "".join(
            f"## Fen Beast {n}\n\nIt waits in the reeds by pool {n}, and drags its prey under.\n\n"
            f"Armour Class: {n % 9} [{19 - n % 9}]\nHit Dice: {n % 12 + 1}+{n % 3 + 1}*\n"
            f"Attacks: 2 × claw (1d4+{n % 5 + 1}), 1 × bite ({n % 4 + 1}d8 + poison)\n"
            f"THAC0: {19 - n % 7} [+{n % 7}]\nMovement: 120' (40')\n"
            f"Saving Throws: D10 W11 P12 B13 S14 (4)\nMorale: {n % 7 + 5}\nXP: {n + 10}\n"
            "Number Appearing: 1d6 (2d8)\n\n**Poison:** Causes death (save versus poison).\n\n"
            for n in range(count)
        )
    )
    return file


def bleeding(root):
    """Twelve who all bleed and regenerate, so that every turn rolls, tells and saves something."""
    table = sample(root)
    table.write("bestiary/knitter.toml", 'name = "Knitter"\nhp = 500\nregenerates = 1\n')
    table.do(
        "set pip hp=6",
        "effect add party hardy --mod max_hp=500",
        "fight start --seed 1",
        "fight add knitter --count 7 --seed 1",
        "damage foes 10",
        "effect add * bleeding --damage 1d4+1 --for 100r",
        "effect add party regenerating --heal 1",
    )
    commit_all(root)
    return table


def ten_years(root, foes=0):
    """500 archived characters, 2,000 monsters, 100,000 journal lines, and a full undo history."""
    table = sample(root, foes)
    character, monster = (
        table.read("characters/pip.toml"),
        table.read("bestiary/drowned-sexton.toml"),
    )
    for number in range(500):
        table.write(f"archive/veteran-{number}.toml", character)
    for number in range(2000):
        table.write(f"bestiary/horror-{number}.toml", monster)
    for week in range(1, 501):
        lines = "- Day 12, 14:20: Ghoul 1 hits Pip (d20 15+2 against AC 13) for 6.\n" * 200
        table.write(f"journal/{date.today() - timedelta(weeks=week)}.md", lines)
    script = root.with_suffix(".txt")
    script.write_text("purse 1\n" * UNDO_STEPS)
    table.do(f"run {script}")
    commit_all(root)
    return table


def large_world(root, foes=0):
    """The sample with 2,000 more pages and 10 MB of text. Half are places, and half people."""
    table, chance = sample(root, foes), Random(1)
    sounds = [start + end for start in "bdfghklmnprstvw" for end in ("a", "en", "il", "or", "um")]
    words = ["".join(chance.choices(sounds, k=chance.randint(1, 3))) for _ in range(8000)]
    words += ["the", "a", "of", "stone", "door", "miller’s", "—", "café"] * 200

    def prose(count):
        return " ".join(chance.choices(words, k=count)).capitalize() + "."

    def room(key):
        return (
            f"## {key}. {prose(2)[:-1]}\n\n> {prose(30)}\n\n{prose(90)} 1d6 skeletons guard 20 gp. "
            f"See [[Person {chance.randrange(PAGES // 2)}]].\n\nExits: {key % ROOMS + 1}\n\n"
        )

    for folder in ("places", "people"):
        (root / "world" / folder).mkdir(parents=True, exist_ok=True)
    for number in range(PAGES // 2):
        rooms = "".join(map(room, range(1, ROOMS + 1)))
        rooms += "## 9. Orrery\n\nA brass astrolabe.\n" * (number == 700)
        table.write(f"world/places/delve-{number}.md", f"# Delve {number}\n\n{rooms}")
        life = "\n\n".join(prose(130) for _ in range(4))
        person = f"# Person {number}\n\n{life} Lives in [[Delve {number}#1]].\n"
        table.write(f"world/people/person-{number}.md", person)
    assert sum(file.stat().st_size for file in root.glob("world/**/*.md")) >= 10**7
    commit_all(root)
    return table
