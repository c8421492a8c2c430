"""Life between delves: henchmen, and one downtime event a week."""

from gmscreen.model.downtime import Project
from gmscreen.model.time import DAY, Moment
from gmscreen.systems.itdatd.rules import ItdatdScene
from gmscreen.words import counted


def check_room(scene: ItdatdScene, employer: str) -> None:
    """The dead leave their places free."""
    serving = sum(scene.characters[who].serves == employer for who in scene.living())
    if serving >= (most := scene.sheet(employer).total("max_henchmen")):
        limit = f"{most} {'henchman' if most == 1 else 'henchmen'} at most, and has {serving}"
        scene.forbid(f"{scene.name(employer)} can lead {limit}.", "Choose another employer")


def loyalty(scene: ItdatdScene, who: str) -> int | None:
    """A henchman's loyalty comes from whoever they serve."""
    employer = scene.characters[who].serves if who in scene.characters else ""
    return scene.sheet(employer).total("loyalty") if employer in scene.characters else None


def book_event(scene: ItdatdScene, project: Project) -> None:
    if not (days := scene.rules.downtime.event_days):
        return
    worker = scene.characters[project.who]
    rule = f"Downtime is one event in {counted(days, 'day')}"
    busy = [each for each in scene.clock.projects.values() if each.who == project.who]
    if busy:
        until = f"{busy[0].name} until day {busy[0].until.day}"
        scene.forbid(f"{rule}, and {worker.name} is busy with {until}.", "Wait")
    elif worker.last_downtime is not None:
        free = Moment(worker.last_downtime + days * DAY)
        if scene.now.day < free.day:
            scene.forbid(f"{rule}, and {worker.name} is next free on day {free.day}.", "Wait")
    scene.edit(project.who, last_downtime=scene.now)
