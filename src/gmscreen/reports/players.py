"""What the players may know of the game as it stands."""

from gmscreen.play import condition, order
from gmscreen.play.scene import AnyScene

BADLY_HURT = 0.5


def in_sight(scene: AnyScene) -> list[str]:
    """The order without its hidden monsters, and then any of the party who are not in it."""
    line = order.running_order(scene) if scene.fight else []
    everyone = dict.fromkeys([*line, *scene.marching_order()])
    return [who for who in everyone if who not in scene.foes or not scene.foes[who].hidden]


def turn_as_seen(scene: AnyScene) -> list[str]:
    """On a hidden monster's turn, the marker rests where it could be if there were none."""
    if not scene.fight:
        return []
    seen = set(in_sight(scene))
    if acting := [who for who in order.acting(scene) if who in seen]:
        return acting
    able = {who for who in seen if not scene.why_out(who)}
    if ahead := [who for who in order.waiting(scene) if who in able]:
        return [who for who in order.sharing_turn(scene, ahead[0]) if who in seen]
    behind = [who for who in scene.fight.acted if who in able]
    if behind and scene.settings.initiative.by == "side":
        return [who for who in behind if scene.with_party(who) == scene.with_party(behind[-1])]
    return behind[-1:]


def standing_as_seen(scene: AnyScene, who: str) -> str:
    if who in scene.characters:
        return "  ".join(
            [condition.pools_line(scene, who), ", ".join(condition.state_words(scene, who))]
        )
    if scene.is_down(who):
        return "down"
    health = scene.health(who)
    return "unhurt" if health >= 1 else "hurt" if health > BADLY_HURT else "badly hurt"
