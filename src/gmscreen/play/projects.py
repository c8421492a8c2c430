"""Putting a project on the clock."""

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.downtime import Project
from gmscreen.model.events import Kind
from gmscreen.model.time import Moment
from gmscreen.play import coin
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name
from gmscreen.play.upkeep import pay
from gmscreen.words import counted, fresh_id


def begin_project(scene: AnyScene, project: Project, days: int) -> str:
    """Pays for it, sets its date `days` from now, and returns its id."""
    if days < 1 or project.cost < 0:
        raise Refusal("A project takes 1 day or more, and costs 0 or more.")
    worker = scene.name(project.who)
    if scene.is_dead(project.who):
        scene.forbid(f"{worker} is dead.", "Choose another worker")
    project = replace(project, until=Moment(scene.now + scene.rules.time.seconds(f"{days}d")))
    scene.system.begin_project(scene, project)
    pay(scene, project.who, project.cost)
    key = fresh_id(project.name, {*scene.clock.projects, *scene.clock.reminders})
    scene.clock = replace(scene.clock, projects={**scene.clock.projects, key: project})
    cost = f" and {coin.spell(scene, project.cost)}" if project.cost else ""
    scene.tell(
        Kind.PROJECT, Name(project.who), f" begins {project.name}: {counted(days, 'day')}{cost}."
    )
    return key
