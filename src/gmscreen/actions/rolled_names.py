"""A name for someone whom the players have just asked about."""

from gmscreen.actions.table_rolls import roll_on
from gmscreen.dice.notation import die_of
from gmscreen.errors import Refusal
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Choice, Draft
from gmscreen.words import MAX_NAME, clip, fresh_id, pick

_TRIES = 20
# For a campaign with no table of names.
_GIVEN = (
    "Abbo Alys Berrin Brida Cade Corla Dunn Edda Elric Fenna Garth Gisla Hob Ilse Joss Kerra "
    "Lorn Maud Nevin Odda Perrin Quenna Rolf Sabeth Tam Ulla Varn Wenna Yorrel Zell"
)
_FAMILY = (
    "Ashlock Barrow Brack Coldwell Crake Dray Fallow Garner Hatch Holt Kettle Larch Mallow Marl "
    "Nettle Oakes Pike Reed Rook Sallow Sedge Stroud Tarn Thatch Tunnock Vetch Wain Weir Wick"
)


def _of_names(scene: AnyScene) -> list[str]:
    """One called just `names` comes first."""
    tables = (key for key in scene.tables if {"name", "names"} & set(key.split("-")))
    return sorted(tables, key=len)


def name_tables(scene: AnyScene, draft: Draft) -> list[Choice]:
    every = dict.fromkeys([*_of_names(scene), *scene.tables])
    return [Choice(key, usual=False) for key in every]


def rolled_name(scene: AnyScene, typed_table: str) -> str:
    """One that no page has yet."""
    usual = next(iter(_of_names(scene)), "")
    table = pick(typed_table, scene.tables, "table") if typed_table else usual
    for _ in range(_TRIES):
        if table and not scene.tables[table].left:
            break
        name = clip(roll_on(scene, table), MAX_NAME) if table else _made_up(scene)
        if fresh_id(name, ()) not in scene.world.paths:
            return name
    if table and not typed_table:
        return _made_up(scene)
    raise Refusal("Every name that was rolled is taken. Type one.")


def _made_up(scene: AnyScene) -> str:
    lists = _GIVEN.split(), _FAMILY.split()
    return " ".join(names[scene.roll(die_of(len(names))).total - 1] for names in lists)
