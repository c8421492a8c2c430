"""Speech and literacy: what someone starts with, and what downtime can teach."""

from typing import Annotated, Literal

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.downtime import Project
from gmscreen.model.events import Kind
from gmscreen.model.spans import row_for
from gmscreen.model.time import DAY, WEEK
from gmscreen.play import coin
from gmscreen.play.choices import WhoOfParty, subject
from gmscreen.play.projects import begin_project
from gmscreen.play.sentences import Name
from gmscreen.play.verb import CHARACTER, DOWNTIME, Action, Arg, Choice, Draft, Key, Opt, Reply
from gmscreen.play.who import find_character
from gmscreen.systems.itdatd.ancestry import ancestry_of, calling_of
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules, ItdatdScene, Source, Tongue
from gmscreen.systems.itdatd.scores import starting_logic
from gmscreen.words import counted, key_for, proper_name, split_list, title

Mode = Literal["spoken", "written"]
MODES: tuple[Mode, ...] = ("spoken", "written")
_TO = {"spoken": "speak", "written": "read"}


def natives(rules: ItdatdRules, character: Adventurer) -> list[str]:
    key, ancestry = ancestry_of(rules, character)
    either = sorted(ancestry.speaks_one_of, key=lambda each: each != character.native)
    return [*either[:1], *ancestry.languages] or [key]


def schooled_by(rules: ItdatdRules, character: Adventurer) -> tuple[str, ...]:
    """The key of the class's or ancestry's rule that taught someone their letters, if one did."""
    logic = starting_logic(rules, character)
    if row_for(rules.tables.logic, logic).literacy == "illiterate":
        for kind, (key, teacher) in (
            ("classes", calling_of(rules, character)),
            ("ancestries", ancestry_of(rules, character)),
        ):
            if teacher.literate_from is not None and logic >= teacher.literate_from:
                return kind, key, "literate_from"
    return ()


def known(rules: ItdatdRules, character: Adventurer, mode: Mode) -> list[str]:
    own = natives(rules, character)
    literacy = row_for(rules.tables.logic, starting_logic(rules, character)).literacy
    if mode == "written" and literacy != "native":
        own = own[:1] if schooled_by(rules, character) else []
    gained = [key for key, tongue in character.languages.items() if getattr(tongue, mode)]
    return list(dict.fromkeys([*own, *gained]))


def gained(rules: ItdatdRules, character: Adventurer, mode: Mode, source: Source) -> list[str]:
    """A native language never counts against an allowance."""
    return [
        key
        for key, tongue in character.languages.items()
        if getattr(tongue, mode) == source and key not in natives(rules, character)
    ]


def unchosen(rules: ItdatdRules, character: Adventurer, mode: Mode) -> int:
    allowed: int = getattr(row_for(rules.tables.logic, starting_logic(rules, character)), mode)
    return allowed - len(gained(rules, character, mode, "start"))


def name_of(character: Adventurer, key: str) -> str:
    return character.languages.get(key, Tongue()).name or _called(key)


def choose_starting(
    scene: ItdatdScene, character: Adventurer, mode: Mode, typed: str | None
) -> Adventurer:
    for each in split_list(typed):
        key, name = _identify(character, each)
        _check_new(scene, character, mode, key)
        if unchosen(scene.rules, character, mode) < 1:
            logic = starting_logic(scene.rules, character)
            reason = f"Logic {logic} gives {character.name} no more {mode} languages to start with."
            scene.forbid(reason, "Use `learn` in downtime")
        character = _with(character, mode, key, name, "start")
        scene.tell(Kind.DEVELOPMENT, f"{character.name} can {_TO[mode]} {name}.")
    return character


def finish_course(scene: ItdatdScene, project: Project) -> None:
    for mode in MODES:
        if project.kind == f"{mode}-language" and project.subject.strip():
            character = scene.characters[project.who]
            key, name = _identify(character, project.subject)
            if key not in known(scene.rules, character, mode):
                scene.put(project.who, _with(character, mode, key, name, "downtime"))
                scene.tell(Kind.DEVELOPMENT, Name(project.who), f" can now {_TO[mode]} {name}.")


def on_offer(scene: ItdatdScene, draft: Draft) -> list[Choice]:
    """Those that someone lacks in part or whole, with any that the party has made up."""
    rules = scene.rules
    listed = [
        key for each in rules.ancestries.values() for key in (*each.languages, *each.speaks_one_of)
    ]
    listed += rules.languages.others
    listed += [key for each in scene.characters.values() for key in each.languages]
    character = scene.characters.get(subject(scene, draft)) if "who" in draft else None
    speaks, reads = (known(rules, character, mode) if character else [] for mode in MODES)
    return [
        Choice(key, "to read" * (key in speaks))
        for key in sorted(dict.fromkeys(listed), key=lambda key: key in speaks)
        if key not in speaks or key not in reads
    ]


class Learn(Action, frozen=True, kw_only=True):
    """Spend downtime learning to speak a language, or to read and write one."""

    verb = "learn"
    key = Key("L", "learn", (CHARACTER, DOWNTIME), rank=17, form=True)

    who: WhoOfParty
    language: Annotated[str, Arg("Listed, or your own.", "LANGUAGE", on_offer, rest=True)]
    read: Annotated[bool, Opt("Learn to read and write it, instead of to speak it.")] = False
    weeks: Annotated[int | None, Opt("How long it takes, if not the usual time.")] = None
    cost: Annotated[str | None, Opt("The teacher's fee, if not the usual one.", "COIN")] = None

    def apply(self, scene: ItdatdScene) -> Reply:
        who = find_character(scene, self.who)
        mode: Mode = "written" if self.read else "spoken"
        key, name = _identify(scene.characters[who], self.language)
        _check_new(scene, scene.characters[who], mode, key)
        _check_able(scene, who, mode, key)
        course = getattr(scene.rules.languages, mode)
        weeks = course.weeks if self.weeks is None else self.weeks
        if weeks < 1:
            raise Refusal("A language takes 1 week or more. Give a higher --weeks.")
        project = Project(
            name=f"learning to {_TO[mode]} {name}",
            who=who,
            until=scene.now,
            cost=coin.parse(
                scene, str(course.cost) if self.cost is None else self.cost, signed=True
            ),
            kind=f"{mode}-language",
            subject=name,
        )
        key = begin_project(scene, project, weeks * WEEK // DAY)
        return Reply(data={"id": key}, subject=key)


def _check_new(scene: ItdatdScene, character: Adventurer, mode: Mode, key: str) -> None:
    if key in known(scene.rules, character, mode):
        unread = key not in known(scene.rules, character, "written")
        cure = "`learn --read` teaches its letters" if unread else "Name another language"
        has = f"{character.name} can already {_TO[mode]} {name_of(character, key)}"
        raise Refusal(f"{has}. {cure}.")


def _check_able(scene: ItdatdScene, who: str, mode: Mode, key: str) -> None:
    rules, character, sheet = scene.rules, scene.characters[who], scene.sheet(who)
    logic, least = sheet.total("logic"), rules.languages.least_logic
    if logic < least:
        scene.forbid(f"Learning a language needs Logic {least}, and {character.name} has {logic}.")
    elif mode == "written" and row_for(rules.tables.logic, logic).literacy == "never":
        scene.forbid(f"With Logic {logic}, {character.name} can't learn to read.")
    studying = [
        _identify(character, project.subject)[0]
        for project in scene.clock.projects.values()
        if project.who == who and project.kind == f"{mode}-language" and project.subject.strip()
    ]
    if key in studying:
        raise Refusal(f"{character.name} is already learning that. Let time pass with `wait`.")
    wanted = {*gained(rules, character, mode, "downtime"), *studying, key}
    own, cap = set(natives(rules, character)), sheet.total("language_cap")
    if key not in own and len(wanted - own) > cap:
        most = counted(cap, f"{mode} language")
        scene.forbid(f"With Logic {logic}, {character.name} can learn only {most} in downtime.")


def _identify(character: Adventurer, typed: str) -> tuple[str, str]:
    name = proper_name(typed)
    key = key_for(name, {key: name_of(character, key) for key in character.languages})
    return key, _called(key) if name.casefold() in (key, _called(key).casefold()) else name


def _called(key: str) -> str:
    return title(key).title()


def _with(character: Adventurer, mode: Mode, key: str, name: str, source: Source) -> Adventurer:
    tongue = character.languages.get(key, Tongue(name="" if name == _called(key) else name))
    languages = {**character.languages, key: replace(tongue, **{mode: source})}
    return replace(character, languages=languages)
