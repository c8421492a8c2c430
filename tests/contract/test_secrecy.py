"""In every game, the players learn nothing of hidden foes, and no monster's numbers."""

import re
import shutil
from random import Random, getrandbits

import pytest

from gmscreen.model.events import Kind
from gmscreen.store import journal
from support.players import foes_seen, story, view
from support.sixth_game import SIXTH
from support.table import Table

# Every secret number has four digits or more, and every secret word has `hush` in it.
MARKED = re.compile(r"\d{4}|\d,\d{3}|hush", re.I)
NUMBERS = "--hp 86420 --ac 7331 --to-hit 4441 --damage 1"


@pytest.fixture
def dice(game_id):
    """Cool Name has no dice of its own for a check."""
    return " --roll 1d6" * (game_id == "cool-name")


def test_a_hidden_orc_hides_nothing_that_the_orc_chief_does(party, game_id):
    party.do("fight add Orc --hp 9 --hidden --start", "fight add Orc Chief --hp 30")
    party.do("damage orc-chief 2", "damage orc 1")
    assert story(party, Kind.DAMAGE) == ["Orc Chief takes 2 damage."]
    if game_id != SIXTH:
        party.do("attack orc-chief ann --total 99 --damage 1")
        assert [text.split(" for ")[0] for text in story(party, Kind.HIT)] == ["Orc Chief hits Ann"]


def test_no_roll_or_target_is_in_the_story(party, dice):
    party.do(f"fight add Brute {NUMBERS} --start")
    party.do(f"attack ann brute{dice}", f"attack brute ann{dice}", "blast brute 1d1")
    assert len(told := story(party)[-4:]) == 4
    assert not [text for text in told if "(" in text or MARKED.search(text)]
    assert story(party, Kind.SAVE) in (
        ["Brute saves and takes 0."],
        ["Brute fails to save and takes 1."],
    )


def test_a_monsters_temporary_points_and_hints_to_the_gm_are_not_in_the_story(party):
    party.do("create Cy", "level-up ann", "fight add Brute --hp 9 --start")
    party.do("heal brute 4004 --temp")
    assert "4004" in party.journal()
    assert not [text for text in story(party) if re.search("4004|`choose|`feature", text)]
    assert "`" not in party.do("export sheet ann")


def test_an_effects_terms_are_the_gms(party):
    party.do("fight add Hushwight --hp 9 --hidden --start")
    party.do("effect add ann cursed --for 7r --mod attack=-3")
    party.do("effect add bo dazed --until-turn-of hushwight")
    assert story(party, Kind.EFFECT) == ["Ann: cursed.", "Bo: dazed."]
    states = {each.name: each.state.split("  ")[-1] for each in view(party).creatures}
    assert states == {"Ann": "cursed", "Bo": "dazed"}
    assert "for 7r (attack -3)" in party.json("log cursed")["entries"][0]["text"]


@pytest.mark.parametrize("fate", ["fight show", "fight remove ghoul"])
def test_a_foe_who_is_never_revealed_leaves_no_trace(party, tmp_path, fate):
    """The players' record is that of the same fight without it."""
    party.do("fight start --init ann=9,bo=8")
    twin = Table(shutil.copytree(party.root, tmp_path / "twin"))
    party.do("fight add Ghoul --hp 5 --init 1 --hidden")

    def played(table, seen, caught):
        table.do("fight add Ghoul --hp 5 --init 2")
        yield view(table)
        table.do(f"blast {caught} 999 --seed 1", "next")
        table.do(fate if table is party else "fight show")
        table.do(f"effect add {seen} burning")
        yield view(table)
        table.do("fight end")
        yield view(table)

    assert list(played(party, "ghoul-2", "ghoul-2,ghoul")) == list(played(twin, "ghoul", "ghoul"))


def test_numbers_come_back_once_they_betray_nobody(party):
    party.do("fight add Ghoul --hp 9 --count 3 --hidden --start", "fight hide ghoul-1")
    assert foes_seen(party) == ["Ghoul"]
    party.do("fight hide ghoul-2")
    assert foes_seen(party) == ["Ghoul 1", "Ghoul 2"]
    party.do("fight hide ghoul-1,ghoul-3")
    assert foes_seen(party) == ["Ghoul", "Ghoul"]
    party.do("fight hide ghoul-1")
    assert foes_seen(party) == ["Ghoul 1", "Ghoul 2", "Ghoul 3"]


def commands(random, dice):
    """Anything but what would reveal a Hushwight: `fight hide`, or an attack of its own."""
    member, brute = random.choice(["ann", "bo"]), f"brute-{random.randint(1, 2)}"
    lurker = f"hushwight-{random.randint(1, 2)}"
    foe, anyone = random.choice([brute, lurker]), random.choice([member, brute, lurker])
    some = random.choice([anyone, "foes", "*", f"{member},{lurker}"])
    return [
        *["next"] * 3,
        f"attack {member} {foe}{dice}",
        f"attack {member} {foe} --total 99999 --damage 1",
        f"attack {brute} {anyone}{dice}",
        f"attack {brute} {anyone} --dice 1,{random.randint(1, 6)}{dice}",
        f"damage {some} 1d2",
        f"blast {some} 1d2",
        f"heal {some} 2d4",
        f"heal {foe} 4004 --temp",
        f"damage {lurker} 999999",
        f"check {foe} {random.choice(['save', 'str', 'strength', 'physique'])} --bonus 6161{dice}",
        f"effect add {some} marked --for 7717r --mod attack=5553",
        f"effect add {anyone} dazed --until-end-of {lurker}",
        f"effect add {lurker} hushed --helpless --for 2r",
        f"effect remove {some} marked",
        f"fight init {some} 3131",
        f"fight move {anyone} {random.choice(['up', 'down'])}",
        f"fight remove {foe}",
        f"fight hide {brute}",
        f"delay {anyone}",
        f"morale {some}",
        f"jot {anyone} hush",
        f"set {foe} ac=7337",
        f"set {member} notes=hush",
        f"luck {foe}",
        f"recover {brute}{dice}",
        f"remind 2r hush {anyone}",
        "note hush",
        "reaction",
        "undo",
        f"setting initiative.by {random.choice(['side', 'combatant'])}",
    ]


def test_random_play_lets_out_no_marked_secret(party, dice):
    random, done = Random(getrandbits(32)), 0
    for _ in range(2):
        party.do("set ann dead=no", "set bo dead=no", "heal party 99 --force")
        party.do(f"fight add Hushwight {NUMBERS} --xp 5005 --count 2 --hidden --start")
        party.do(f"fight add Brute {NUMBERS} --count 2")
        party.do("note so that no undo reaches the foes", "note hush", "note hush")
        for _ in range(40):
            line = random.choice(commands(random, dice))
            force = " --force" * (random.random() < 0.3)
            done += party.run(f"{line} --seed {random.randrange(999)}{force}").status == 0
            seen = view(party)
            assert not MARKED.search(" ".join(f"{c.name} {c.state}" for c in seen.creatures)), line
        party.do("fight pause", "fight resume", "fight end")
    assert done > 40
    assert MARKED.search(party.journal().partition("\n")[2])
    assert not [text for text in story(party) if MARKED.search(text)]
    for form in ("", "--full"):
        assert not MARKED.search(party.do(f"export recap {form}").partition("\n")[2])


PAGES = {
    "crypt.md": (
        "---\ntags: [hush]\n---\n# Crypt\n> Aloud in crypt.\n\nHush, see [[Hush Cult]].\n\n"
        "## 1. Gate\n> Aloud in crypt/1, by [[Hush Cult|a sign]]. %% hush %%\n\nHush. Exits: 2\n\n"
        "## 2. Hall\nHush: 4,321 gp.\n\n> [!secret]\n> Hush.\n\nHush.\n\n> Aloud in crypt/2.\n\n"
        "<!--\n> Hush.\n-->\n\n## 3. Hush Vault\n> Hush, for nobody comes here.\n"
    ),
    "people/marta.md": "# Marta\n> Aloud in marta.\n\nHush, she leads the [[Hush Cult]].\n",
    "hush-cult.md": "# Hush Cult\n> Hush, for it is never revealed.\n",
    "handouts/letter.md": (
        "---\nby: hush\n---\n# Letter\nAloud in letter, from [a friend](hush-cult.md) and\n"
        "[[Hush Cult|others]]. <!-- hush --> %%hush%%\n\n![[Hush Cult]]\n\n%% hush, left open\n"
    ),
}


def test_random_exploring_shows_just_what_is_revealed(table):
    random, revealed, ever_shown = Random(1), set(), set()
    for path, text in PAGES.items():
        (table.root / "world").mkdir(exist_ok=True)
        table.write(f"world/{path}", text)
    table.do("create Ann", "session start", "threat add Hush --steps 2 --every 20m --then hush")
    for _ in range(40):
        room = random.choice(["crypt/1", "crypt/2"])
        place = random.choice([room, room, "crypt", "marta", "letter"])
        verb = random.choice(["reveal", "reveal", "conceal", "go", "page jot", "clear"])
        table.do(f"{verb} {room if verb in ('go', 'clear') else place}{' hush' * ('jot' in verb)}")
        revealed |= {place} if verb == "reveal" else set()
        revealed -= {place} if verb == "conceal" else set()
        seen = view(table)
        assert not MARKED.search(repr((seen.place, seen.shown, seen.story, seen.outline)))
        shown = set(re.findall(r"Aloud in ([\w/]+)", repr(seen.shown)))
        assert {each for each in revealed if "/" not in each} <= shown <= revealed
        ever_shown |= shown
    assert len(ever_shown) == 5
    assert MARKED.search(table.journal().partition("\n")[2])
    assert not MARKED.search(table.do("export recap", "export recap --full"))


def test_a_built_in_game_tags_every_event_with_its_kind_and_ids(party, game_id):
    party.do("level-up ann", "fight add Brute --hp 30 --start", "attack ann brute --total 99")
    entries = journal.latest(party.root, 100)
    assert all(entry.tagged for entry in entries) == (game_id != SIXTH)
    assert all(entry.ids for entry in entries if entry.tagged and entry.kind != Kind.FIGHT_START)
