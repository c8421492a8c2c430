"""Importing on the screens."""

import json
import tomllib

from support.seat import sitting


async def test_a_path_is_completed_and_previewed_and_the_scale_is_asked(
    table, tmp_path, monkeypatch
):
    hag = {"name": "Fen Hag", "ac": 5, "hd": "3", "morale": 9}
    (tmp_path / "old books").mkdir()
    (tmp_path / "old books/fen.json").write_text(
        json.dumps([hag, hag | {"name": "Imp", "aac": 14}])
    )
    monkeypatch.chdir(tmp_path)
    before = table.files()
    async with sitting(table.root) as gm:
        assert "1 monster: imp." in await gm.type("<ol<tab><tab>")
        await gm.type("⏎")
        await gm.until("unarmoured ›")
        assert table.files() == before
        await gm.type("9⏎⏎")
        await gm.until("bestiary/fen-hag.toml")
    assert tomllib.loads(table.read("bestiary/fen-hag.toml"))["ac"] == 16
    table.do("undo")
    assert table.files() == before
