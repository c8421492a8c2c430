"""What an ability does, in a few words for a sheet, a prompt or a preview."""

from gmscreen.model.abilities import LEVEL, Ability, AbilityEffect
from gmscreen.words import counted, listing, title


def gist(ability: Ability) -> str:
    """Its text, if it has nothing that the rules can play."""
    damage = "own HP as" if ability.damage_is_hp else ability.damage
    parts = [" ".join(f"{damage} {ability.type} damage".split())] if damage is not None else []
    parts += [f"heals {ability.healing}"] if ability.healing is not None else []
    parts += [f"{ability.temp} temporary"] if ability.temp is not None else []
    parts += ["death"] * ability.kills
    parts += [_effect(ability.effect)] if ability.effect else []
    parts += [
        f"drains {counted(n, key) if key == LEVEL and isinstance(n, int) else f'{n} {key}'}"
        for key, n in ability.drain.items()
    ]
    parts += [f"cures {listing(ability.cures)}"] if ability.cures else []
    parts += [f"{ability.save} save{' for half' * ability.half}"] if ability.save else []
    parts += [f"then {title(ability.then)}"] if ability.then else []
    parts += [f"{ability.targets} targets"] if ability.targets > 1 else []
    parts += [f"phase {ability.speed}"] if ability.speed and parts else []
    return ", ".join(parts) or ability.text


def _effect(effect: AbilityEffect) -> str:
    terms = [f"{effect.damage} a round"] if effect.damage is not None else []
    terms += [f"heals {effect.healing} a round"] if effect.healing is not None else []
    terms += ["save ends"] * bool(effect.ends_on_save)
    return f"{effect.name} {effect.lasts or ''}".strip() + (f" ({', '.join(terms)})" * bool(terms))
