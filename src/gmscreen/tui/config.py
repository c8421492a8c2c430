"""The user's own settings: a theme, the mouse, and other keys."""

from textual.keys import Keys
from textual.theme import BUILTIN_THEMES

from gmscreen.model.record import Id, Issue, Record
from gmscreen.store.document import Document, read_document
from gmscreen.store.home import config_file
from gmscreen.store.links import LOOPBACK, USUAL_PORT
from gmscreen.words import clip, suggest

# `terminal` keeps the terminal's own background and its sixteen colours.
THEMES = {"terminal": "ansi-dark", "dark": "textual-dark", "light": "textual-light"} | {
    name: name for name in BUILTIN_THEMES
}


class Serving(Record, frozen=True):
    """As the options of `serve`."""

    host: str = LOOPBACK
    port: int = USUAL_PORT
    url: str = ""


class Config(Record, frozen=True):
    theme: Id = "terminal"
    mouse: bool = True
    keys: dict[Id, str] = {}
    serve: Serving = Serving()


class Preferences:
    """What config.toml asks for. A setting that is wrong is left out, and told in `problems`."""

    def __init__(self) -> None:
        file = config_file()
        self._document: Document = read_document(file.parent, file.name, Config, None)
        self.problems = [f"{file.parent}/{problem}" for problem in self._document.problems]
        config: Config = self._document.record or Config()
        self.mouse = config.mouse
        # None if the file can't be read, since the defaults may not be what was meant.
        self.serve = config.serve if self._document.record or not self.problems else None
        self.theme = THEMES.get(config.theme, THEMES["terminal"])
        if config.theme not in THEMES:
            cure = suggest(config.theme, THEMES)
            self.complain(("theme",), f"There is no theme '{clip(config.theme)}'. {cure}")
        self.keys: dict[str, str] = {}
        for name, typed in config.keys.items():
            if key := _key_named(typed):
                self.keys[name] = key
            else:
                cure = 'Write one character, or a name such as "ctrl+n" or "f5".'
                self.complain(
                    ("keys", name), f"'{clip(typed)}' is not a key that a terminal sends. {cure}"
                )

    def complain(self, at: tuple[str, ...], message: str) -> None:
        problem = self._document.locate([Issue(at, message)])[0]
        self.problems.append(f"{config_file().parent}/{problem}")


def _key_named(typed: str) -> str:
    if len(typed) == 1:
        return typed if typed.isprintable() else ""
    name = "".join(typed.casefold().replace("-", "+").split())
    if name in ("ctrl+h", "ctrl+i", "ctrl+m"):
        return ""  # A terminal sends these as Backspace, Tab and Enter.
    return " " if name == "space" else name if name in {key.value for key in Keys} else ""
