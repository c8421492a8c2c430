"""The GM's side of the screen: the open campaign, what is selected, and where each key goes."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from gmscreen.campaign import OpenCampaign
from gmscreen.commands.command import Session
from gmscreen.errors import Refusal
from gmscreen.language import catalog
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import CHARACTER, COMBAT, DOWNTIME, PARTY, Verb, parameters
from gmscreen.store import home, journal
from gmscreen.tui import frame
from gmscreen.tui.bindings import Binding, Keymap, verb_binding
from gmscreen.tui.config import Preferences
from gmscreen.tui.dialogs.dialog import Dialog
from gmscreen.tui.dialogs.form import Form
from gmscreen.tui.dialogs.prompt import Prompt
from gmscreen.tui.git_light import GitLight
from gmscreen.tui.lines import Line, Role
from gmscreen.tui.runner import Runner
from gmscreen.tui.screens.character import Character
from gmscreen.tui.screens.combat import Combat
from gmscreen.tui.screens.downtime import Downtime
from gmscreen.tui.screens.encounters import Encounters
from gmscreen.tui.screens.party import Party
from gmscreen.tui.screens.screen import Screen
from gmscreen.tui.shortcuts import SHORTCUTS
from gmscreen.tui.view import Host
from gmscreen.words import slug, suggest

_SCREENS: dict[str, Callable[["Desk"], Screen]] = {
    PARTY: Party,
    CHARACTER: Character,
    COMBAT: Combat,
    DOWNTIME: Downtime,
}
_JOURNAL_KEPT = 60


class Desk:
    def __init__(self, host: Host, campaign: OpenCampaign, preferences: Preferences) -> None:
        self.host: Host = host
        self.campaign, self.preferences = campaign, preferences
        self.session = Session(campaign.root, campaign)
        self.runner: Runner = Runner(self)
        self.git = GitLight(host, campaign.root)
        self.showing = COMBAT if campaign.state.fight else PARTY
        # Whom the cursor is on. It is one for all screens, so 2 opens that one's sheet.
        self.who = ""
        self.marked: list[str] = []
        self.dialog: Dialog | None = None
        self.report: Dialog | None = None
        self.notice: list[tuple[str, Role]] = []
        self.keys_pressed = 0
        self._size = 80, 24
        self._held: list[Callable[[], None]] = []
        self._built: dict[object, Screen] = {}
        self.scene: AnyScene = campaign.scene()
        self._learn_keys()
        self.look_again()

    @property
    def screen(self) -> Screen:
        resting = self.showing == COMBAT and not self.scene.fight
        kind = Encounters if resting else _SCREENS[self.showing]
        if kind not in self._built:
            self._built[kind] = kind(self)
        return self._built[kind]

    # The terminal's side

    def ready(self) -> None:
        home.remember("recent", str(self.campaign.root))
        self.host.follow(self.campaign.root, self.reload)
        self.git.check()

    def press(self, key: str) -> None:
        if self.runner.holding_keys:
            self._held.append(partial(self.press, key))
            if key == "ctrl+c":
                self._held.clear()
                self.runner.cancel()
            return
        self.notice = []
        self.keys_pressed += 1
        try:
            if self.dialog is None or not self.dialog.press(key):
                self._press_on_screen(key)
        except Refusal as refusal:
            self.refuse(refusal)
        self.screen.settle()

    def catch_up(self) -> None:
        """Takes the keys that came while a slow command ran."""
        while self._held and not self.runner.holding_keys:
            self._held.pop(0)()

    def _press_on_screen(self, key: str) -> None:
        if key == "ctrl+c" and not self.runner.cancel():
            self.host.leave()
        elif binding := self.keymap.pressed(self.showing, key):
            self.do(binding)

    def do(self, binding: Binding) -> None:
        if reason := binding.unavailable(self):
            raise Refusal(reason)
        binding.act(self)

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""
        if self.runner.holding_keys:
            self._held.append(partial(self.paste, text))
        elif self.dialog:
            self.dialog.paste(text)

    def draw(self, width: int, height: int) -> list[Line]:
        self._size = width, height
        return frame.draw(self, width, height)

    def lay_out(self) -> None:
        """For a key that depends on the layout, which in a burst has not been drawn yet."""
        self.draw(*self._size)

    # Keeping up with the files

    def reload(self) -> None:
        try:
            self.campaign.reload()
            self.look_again()
        except Refusal as refusal:
            self.problems = [str(refusal)]
        self.git.check()

    def look_again(self) -> None:
        """Takes in the campaign as the game now holds it."""
        before, self.scene = self.scene, self.campaign.scene()
        if type(before.system) is not type(self.scene.system):
            self._learn_keys()
        problems = sorted(self.campaign.problems(), key=lambda problem: not problem.fatal)
        self.problems = [str(problem) for problem in problems]
        self.marked = [who for who in self.marked if who in self.scene.everyone()]
        vars(self).pop("journal", None)
        self.screen.settle()

    @cached_property
    def journal(self) -> list[journal.Entry]:
        return journal.latest(self.campaign.root, _JOURNAL_KEPT)

    def _learn_keys(self) -> None:
        self.verbs = catalog.all_verbs(self.campaign.system)
        bindings = [*map(verb_binding, self.verbs.values()), *SHORTCUTS]
        self.keymap = Keymap(bindings, self.preferences.keys)
        names = [slug(binding.name) for binding in bindings]
        for name in self.preferences.keys.keys() - names:
            if not catalog.some_game_has(name):
                cure = suggest(name, names)
                self.preferences.complain(("keys", name), f"Nothing is called '{name}'. {cure}")
        self.tell(self.preferences.problems, "warn")

    # What keys do

    def show(self, screen: str) -> None:
        """Marks don't come along, or a key there would fall on rows that are out of sight."""
        self.showing, self.marked = screen, self.marked if screen == self.showing else []
        self.screen.arrive()
        self.git.check()

    def open(self, dialog: Dialog | None) -> None:
        self.dialog = dialog

    def close(self) -> None:
        self.dialog = None

    def tell(self, lines: Sequence[str], role: Role = "plain") -> None:
        """Shown until the next key."""
        self.notice = [(self.in_keys(line), role) for line in lines]

    def in_keys(self, sentence: str) -> str:
        """A sentence that was written for the shell, with the keys that do the same here."""

        def with_key(found: re.Match[str]) -> str:
            here = {each.name: each.shown for each in self.keymap.on(self.showing)}
            return f"{found[0]} ({here[found[1]]})" if found[1] in here else found[0]

        overrule = self.keymap.hint("overrule")
        sentence = sentence.replace(
            "dd --force to overrule", f"dd --force to overrule ({overrule})"
        )
        return re.sub(r"`([a-z -]+)`", with_key, sentence)

    def refuse(self, refusal: Refusal) -> None:
        self.tell([str(refusal)], "bad")

    def begin(self, verb: type[Verb]) -> None:
        """Asks for whatever the selection doesn't give, and does it."""
        if not self.scene.everyone() and any(
            each.required and each.meta == "WHO" for each in parameters(verb)
        ):
            keys = f"{self.keymap.hint('party screen')} and then {self.keymap.hint('create')}"
            raise Refusal(f"Nobody is here yet. Press {keys} to create a character.")
        if verb.key and verb.key.form:
            self.open(Form(self, verb))
        else:
            Prompt(self, verb).start()

    def select_next(self, step: int) -> None:
        if everyone := self.scene.everyone():
            at = everyone.index(self.who) if self.who in everyone else 0
            self.who = everyone[(at + step) % len(everyone)]

    def clear(self) -> None:
        if not self.runner.cancel():
            self.marked, self.screen.filter = [], ""

    def edit(self, path: str) -> None:
        try:
            self.host.open_editor(self.campaign.root / path)
        finally:
            self.reload()
