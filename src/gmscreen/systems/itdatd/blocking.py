"""Landing a hit, and blocking it: as it is rolled, or once its damage is known."""

from typing import Annotated

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.model.fights import Hit
from gmscreen.play import choices, order, phases
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Name, News, Piece, gm, numbers_of
from gmscreen.play.verb import COMBAT, Arg, Choice, Draft, FightAction, Key, Role
from gmscreen.play.who import find
from gmscreen.systems.itdatd import shields
from gmscreen.systems.itdatd.blow_rules import absent
from gmscreen.systems.itdatd.rules import ItdatdScene

_TEMP = "temp"


def why_no_block(scene: ItdatdScene, who: str) -> str:
    """Words to follow their name; empty if they can block."""
    if not scene.rules.blows.block or shields.BLOCK not in scene.sheet(who).values:
        return "has no shield to block with"
    if scene.fight and scene.fight.reacted.get(who) == scene.fight.round:
        return "has reacted this round"
    return (reason := scene.why_out(who)) and f"is {reason}"


def soak(scene: ItdatdScene, who: str) -> int:
    return max(0, scene.sheet(who).total(shields.BLOCK))


def spend_reaction(scene: ItdatdScene, who: str) -> None:
    if fight := scene.fight:
        scene.edit_fight(reacted=fight.reacted | {who: fight.round}, hits=without(fight.hits, who))


def _points(scene: ItdatdScene, who: str) -> dict[str, int]:
    return scene.pools(who) | {_TEMP: scene.get(who).temp}


def land(
    scene: ItdatdScene, who: str, damage: int, pool: str | None, types: tuple[str, ...]
) -> str:
    """As `Scene.hurt`, and keeps what `block` would need."""
    if not scene.fight or why_no_block(scene, who):
        return scene.hurt(who, damage, pool, types=types)
    before, was = _points(scene, who), scene.characters.get(who)
    news = scene.hurt(who, damage, pool, types=types)
    lost = {key: before[key] - now for key, now in _points(scene, who).items() if now < before[key]}
    healing = (
        {"marks": was.marks, "fresh": int(was.freshly_wounded)} if was and "hp" in lost else {}
    )
    fight = scene.running()
    hits = {key: hit for key, hit in without(fight.hits, who).items() if hit.round == fight.round}
    if lost:
        hits[who] = Hit(fight.round, damage, pool or "", [*types], lost, healing)
    scene.edit_fight(hits=hits)
    hint = f" A `block` would leave {max(0, damage - soak(scene, who))}."
    return news + News(hint, gm(hint)) if lost else news


def blood(scene: ItdatdScene, who: str, hp_before: int) -> Piece:
    lost = hp_before - scene.pool(who, "hp") if "grit" in scene.sheet(who).pools else 0
    return (", and draws blood", numbers_of(who, f": {lost} HP")) if lost > 0 else ""


def _open_hits(scene: AnyScene) -> dict[str, Hit]:
    fight, here = scene.running(), scene.everyone()
    return {who: hit for who, hit in fight.hits.items() if hit.round == fight.round and who in here}


def _just_hit(scene: AnyScene, draft: Draft) -> list[Choice]:
    return choices.as_choices(scene, [*reversed(_open_hits(scene))]) if scene.fight else []


def _take_back(scene: ItdatdScene, who: str, hit: Hit) -> None:
    """By what it cost, so that whatever has befallen them since still stands."""
    pools = scene.sheet(who).pools
    for pool in pools.keys() & hit.lost.keys():
        scene.set_pool(who, pool, min(pools[pool].total, scene.pool(who, pool) + hit.lost[pool]))
    scene.edit(who, temp=max(0, scene.get(who).temp + hit.lost.get(_TEMP, 0)))
    if "hp" in hit.lost and who in scene.characters:
        marks, fresh = max(0, hit.was.get("marks", 0)), bool(hit.was.get("fresh"))
        scene.edit(who, dead=False, overkill=None, marks=marks, freshly_wounded=fresh)


class Block(FightAction, frozen=True, kw_only=True):
    """Block the last hit on someone in this round with their shield. It is their one reaction."""

    verb = "block"
    key = Key("G", "block", (COMBAT,), rank=6)

    who: Annotated[str, Arg("One who has just been hit.", "WHO", _just_hit, role=Role.CREATURE)]

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return FightAction.unavailable(scene) if scene.rules.blows.block else absent("blocks")

    def hit_on(self, scene: ItdatdScene, who: str) -> Hit:
        if shields.BLOCK in scene.sheet(who).values and (hit := _open_hits(scene).get(who)):
            return hit
        reason = why_no_block(scene, who) or "has taken no attack's damage this round"
        raise Refusal(f"{scene.name(who)} {reason}.", about=self.who)

    def apply(self, scene: ItdatdScene) -> None:
        who = find(scene, self.who)
        hit, died = self.hit_on(scene, who), scene.is_dead(who)
        _take_back(scene, who, hit)
        spend_reaction(scene, who)
        hp, left = scene.pool(who, "hp"), max(0, hit.damage - soak(scene, who))
        pool = hit.pool if hit.pool in scene.sheet(who).pools else None
        news: Piece = scene.hurt(who, left, pool, types=hit.types) if left else ""
        if died and not scene.is_dead(who):
            news = scene.news(who, "lives"), news
        does = " blocks", numbers_of(who, f", so that the hit does {left}"), blood(scene, who, hp)
        scene.tell(Kind.DAMAGE, Name(who), does, ".", news, shields.strain(scene, who))

    def preview(self, scene: ItdatdScene) -> str:
        who = find(scene, self.who)
        damage = self.hit_on(scene, who).damage
        said = f"The hit for {damage} becomes {max(0, damage - soak(scene, who))}."
        if phases.has_struck(scene, who) and who in order.acting(scene):
            return f"{said} Nobody both acts and reacts in one phase."
        return said
