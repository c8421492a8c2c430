import json
import shutil

import pytest
import tomli
from jsonschema import Draft202012Validator

from support.table import GAMES, Table, gmscreen


def complaints(file):
    """What an editor would say, by the schema that the file's first line names."""
    first = file.read_text().partition("\n")[0]
    assert first.startswith("#:schema "), file
    schema = json.loads((file.parent / first.removeprefix("#:schema ")).read_text())
    errors = Draft202012Validator(schema).iter_errors(tomli.loads(file.read_text()))
    return [error.message for error in errors]


@pytest.mark.parametrize("game", GAMES)
def test_every_file_of_a_played_sample_fits_the_schema_that_it_names(tmp_path, game):
    table = Table.new(tmp_path, game, adventure=True)
    table.do("create Ada", "fight start", "fight add Mudman --hp 5", "fight keep mudman")
    table.do("effect add ada blessed --for 3r", "fight pause", "retire ada", "fight start")
    table.write("house-rules.toml", table.read("house-rules.toml") + "[time]\nturn_minutes = 5\n")
    files = list(table.root.rglob("*.toml"))
    assert {"archive", "bestiary", "characters", "fights"} <= {file.parent.name for file in files}
    assert {file: found for file in files if (found := complaints(file))} == {}


def test_a_blank_campaign_is_set_up_for_completion_and_a_wrong_type_is_caught(table):
    assert complaints(table.root / "house-rules.toml") == []
    table.edit("campaign.toml", "die = 6", 'die = "six"')
    assert complaints(table.root / "campaign.toml") == ["'six' is not of type 'integer'"]


def test_schema_writes_the_schemas_again(table):
    before = table.files()
    shutil.rmtree(table.root / "schemas")
    table.do("schema --dry-run")
    assert not (table.root / "schemas").exists()
    for schema in table.json("schema")["schemas"].values():
        Draft202012Validator.check_schema(schema)
    assert table.files() == before


def test_an_init_that_was_cut_short_can_be_run_again(adventure):
    whole = adventure.files()
    (adventure.root / "campaign.toml").unlink()
    adventure.write("party.toml", adventure.read("party.toml")[:30])
    assert Table.new(adventure.root, adventure=True).files() == whole


def test_init_overwrites_nothing_of_the_gms(tmp_path):
    (tmp_path / "party.toml").write_text("purse = 1\n")
    assert "already has a party.toml" in gmscreen("init", tmp_path, "--sample").err
    assert [file.name for file in tmp_path.iterdir()] == ["party.toml"]
