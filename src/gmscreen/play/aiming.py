"""What `use` and a game's `cast` share: choosing targets, and taking more than one turn."""

from collections.abc import Iterable

from gmscreen.errors import Refusal
from gmscreen.model.abilities import Ability
from gmscreen.model.events import Kind
from gmscreen.model.fights import Casting
from gmscreen.play import choices, order
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name
from gmscreen.play.verb import Choice
from gmscreen.play.who import find_many
from gmscreen.words import counted, listing


def offered(scene: AnyScene, who: str, ability: Ability) -> list[Choice]:
    """Enemies for what harms and friends for what helps, the worst hurt first."""
    if not ability.is_played:
        return []
    if not ability.is_helpful:
        return choices.targets(scene, {"who": who}) if order.enemies(scene, who) else []
    friends = [who, *order.allies(scene, who)]
    if ability.healing is not None:
        friends.sort(key=scene.health)
    return choices.as_choices(scene, friends)


def aim(scene: AnyScene, name: str, ability: Ability, typed: Iterable[str]) -> list[str]:
    named = dict.fromkeys(who for text in typed for who in find_many(scene, text))
    targets = [who for who in named if not scene.is_dead(who)]
    if named and not targets:
        raise Refusal(f"Dead already: {listing(map(scene.name, named))}. Choose another target.")
    if len(targets) > ability.targets and ability.changes_targets:
        scene.forbid(f"{name} takes {counted(ability.targets, 'target')}.", "Name fewer")
    return targets


def break_cover(scene: AnyScene, who: str) -> None:
    if who in scene.foes and scene.foes[who].hidden:
        scene.edit(who, hidden=False)


def put_off(scene: AnyScene, who: str, name: str, casting: Casting) -> bool:
    """Whether it has to wait for later turns of a fight."""
    if not (casting.turns and scene.fight and who in scene.fight.initiative):
        return False
    scene.edit_fight(casting={**scene.fight.casting, who: casting})
    soon = ("on ", Name(who), "'s next turn") if casting.turns == 1 else f"in {casting.turns} turns"
    scene.tell(Kind.CASTING, f"{name} goes off ", soon, ".", about=[who])
    return True
