"""The GM's app: a mode for each screen, or the start screen if no campaign is at hand."""

from collections.abc import Mapping
from functools import partial
from importlib import import_module
from pathlib import Path

from textual import events
from textual.actions import ActionParseResult
from textual.dom import DOMNode

from gmscreen.campaign import OpenCampaign
from gmscreen.play.verb import COMBAT, SCREENS
from gmscreen.store import home
from gmscreen.store.layout import find_campaign
from gmscreen.tui.base_app import BaseApp
from gmscreen.tui.base_screen import BaseScreen
from gmscreen.tui.config import Preferences
from gmscreen.tui.runner import Runner
from gmscreen.tui.screens.play import PlayScreen
from gmscreen.tui.state import Notice, UIState

# Combat, while no fight is running.
_ENCOUNTERS = "encounters"
_START = "start"


class GMScreenApp(BaseApp):
    def __init__(self, folder: Path) -> None:
        self.preferences, self.folder = Preferences(), folder
        self.runner: Runner | None = None
        self._following = False
        if not folder.is_dir() or find_campaign(folder):
            self._open(OpenCampaign.nearest(folder))
        # The first screen is Textual's default one, which is painted soonest.
        vars(self)["DEFAULT_MODE"] = _mode_for(self.runner.state) if self.runner else _START
        super().__init__(self.preferences.theme)
        self.add_mode(_START, partial(self._screen_for, _START))

    def get_default_screen(self) -> BaseScreen:
        return self._screen_for(self.current_mode)

    def on_mount(self) -> None:
        for mode in (*SCREENS, _ENCOUNTERS):
            self.add_mode(mode, partial(self._screen_for, mode))

    def _open(self, campaign: OpenCampaign) -> None:
        self.runner = Runner(self, UIState(campaign, self.preferences))

    def _screen_for(self, mode: str) -> BaseScreen:
        kind = getattr(import_module(f"gmscreen.tui.screens.{mode}"), f"{mode.title()}Screen")
        screen: BaseScreen = kind(self.folder, self._open) if mode == _START else kind(self.runner)
        return screen

    def receive(self, event: events.Event) -> None:
        if self.input.held and self.runner and getattr(event, "key", "") == "ctrl+c":
            self.input.events.clear()
            self.input.put(self._stop_the_job)
        else:
            super().receive(event)

    def _stop_the_job(self) -> None:
        assert self.runner
        self.runner.cancel()

    def before_input(self, event: events.Event) -> None:
        if self.runner and isinstance(event, events.Key | events.MouseUp):
            state = self.runner.state
            state.dismissed, state.notice = state.notice, Notice()
            state.keys_pressed += 1

    async def settle(self) -> None:
        await super().settle()
        if not self.runner:
            return
        state, screen = self.runner.state, self.screen
        if not self._following:
            self._following = True
            if state.first_frame:
                state.learn_keys()
                state.look_again()
            home.remember("recent", str(state.campaign.root))
            state.mention_new_edition()
            self.runner.ask_git()
            self.follow(state.campaign.root, self.runner.reload)
        # The screen never changes under a line or a form that is being typed.
        free = not screen.bar if isinstance(screen, PlayScreen) else self.current_mode == _START
        if free and self.current_mode != _mode_for(state):
            await self.switch_mode(_mode_for(state))
            assert isinstance(self.screen, PlayScreen)
            self.screen.arrive()
            self.runner.ask_git()
        if isinstance(self.screen, PlayScreen):
            self.screen.settle()
        if free and state.asking and isinstance(self.screen, PlayScreen):
            (request, question), state.asking = state.asking, None
            await self.screen.ask_more(request, question)
        elif free and state.page:
            from gmscreen.tui.screens.page import PageScreen

            report, state.page = state.page, None
            await self.push_screen(PageScreen(state, report, self.input))

    def after_redraw(self) -> None:
        if self.runner and (cache := self.runner.state.campaign.folder.cache).unsaved:
            self.call_after_refresh(cache.save)

    def on_unmount(self) -> None:
        if self.runner:
            self.runner.state.campaign.folder.cache.save()
            if self.runner.server:
                self.runner.server.stop()

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Any action may refuse, and the GM is then told why."""
        if not self.runner:
            return await super().run_action(action, default_namespace, namespaces)
        with self.runner.state.telling_refusals():
            return await super().run_action(action, default_namespace, namespaces)
        return True


def _mode_for(state: UIState) -> str:
    return _ENCOUNTERS if state.showing == COMBAT and not state.scene.fight else state.showing


def play(folder: Path) -> None:
    app = GMScreenApp(folder)
    app.go(mouse=app.preferences.mouse)
