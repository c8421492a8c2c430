"""An open campaign: do, undo, redo, reload. The only caller of writes in play."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from gmscreen.actions.perform import Outcome, perform
from gmscreen.dice.rolling import Dice
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event, Kind, Rolled
from gmscreen.play.scene import AnyScene, Scene
from gmscreen.play.verb import Action
from gmscreen.play.watched_scene import blaming_broken_files, problems_met, refuse_for, scene_for
from gmscreen.store import disk, history, journal, layout, replaying, saving
from gmscreen.store.document import Problem
from gmscreen.store.folder import Folder
from gmscreen.store.rulebooks import System
from gmscreen.store.steps import Step
from gmscreen.words import plain


class OpenCampaign:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = Folder(root)
        self.state: Campaign
        self.reload()

    @classmethod
    def nearest(cls, start: Path) -> "OpenCampaign":
        if not start.is_dir():
            raise Refusal(f"There is no folder {start}. Check the path, or use `gmscreen init`.")
        if (root := layout.find_campaign(start)) is None:
            raise layout.no_campaign(start)
        return cls(root)

    @property
    def system(self) -> System:
        return self.folder.system

    def scene(self) -> AnyScene:
        """A copy to look at. Nothing done to it is saved."""
        return Scene(self.state, self.system, Dice(seed=0))

    @contextmanager
    def reading(self) -> Iterator[AnyScene]:
        """A fresh copy for a report that must be whole, and so is refused by a broken file."""
        self.reload()
        scene = scene_for(self.state, self.system, Dice(seed=0))
        with blaming_broken_files(scene):
            yield scene
        refuse_for(problems_met(scene))

    def problems(self) -> list[Problem]:
        return self.folder.problems()

    def reload(self) -> None:
        with self.up_to_date():
            pass

    @contextmanager
    def up_to_date(self) -> Iterator[None]:
        """Holds the lock, with the files freshly read, so that no other writer's change is lost."""
        try:
            with disk.locked(self.root):
                saving.recover(self.root)
                self.state = self.folder.read()
                yield
        except OSError as error:
            raise Refusal(f"Can't use {self.root}: {error.strerror}. Check the folder.") from None

    def do(
        self,
        action: Action,
        dice: Dice,
        *,
        force: bool = False,
        dry_run: bool = False,
        progress: Callable[[float], None] = lambda done: None,
    ) -> Outcome:
        """`progress` is told from 0 to 1 of the saving, for as long as a Refusal can stop it."""
        with self.up_to_date():
            outcome = perform(self.state, self.system, action, dice, force)
            changes = self.folder.changes(
                self.state, outcome.campaign, outcome.moves, lambda done: progress(done / 2)
            )
            if outcome.events:
                changes.append(journal.addition(self.root, date.today(), outcome.events))
            if changes and not dry_run:
                told = [event.text for event in outcome.events] or outcome.reply.lines
                step = Step(plain(next(iter(told), action.verb)), changes)
                saving.save(self.root, step, progress=lambda done: progress((1 + done) / 2))
            if changes:
                self.state = self.folder.read()
            return outcome

    def record(self, kind: Kind, text: str, rolls: tuple[Rolled, ...], *, secret: bool) -> Event:
        """Writes in the journal what changes nothing, and so is no step for undo."""
        with self.up_to_date():
            event = Event(kind, self.scene().now, ((text, secret),), rolls=rolls)
            saving.add_to_journal(self.root, journal.addition(self.root, date.today(), [event]))
            return event

    def replay(
        self, *, undo: bool, force: bool = False, dry_run: bool = False
    ) -> replaying.Replayed:
        """Undoes or redoes one step, and returns what it was. Nothing is rolled again."""
        move = history.UNDO if undo else history.REDO
        with self.up_to_date():
            step = replaying.fitted(self.folder, move, force=force)
            if not dry_run:
                saving.save(self.root, step, move)
                self.state = self.folder.read()
            return replaying.Replayed(step.summary, passed_over=not step.changes)
