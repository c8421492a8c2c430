"""An imported calendar, set so that its today is the campaign's."""

from msgspec.structs import replace

from gmscreen.actions.import_batch import Batch
from gmscreen.model.calendar import date_of
from gmscreen.model.events import Kind
from gmscreen.model.settings import Calendar
from gmscreen.readers.calendars.draft import starting_on
from gmscreen.readers.reading import Reading

_PATH = "campaign.toml"


def put(batch: Batch, reading: Reading[Calendar]) -> None:
    """The clock stays where it is, so that nothing burns out or comes due."""
    scene = batch.scene
    for found in reading.found:
        present = None if scene.settings.calendar == Calendar() else scene.settings.calendar
        calendar = starting_on(found.thing, 2 - scene.now.day)
        if any(each.kind == "calendar" for each in batch.tally.imported):
            batch.skip(found.line, "A campaign has one calendar, and an earlier file gave it.")
        elif batch.may_write(found.line, "A calendar", _PATH, present, calendar):
            scene.settings = replace(scene.settings, calendar=calendar)
            scene.tell(Kind.EDIT, f"Today is {date_of(calendar, scene.now)}.", secret=True)
            batch.made("calendar", "calendar", _PATH)
