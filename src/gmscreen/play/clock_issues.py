"""What is wrong with the threats and the journey in clock.toml."""

from collections.abc import Iterator

from gmscreen.model.downtime import Clock
from gmscreen.model.record import Issue
from gmscreen.play.references import required, unknown
from gmscreen.play.scene import AnyScene
from gmscreen.play.threats import interval


def clock_issues(scene: AnyScene, clock: Clock) -> Iterator[Issue]:
    for key, threat in clock.threats.items():
        yield from unknown(("threats", key, "faction"), threat.faction, scene.world.paths, "page")
        if threat.every and not interval(scene, threat):
            why = "The clock can't fill a step this often, or this seldom. Write a time such as 3d."
            yield Issue(("threats", key, "every"), why)
    if journey := clock.journey:
        if journey.to not in scene.world:
            yield from required(("journey", "to"), journey.to, scene.world.paths, "place")
        if journey.by not in scene.world:
            yield from unknown(("journey", "by"), journey.by, scene.world.paths, "place")
