"""How a verb is declared.

The shell command, the `:` line with its completion, the palette entry, the key with its prompt
or form, and the reference page all come from this one declaration.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cache
from typing import Any, ClassVar, get_args, get_origin

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from gmscreen.model.events import Event
from gmscreen.play.scene import NO_FIGHT, AnyScene

# Outside games unpack EVERYWHERE, so it keeps its four names. As a key's screens it means all five.
PARTY, CHARACTER, COMBAT, DOWNTIME = EVERYWHERE = ("party", "character", "combat", "downtime")
ADVENTURE = "adventure"
SCREENS = (*EVERYWHERE, ADVENTURE)

# What has been typed so far for each parameter, by name.
Draft = Mapping[str, str]

# A prompt shows no more of a preview.
PREVIEW_LINES = 40


class Choice(Struct, frozen=True):
    """One thing that could be typed. In a prompt the first is the default, if it is `usual`."""

    value: str
    note: str = ""
    usual: bool = True


Chooser = Callable[[AnyScene, Draft], Iterable[Choice]]


class Role(Enum):
    """What a parameter stands for. Its placeholder, such as WHO, is only a label."""

    NONE = auto()
    CREATURE = auto()
    # A creature that is acted upon.
    TARGET = auto()
    ENCOUNTER = auto()
    # Free text, in which signs such as +2 or x3 are just words.
    PROSE = auto()
    # What a thing is called. A +1 in it is part of the name.
    NAME = auto()
    DURATION = auto()
    DICE = auto()
    THREAT = auto()
    # A file or folder to read, which is completed from the disk.
    PATH = auto()
    # A page, or one of its rooms.
    PLACE = auto()


# Only for outside games that were written before roles, and so declare just a placeholder.
_ROLE_OF_PLACEHOLDER = {
    "WHO": Role.CREATURE,
    "TARGET": Role.TARGET,
    "ENCOUNTER": Role.ENCOUNTER,
    "TEXT": Role.PROSE,
    "WORDS": Role.PROSE,
    "MESSAGE": Role.PROSE,
    "DURATION": Role.DURATION,
    "DICE": Role.DICE,
}


class _WithRole(Struct, frozen=True, kw_only=True):
    """A base of its own puts these last in both Opt and Arg, so no other field changes place."""

    role: Role | None = None
    # In a form, Enter passes over a run of such rows, and Tab or Down goes into it.
    seldom: bool = False
    # A prompt takes it as a word: `!sneak` for a flag, or `!press` for one of its choices.
    quick: bool = False
    # Any name will do, but in a prompt the start of just one of the choices stands for it.
    completed: bool = False


class Opt(_WithRole, frozen=True):
    """An option: `Annotated[int | None, Opt("What it is for.")]`. A bool is a flag.

    `many` takes a comma list, and may be repeated. A key's prompt asks for what is required, and
    for what has `ask`. A form has a row for each parameter whose `when` holds.
    """

    help: str
    meta: str = ""
    choices: Chooser | None = None
    many: bool = False
    ask: bool = False
    when: Callable[[AnyScene, Draft], bool] | None = None
    flag: str = ""


class Arg(Opt, frozen=True):
    """A positional argument. A key fills a `selected` one from the cursor or the marks.

    A tuple takes the remaining words; so does a str with `rest`, joined by spaces.
    """

    selected: bool = False
    rest: bool = False
    # A prompt needs an answer to it, unless this option is given in its place.
    unless: str = ""


class Key(Struct, frozen=True):
    """A verb's key. The footer lists keys by `rank`, lowest first, as far as it has room."""

    key: str
    label: str
    screens: tuple[str, ...]
    rank: int = 50
    form: bool = False

    @property
    def works_on(self) -> tuple[str, ...]:
        return SCREENS if self.screens == EVERYWHERE else self.screens


class Parameter(Struct, frozen=True):
    name: str
    about: Opt
    kind: type
    repeats: bool
    required: bool
    default: Any

    @property
    def positional(self) -> bool:
        return isinstance(self.about, Arg)

    def is_needed(self, options: Iterable[str] = ()) -> bool:
        """Whether a prompt must have it, given the options that were typed."""
        unless = self.about.unless if isinstance(self.about, Arg) else ""
        return self.required or bool(unless and not any(o.startswith(unless) for o in options))

    @property
    def flag(self) -> str:
        return "--" + (self.about.flag or self.name.replace("_", "-"))

    @property
    def meta(self) -> str:
        return self.about.meta or ("N" if self.kind in (int, float) else self.name.upper())

    @property
    def role(self) -> Role:
        if self.about.role is not None:
            return self.about.role
        selected = isinstance(self.about, Arg) and self.about.selected
        if self.name in ("target", "targets") and not selected:
            return Role.TARGET
        return _ROLE_OF_PLACEHOLDER.get(self.meta, Role.NONE)


class Reply(Struct, frozen=True):
    """What a verb has to show besides its events: lines for people, data for `--json`."""

    lines: list[str] = []
    data: dict[str, Any] = {}
    failed: bool = False
    # The id of what was made or is chiefly concerned, for a screen to select.
    subject: str = ""
    # A plain roll, whose first line is the result.
    rolled: bool = False
    # What a command wrote in the journal, which its lines say already.
    recorded: tuple[Event, ...] = ()
    # It says only whose turn it now is.
    turn: bool = False
    # A log, which is read from its end.
    from_end: bool = False
    # Whether a check was passed; None if it had nothing to beat, or was no check.
    success: bool | None = None
    # The errors of the broken files that a list has had to do without.
    left_out: list[str] = []
    # How many of the last lines only describe the place, which Adventure shows anyway.
    described: int = 0


class Verb(Struct, frozen=True, kw_only=True):
    """The docstring is the help, and its first line the summary."""

    verb: ClassVar[str]
    key: ClassVar[Key | None] = None
    # Other verbs begin with its word, and are looked for first.
    heads_group: ClassVar[bool] = False
    # Its form has a row for the faces that were rolled.
    rolls: ClassVar[bool] = False
    # Its prompt shows the chance of each of the marks that it can leave in the scene.
    risky: ClassVar[bool] = False

    @classmethod
    def consents(cls, scene: AnyScene, draft: Draft) -> tuple[str, ...]:
        """Flags that a key's prompt gives by itself, since its preview shows what they mean."""
        return ()

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        """Why this can't be done now, if it can't."""
        return ""


class Action(Verb, frozen=True, kw_only=True):
    """A verb that is pure: all that it reads and changes is in the scene."""

    def apply(self, scene: AnyScene) -> Reply | None:
        raise NotImplementedError

    def preview(self, scene: AnyScene) -> str:
        """What the GM should know before the dice are rolled. It may change its scene."""
        return ""

    def abridged(self) -> "Action":
        """What a preview plays at each key. Its reply may stop after `PREVIEW_LINES`."""
        return self


class FightAction(Action, frozen=True, kw_only=True):
    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if scene.fight else NO_FIGHT


class PeaceAction(Action, frozen=True, kw_only=True):
    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "A fight is running. Use `fight end` or `fight pause` first." if scene.fight else ""


def help_of(verb: type[Verb]) -> str:
    return next(kind.__doc__ for kind in verb.__mro__ if kind.__doc__)


def summary_of(verb: type[Verb]) -> str:
    return help_of(verb).strip().partition("\n")[0]


@cache
def parameters(verb: type[Verb]) -> tuple[Parameter, ...]:
    found = []
    for field in fields(verb):
        hint, about = get_args(field.type)
        kind = get_args(hint)[0] if get_args(hint) else hint
        required = field.default is NODEFAULT
        default = None if required else field.default
        found.append(
            Parameter(field.name, about, kind, get_origin(hint) is tuple, required, default)
        )
    return tuple(found)
