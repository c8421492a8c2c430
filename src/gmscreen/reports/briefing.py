"""What the GM needs to hear as a game session begins or ends. It is not for the players."""

from collections.abc import Sequence

from gmscreen.actions.clock import agenda, when
from gmscreen.play import spoils
from gmscreen.play.places import here
from gmscreen.play.scene import AnyScene
from gmscreen.play.spoils import has_spoils
from gmscreen.play.verb import Reply
from gmscreen.play.world import key_of, page_of
from gmscreen.reports.story import outline
from gmscreen.store.journal_lines import Entry
from gmscreen.words import counted, listing

_LINES_OF_STORY = 12
_THINGS_DUE = 8


def briefing(scene: AnyScene, last_time: str, entries: Sequence[Entry]) -> Reply:
    place, story = here(scene), story_lines(scene, entries)
    lines = [f"It is {when(scene, scene.now)}."]
    if place:
        within = f", in {scene.world.name(page_of(place))}" if key_of(place) else ""
        lines.append(f"The party is at {scene.world.label(place)}{within}.")
    if last_time:
        lines += ["", f"Last time: {last_time}"]
        if earlier := len(story[:-_LINES_OF_STORY]):
            lines.append(f"  (After {counted(earlier, 'line')} that `export recap` has.)")
        lines += [f"  {line}" for line in story[-_LINES_OF_STORY:] or ["Nothing of note."]]
    coming = [f"{due[:1].upper()}{due[1:]}: {what}" for due, what in agenda(scene)]
    waiting = loose_ends(scene)
    more = [f"And {len(coming) - _THINGS_DUE} more: see `clock`."] * (len(coming) > _THINGS_DUE)
    due = [*waiting, *coming[:_THINGS_DUE], *more]
    lines += ["", "Due", *(f"  {line}" for line in due)] if due else ["", "Nothing is due."]
    return Reply(lines, {"place": place or None, "last_time": story, "due": [*waiting, *coming]})


def story_lines(scene: AnyScene, entries: Sequence[Entry]) -> list[str]:
    return [told.text for told in outline(scene, entries)]


def loose_ends(scene: AnyScene) -> list[str]:
    lines = [f"A fight is running, in round {scene.fight.round}."] if scene.fight else []
    if paused := listing(scene.paused, most=4):
        lines.append(f"Paused, for `fight resume`: {paused}.")
    if has_spoils(scene):
        lines.append(f"Spoils to award: {spoils.in_words(scene, scene.party.spoils)}.")
    if ready := [scene.name(who) for who in scene.living() if scene.sheet(who).can_level]:
        lines.append(f"{listing(ready)} can level up.")
    return lines
