"""What the shared actions and the screens may rely on in any game."""

import pytest
from msgspec.structs import replace

from gmscreen.campaign import OpenCampaign
from gmscreen.language import catalog
from gmscreen.play.verb import parameters
from gmscreen.systems import system_ids
from support.sixth_game import SIXTH
from support.table import GAMES, Table

ORIGINS = {"text", "game", "default", "house", "sheet", "effect"}
# The screens take these for themselves.
SCREEN_KEYS = {*"1234jkJK/:?qoy", "space", "ctrl+p", "enter", "tab", "escape"}

# The ids that scripts may use: values, pools, and the status of one with nothing left.
IDS = {
    "tiat": (
        "level fighting magic specialism fighting_bonus skill_points prepared_max dies_at ac"
        " str dex con int wis cha",
        "hp mp",
        "dead",
    ),
    "itdatd": (
        "brawn logic brawn_attack brawn_damage encumbrance_bonus force precision_attack"
        " precision_damage manipulation speed_bonus ac_bonus save_bonus grit_bonus extra_languages"
        " illusion_immunity mind_immunity acuity reaction max_henchmen loyalty",
        "grit hp",
        "dead",
    ),
    "lucky-stars": ("str agi dex fort kno ins cha will", "def vit luck ap stress", None),
    "cool-name": (
        "dodge parry block mind_defense spirit_defense initiative",
        "body mind spirit",
        "incapacitated",
    ),
    "slayers": (
        "level physique repository_physique martial_power martial_accuracy martial_speed"
        " martial_crit spell_power magic_accuracy spell_speed spell_crit",
        "life mana stamina",
        "incapacitated",
    ),
    SIXTH: ("level might wits", "wind pebbles", "winded"),
}


def test_the_sixth_game_is_found_only_through_its_entry_point(request):
    assert sorted(system_ids()) == sorted(GAMES)
    request.getfixturevalue("sixth_game")
    assert sorted(system_ids()) == sorted([*GAMES, SIXTH])


def test_a_name_alone_makes_a_legal_character_with_the_promised_ids(party, game_id):
    values, pools, status = IDS[game_id]
    sheet = party.json("show ann")
    assert set(values.split()) <= set(sheet["values"])
    assert list(sheet["pools"]) == pools.split()
    rising = OpenCampaign(party.root).system.rising_pools
    for key, pool in sheet["pools"].items():
        assert pool["current"] == (0 if key in rising else pool["max"])
    assert party.json("validate")["problems"] == []
    party.do("damage ann 9999")
    assert OpenCampaign(party.root).scene().is_down("ann")
    assert status is None or status in party.statuses("ann")


def test_every_number_is_the_sum_of_parts_that_name_their_origin(party):
    scene = OpenCampaign(party.root).scene()
    sheet, shown = scene.sheet("ann"), party.values("ann")
    for key in sheet.values:
        why = party.json(f"why ann {key}")
        assert sum(part["amount"] for part in why["parts"]) == why["total"] == shown[key]
        assert all(part["label"] and part["origin"] in ORIGINS for part in why["parts"])
    columns = (*scene.system.party_columns, *scene.system.combat_columns)
    assert {column.value for column in columns} <= set(sheet.values)


def test_every_value_that_takes_a_modifier_shows_it_in_why(party):
    sheet = OpenCampaign(party.root).scene().sheet("ann")
    keys = sorted(sheet.moddable & set(sheet.values))
    party.do(f"effect add ann blessed --mod {','.join(f'{key}=1' for key in keys)}")
    blessed = OpenCampaign(party.root).scene().sheet("ann")
    assert keys
    for key in keys:
        assert ("blessed", 1) in [(part.label, part.amount) for part in blessed.values[key].parts]


def test_a_sheet_does_not_depend_on_the_current_pools(party):
    scene = OpenCampaign(party.root).scene()
    drained = replace(scene.get("ann"), pools=dict.fromkeys(scene.sheet("ann").pools, 0))
    assert scene.system.describe(drained) == scene.system.describe(scene.get("ann"))


def test_a_file_with_only_a_name_is_a_character(party):
    party.write("characters/cy.toml", 'name = "Cy"\n')
    party.do("show cy", "rest", "level-up cy", "damage cy 1")
    assert party.json("validate")["valid"]


def test_wounds_land_and_healing_stops_at_the_maximum(party):
    before = party.json("show ann")["pools"]
    party.do("damage ann 1")
    assert party.json("show ann")["pools"] != before
    party.do("heal ann 99")
    assert party.json("show ann")["pools"] == before


def test_damage_that_goes_through_to_a_deeper_pool_says_so(party):
    before = party.json("show ann")["pools"]
    told = party.do("damage ann 9999")
    after = party.json("show ann")["pools"]
    lost = [before[pool]["current"] - after[pool]["current"] for pool in list(before)[1:]]
    assert ("That costs" in told) == any(lost)


def test_set_brings_back_the_fallen(party):
    pools = party.json("show ann")["pools"]
    party.do("damage ann 9999")
    party.do("set ann " + " ".join(f"{pool}={each['max']}" for pool, each in pools.items()))
    assert not OpenCampaign(party.root).scene().is_down("ann")


def test_an_evening_is_played_and_then_undone_byte_for_byte(party):
    start = party.files()
    what = next(iter(OpenCampaign(party.root).scene().sheet("ann").checks))
    lines = [
        "fight start --init ann=90,bo=80",
        "fight add Brute --count 2 --hp 30 --init 1",
        "effect add ann blessed --for 1r",
        "attack ann brute-1 --total 12 --damage 2",
        "attack brute-2 bo --total 12 --damage 1",
        f"check ann {what} --total 5",
        "morale",
        "reaction ann",
        "damage brute-1 9999",
        *["next"] * 3,
    ]
    party.do(*(f"{line} --seed 1" for line in lines))
    # With phases, round 2 is a single step, since all then strike in the same one.
    assert party.turn() == (3 if "phase" in party.json("fight show") else 2, "ann")
    assert "blessed" not in party.statuses("ann")
    later = ["fight end", "rest", "project ann Maps --days 3", "wait 1w", "award xp 100"]
    later += ["level-up ann", "hire bo ann --force", "retire bo"]
    assert "Ann finishes Maps" in party.do(*later)
    assert party.json("validate")["problems"] == []
    party.do(*["undo"] * (len(lines) + len(later)))
    assert party.files() == start


def test_each_verb_has_help_and_no_two_share_a_name_or_a_key(party):
    system = OpenCampaign(party.root).system
    own = [verb.verb for verb in system.verbs]
    assert {"create", "level-up", "attack", "check"} <= set(own)
    assert not set(own) & {verb.verb for verb in catalog.shared_verbs()}
    verbs = catalog.all_verbs(system).values()
    keys = [(screen, verb.key.key) for verb in verbs if verb.key for screen in verb.key.screens]
    assert [key for key in keys if keys.count(key) > 1 or key[1] in SCREEN_KEYS] == []
    for verb in system.verbs:
        assert party.do(f"{verb.verb} --help").startswith(f"Usage: {verb.verb}")
        assert all(each.about.help for each in parameters(verb))


@pytest.mark.parametrize("game", GAMES)
def test_each_sample_is_valid_and_each_of_its_encounters_starts(tmp_path, game):
    sample = Table.new(tmp_path / "sample", game, sample=True)
    assert sample.json("validate")["problems"] == []
    encounters = sample.json("encounter list")["encounters"]
    assert encounters
    for encounter in encounters:
        assert sample.json(f"fight start {encounter} --dry-run")["turn"]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_takes_a_race(tmp_path, game):
    table = Table.new(tmp_path / game, game)
    assert "Human" in table.do("create Pip --race Human", "show pip")
