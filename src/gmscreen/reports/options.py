"""What someone can do with a turn, in the order of the keys that pick them."""

from msgspec import Struct

from gmscreen.play import abilities
from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Weaponry
from gmscreen.words import with_count

PICKING_KEYS = "1234567890abcdefghijklmnopqrstuvwxyz"


class Option(Struct, frozen=True):
    """`verb` plays it, with `given` for some of its parameters."""

    name: str
    does: str
    verb: str
    given: dict[str, str] = {}
    left: str = ""
    ready: bool = True


def options(scene: AnyScene, who: str) -> list[Option]:
    """One that is spent keeps its place, so that a monster's numbers never shift."""
    attacks = scene.sheet(who).attacks.values()
    usual = [each for each in attacks if each.count and who in scene.foes]
    found = [Option("All attacks", "", "attack")] if usual[1:] else []
    for each in attacks:
        times = each.count if who in scene.foes else 1
        given = {"weapon": each.id} | ({"times": str(times)} if times > 1 else {})
        does = f"{each.to_hit.text} {blow(each)}"
        found.append(Option(with_count(each.name, times), does, "attack", given))
    found += [
        Option(
            each.name,
            abilities.gist(each.ability),
            "cast" if each.spell else "use",
            {"spell" if each.spell else "what": each.id},
            each.left,
            each.ready,
        )
        for each in abilities.usable(scene, who)
    ]
    return found[: len(PICKING_KEYS)]


def blow(weapon: Weaponry) -> str:
    """Such as `1d4 fire and Numb`."""
    rider = f"and {weapon.on_hit.name or abilities.gist(weapon.on_hit)}" if weapon.on_hit else ""
    return " ".join(filter(None, [weapon.damage, *weapon.types, rider]))
