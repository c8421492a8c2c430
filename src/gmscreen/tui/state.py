"""What every screen shares: the open campaign, the selection, and the latest answer."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from msgspec import Struct

from gmscreen.actions.perform import why_unavailable
from gmscreen.campaign import OpenCampaign
from gmscreen.commands.command import Request, Session
from gmscreen.commands.merges import warnings_of
from gmscreen.errors import Misuse, NeedsAnswer, Refusal
from gmscreen.language import catalog
from gmscreen.language.parser import HelpWanted
from gmscreen.model.merges import Miscount
from gmscreen.play.scene import NO_FIGHT, AnyScene
from gmscreen.play.verb import ADVENTURE, COMBAT, PARTY, PREVIEW_LINES
from gmscreen.reports.styled.lines import Line, Look, wrap
from gmscreen.store import editions, journal
from gmscreen.tui.config import Preferences
from gmscreen.tui.keymap import Keymap, Shortcut, verb_shortcut
from gmscreen.tui.shortcuts import SHORTCUTS
from gmscreen.words import slug, suggest

_JOURNAL_KEPT = 60


class Report(Struct, frozen=True):
    """What a page shows, at whatever width it gets."""

    title: str
    lines_at: Callable[[int], list[Line]]
    from_end: bool = False
    # For a page that shows what a command would do: its name, and what carries it out.
    offer: tuple[str, Callable[[], None]] | None = None

    @classmethod
    def of_text(cls, title: str, text: Sequence[str], from_end: bool = False) -> "Report":
        def lines_at(width: int) -> list[Line]:
            indented = ((each.lstrip(), len(each) - len(each.lstrip())) for each in text)
            return [
                line for each, by in indented for line in wrap(each, width, margin=min(40, by + 1))
            ]

        return cls(title, lines_at, from_end)


class Notice(Struct, frozen=True):
    """Shown until the next key. An `answer` is a report that was too short for a page."""

    lines: Sequence[str] = ()
    look: Look = "plain"
    answer: bool = False


class Job(Struct):
    """A slow command in its thread."""

    name: str
    beside_play: bool
    keys_pressed: int
    percent: int = 0
    estimate: str = ""
    cancelled: bool = False


class UIState:
    def __init__(self, campaign: OpenCampaign, preferences: Preferences) -> None:
        self.campaign, self.preferences = campaign, preferences
        self.session = Session(campaign.root, campaign)
        self.session.on_screens = True
        # The screen from which the running fight was begun.
        self.at_peace = ADVENTURE if campaign.state.clock.place else PARTY
        self.showing = COMBAT if campaign.state.fight else self.at_peace
        # A page or room that waits for Adventure to show it.
        self.sought = ""
        # Whom the cursor is on. It is one for all screens, so 2 opens that one's sheet.
        self.who = ""
        self.marked: list[str] = []
        # `dismissed` is the notice that the key now being handled has taken away.
        self.notice = self.dismissed = Notice()
        # `page` waits to be opened, once nothing else has the keys.
        self.page: Report | None = None
        self.last_report: Report | None = None
        self.last_roll = ""
        # The last command, if only a rule stood in its way.
        self.refused: Request | None = None
        # A slow command that has stopped to ask, and waits for its prompt. It asks only once.
        self.asking: tuple[Request, NeedsAnswer] | None = None
        self.has_asked = False
        self.jobs: list[Job] = []
        self.keys_pressed = 0
        # How many of the journal's last entries the latest action wrote.
        self.fresh = 0
        # None outside a repository.
        self.uncommitted: bool | None = None
        # What git last told of recent merges, answered or not.
        self.miscounts: list[Miscount] = []
        self.scene: AnyScene = campaign.scene()
        # The verbs may be slow to list, so the first frame has only the screens' own keys.
        self.verbs = catalog.Verbs(campaign.system, ())
        # It leaves out whatever is slow to load, which follows as soon as it is painted.
        self.first_frame = True
        self.keymap = Keymap(SHORTCUTS, preferences.keys)
        self.look_again()

    def look_again(self) -> None:
        """Takes in the campaign as it is now held."""
        before, self.scene = self.scene, self.campaign.scene()
        if type(before.system) is not type(self.scene.system):
            self.learn_keys()
        problems = sorted(self.campaign.problems(), key=lambda problem: not problem.fatal)
        problems += warnings_of(self.campaign, self.miscounts)
        self.problems = [str(problem) for problem in problems]
        self.marked = [who for who in self.marked if who in self.scene.everyone()]
        for kept in ("journal", "stores"):
            vars(self).pop(kept, None)

    @cached_property
    def journal(self) -> list[journal.Entry]:
        return journal.latest(self.campaign.root, _JOURNAL_KEPT)

    @cached_property
    def stores(self) -> str:
        from gmscreen.reports.sheet import stores_line

        return stores_line(self.scene)

    def show(self, screen: str) -> None:
        """Marks don't come along, or a key there would fall on rows that are out of sight."""
        self.showing, self.marked = screen, self.marked if screen == self.showing else []

    def look_at(self, place: str) -> None:
        self.show(ADVENTURE)
        self.sought = place

    def follow_the_fight(self, was_fighting: bool) -> None:
        """A fight opens Combat, and one that began on Adventure ends there."""
        if self.scene.fight and not was_fighting:
            self.at_peace = self.showing
            self.show(COMBAT)
        elif was_fighting and not self.scene.fight and self.at_peace == ADVENTURE:
            self.look_at(self.scene.clock.place)

    # Keys

    def learn_keys(self) -> None:
        self.verbs = catalog.all_verbs(self.campaign.system, self.campaign.folder.cache)
        self.first_frame = False
        shortcuts = [*map(verb_shortcut, self.verbs.entries.values()), *SHORTCUTS]
        self.keymap = Keymap(shortcuts, self.preferences.keys)
        names = [slug(shortcut.name) for shortcut in shortcuts]
        for name in self.preferences.keys.keys() - names:
            if not catalog.some_game_has(name):
                cure = suggest(name, names)
                self.preferences.complain(("keys", name), f"Nothing is called '{name}'. {cure}")
        self.tell(self.preferences.problems, "warn")

    def hint(self, name: str) -> str:
        if name not in self.keymap:
            self.learn_keys()
        return self.keymap.hint(name)

    def unavailable(self, shortcut: Shortcut) -> str:
        """Why it can't be done now, if it can't."""
        if shortcut.verb:
            verb = self.verbs.gate(shortcut.verb)
            return why_unavailable(self.campaign.state, self.campaign.system, verb)
        if shortcut.action == "pick" and not self.scene.fight:
            return NO_FIGHT
        if shortcut.action == "overrule" and not self.refused:
            return "The rules have not just refused anything."
        if shortcut.action == "last_report" and not self.last_report:
            return "There has been no report yet."
        return ""

    # Notices

    def tell(self, lines: Sequence[str], look: Look = "plain", *, answer: bool = False) -> None:
        self.notice = Notice([self.with_keys(line) for line in lines], look, answer)

    def mention_new_edition(self) -> None:
        """Once for each copy of a campaign, and not over a warning."""
        rules, edition = self.campaign.system.rules_folder, self.scene.settings.edition
        if not self.notice.lines and editions.to_mention(self.campaign.root, rules, edition):
            self.tell(["This game has newer rules. :upgrade lists what would change, then asks."])

    def with_keys(self, sentence: str) -> str:
        """A sentence that was written for the shell, with the key beside each command in it."""

        def with_key(found: re.Match[str]) -> str:
            here = {each.name: each.shown for each in self.keymap.on(self.showing)}
            return f"{found[0]} ({here[found[1]]})" if found[1] in here else found[0]

        return re.sub(r"`([a-z -]+)`", with_key, sentence)

    def worded(self, refusal: Refusal) -> str:
        if refusal.overrulable:
            return f"{str(refusal).removesuffix('.')} ({self.hint('overrule')})."
        return str(refusal)

    def preview(self, words: Sequence[str], width: int, unfinished: bool = False) -> list[Line]:
        from gmscreen.language.drafting import preview_of

        try:
            said = preview_of(self.session, words)
        except HelpWanted:
            return []
        except Refusal as refusal:
            # A command that is still being typed lacks arguments, and needn't be told so.
            expected = unfinished and isinstance(refusal, Misuse)
            return [] if expected else wrap(self.with_keys(self.worded(refusal)), width, "warn")
        return [line for text in said[:PREVIEW_LINES] for line in wrap(self.with_keys(text), width)]

    @contextmanager
    def telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.tell([self.worded(refusal)], "bad")
