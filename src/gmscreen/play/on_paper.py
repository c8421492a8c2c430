"""Entering someone who exists on paper: their level, maximums and XP as they stand."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.play.game_verbs import Create
from gmscreen.play.scene import AnyScene
from gmscreen.play.scores import read_level
from gmscreen.play.verb import Draft, Opt


class CreateOrEnter(Create, frozen=True, kw_only=True):
    """Create a character, or enter one from paper. Whatever is not given is rolled or defaulted."""

    level: Annotated[
        int | None, Opt("For someone who exists on paper: their level.", seldom=True)
    ] = None
    max_hp: Annotated[
        int | None, Opt("Their maximum hit points, with every bonus counted.", seldom=True)
    ] = None
    xp: Annotated[int | None, Opt("Their XP, if not the least for the level.", seldom=True)] = None

    @property
    def on_paper(self) -> bool:
        """Then the scores that are typed already hold all that age and levels gave."""
        return bool(self.maximums()) or (self.level, self.max_hp, self.xp) != (None, None, None)

    @property
    def starting_level(self) -> int:
        return 1 if self.level is None else read_level(str(self.level))

    def maximums(self) -> dict[str, int]:
        """Those that were typed for pools other than hit points."""
        return {}

    def adjust(self, scene: AnyScene, who: str) -> None:
        if self.xp is not None and self.xp < 0:
            raise Refusal("XP can't be negative. Give 0 or more.", about=str(self.xp))
        scene.edit(who, xp=_least_xp(scene, who) if self.xp is None else self.xp)
        hit_points = {} if self.max_hp is None else {hp_pool(scene, who): self.max_hp}
        for pool, number in (self.maximums() | hit_points).items():
            set_maximum(scene, who, pool, number)


def is_on_paper(scene: AnyScene, draft: Draft) -> bool:
    """For the rows of a form that only someone from paper needs."""
    return any(draft.get(name, "").strip() for name in ("level", "max_hp", "xp"))


def hp_pool(scene: AnyScene, who: str) -> str:
    return scene.system.hp_pool or scene.sheet(who).temp_pool


def set_maximum(scene: AnyScene, who: str, pool: str, number: int) -> None:
    label = scene.sheet(who).pools[pool].label
    if number < (least := int(pool == hp_pool(scene, who))):
        raise Refusal(
            f"Maximum {label} can't be {number}. Give {least} or more.", about=str(number)
        )
    changed = scene.system.with_maximum(scene.characters[who], pool, number)
    if scene.system.lasting_sheet(changed).pools[pool].total != number:
        raise Refusal(f"The rules don't allow a maximum {label} of {number}.", about=str(number))
    scene.put(who, changed)


def _least_xp(scene: AnyScene, who: str) -> int:
    sheet, character = scene.sheet(who), scene.characters[who]
    if "next_level_xp" not in sheet.values or sheet.total("level") == 1:
        return int(character.xp)
    return scene.system.sheet(replace(character, drained={"level": 1})).total("next_level_xp")
