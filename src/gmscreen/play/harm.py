"""Temporary points, regeneration, and the types of damage that a campaign knows."""

from gmscreen.model.events import Kind
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, numbers_of


def grant_temp(scene: AnyScene, who: str, amount: int) -> str:
    """The larger grant replaces the smaller. Returns what came of it, as `Scene.hurt` does."""
    label = scene.sheet(who).pools[scene.sheet(who).temp_pool].label
    if amount <= (had := scene.get(who).temp):
        kept = f" {had} temporary {label}" if had else ""
        return scene.news(who, "gains nothing", kept and f", and keeps{kept}")
    scene.edit(who, temp=amount)
    return scene.news(who, f"has {amount} temporary {label}")


def regenerate(scene: AnyScene, who: str, rounds: int = 1) -> None:
    """A wound of a type that stops it costs one round's worth."""
    if who not in scene.foes or not (rate := scene.monster(who).regenerates):
        return
    if scene.foes[who].regeneration_stopped:
        scene.edit(who, regeneration_stopped=False)
        rounds -= 1
        if not rounds and not scene.is_down(who):
            scene.tell(Kind.HEAL, Name(who), " does not regenerate this turn.", secret=True)
    if not rounds or scene.is_down(who):
        return
    before = scene.pools(who)
    news = scene.heal(who, rate * rounds)
    if gains := scene.gains(who, before):
        scene.tell(Kind.HEAL, Name(who), " regenerates", numbers_of(who, f" {gains}"), ".", news)
