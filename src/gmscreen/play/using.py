"""Using an ability, an item or a spell: the checks, the payment, and then the resolver."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.model.abilities import Ability
from gmscreen.model.events import Kind
from gmscreen.model.fights import Casting
from gmscreen.play import abilities, aiming, phases, turns, uses
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name
from gmscreen.play.uses import Usable


def use(scene: AnyScene, who: str, chosen: Usable, typed: Iterable[str], about: str) -> None:
    """`typed` names the targets, and `about` is what was typed for the thing itself."""
    ability = chosen.ability
    # What happens at a death or on a hit is no deed of its owner's.
    if ability.when == "turn":
        turns.ready_to_act(scene, who)
    if not chosen.ready:
        overcast = chosen.spell and scene.system.spell_pool
        cure = "Use `cast --overcast`" if overcast else "Choose something else"
        spent = f"{scene.name(who)} can't use {chosen.name} now ({chosen.left})."
        scene.forbid(spent, cure, about=about)
    targets = aiming.aim(scene, chosen.name, ability, typed)
    targets = targets or ([who] if ability.is_helpful else [])
    aiming.break_cover(scene, who)
    if _is_a_strike(chosen):
        phases.note_strike(scene, who, chosen.name, ability.speed)
    verb = f" {'casts' if chosen.spell else 'uses'} {chosen.name}"
    scene.tell(Kind.CAST if chosen.spell else Kind.USE, Name(who), verb, ".")
    chosen.pay(scene)
    if not ability.is_played or (ability.text and who in scene.foes and not chosen.spell):
        uses.show_text(scene, who, chosen.name, ability)
    casting = Casting(chosen.id, targets, ability.actions - 1, _kept(chosen), [*chosen.types])
    if not aiming.put_off(scene, who, chosen.name, casting):
        kind = Kind.SPELL if chosen.spell else Kind.ABILITY
        abilities.resolve(
            scene, who, ability, targets, name=chosen.name, types=chosen.types, kind=kind
        )


def preview(scene: AnyScene, who: str, chosen: Usable) -> str:
    left, does = chosen.left and f", {chosen.left}", abilities.gist(chosen.ability)
    said = [f"{chosen.name}{left}{does and ': '}{does.rstrip('.')}."]
    if _is_a_strike(chosen):
        said += phases.cautions(scene, who, chosen.name, chosen.ability.speed)
    return " ".join(said)


def _is_a_strike(chosen: Usable) -> bool:
    """Whether it stands for the round's one attack or spell, as drinking a potion does not."""
    ability = chosen.ability
    harms = ability.is_played and not ability.is_helpful
    return ability.when == "turn" and bool(chosen.spell or harms or ability.speed)


def _kept(chosen: Usable) -> Ability:
    """A copy to go off later, by when a scroll is gone."""
    # Only an ability's own keys, since a game's spell or an item has more.
    keys = {key: getattr(chosen.ability, key) for key in Ability.__struct_fields__}
    return replace(Ability(**keys), name=chosen.name)
