"""The manual's two reference pages, written from the declarations of the verbs and keys."""

from gmscreen.commands.command import Options
from gmscreen.language import catalog
from gmscreen.language.parser import spelling, usage
from gmscreen.language.shorthand import SIGNS
from gmscreen.play.verb import EVERYWHERE, SCREENS, help_of, parameters
from gmscreen.systems import system_named
from gmscreen.tui.keymap import verb_shortcut
from gmscreen.tui.shortcuts import SHORTCUTS
from gmscreen.words import slug
from support.table import GAMES

MADE = "<!-- Written by `make docs`. Change the declarations in src/, not this page. -->"


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in lines]


def arguments(verb):
    rows = [[f"`{spelling(each)}`", each.about.help] for each in parameters(verb)]
    return [*table(["Argument", "Meaning"], rows), ""] if rows else []


def commands():
    topics = {"In a shell only": catalog.declared_in("cli.shell_verbs")}
    for topic, modules in catalog.TOPICS.items():
        topics[topic] = [verb for module in modules for verb in catalog.declared_in(module)]
    topics |= {f"Game: {game}": system_named(game).verbs for game in GAMES}
    lines = [MADE, "", "# Commands", ""]
    lines += ["[Scripting](scripting.md) has the rules of the language, and its JSON.", ""]
    for topic, verbs in topics.items():
        names = ", ".join(f"`{verb.verb}`" for verb in verbs)
        lines.append(f"- [{topic}](#{slug(topic)}): {names}")
    lines += ["", "## Options of every verb", "", *arguments(Options)]
    for topic, verbs in topics.items():
        lines += [f"## {topic}", ""]
        for verb in verbs:
            lines += [f"### {verb.verb}", "", " ".join(help_of(verb).split()), ""]
            lines += ["```text", usage(verb), "```", "", *arguments(verb)]
    return "\n".join(lines)


def key_rows(bindings, *, where=False):
    rows = []
    for binding in sorted(bindings, key=lambda each: each.key.rank):
        keys = " ".join(f"`{key}`" for key in (binding.shown, *binding.also))
        screens = "all" if binding.key.screens == EVERYWHERE else ", ".join(binding.key.screens)
        rows.append([keys, f"`{slug(binding.name)}`", *[screens] * where, binding.summary])
    return [*table(["Key", "Name", *["Screens"] * where, "What it does"], rows), ""]


def keys():
    shared = [
        *(verb_shortcut(catalog.Entry.of(verb)) for verb in catalog.shared_verbs() if verb.key),
        *SHORTCUTS,
    ]
    lines = [MADE, "", "# Keys", ""]
    lines += ["[The screens](screens.md) tells how prompts work, and how to change a key.", ""]
    lines += ["## On every screen", ""]
    lines += key_rows(each for each in shared if each.key.screens == EVERYWHERE)
    for screen in SCREENS:
        own = [b for b in shared if screen in b.key.screens and b.key.screens != EVERYWHERE]
        lines += [f"## {screen.title()}", "", *key_rows(own)]
    for game in GAMES:
        own = [
            verb_shortcut(catalog.Entry.of(verb)) for verb in system_named(game).verbs if verb.key
        ]
        lines += [f"## Game: {game}", "", *key_rows(own, where=True)]
    signs = [[f"`{example}`", f"`{flag}`"] for flag, _, example in SIGNS]
    signs.append(["`!sneak`", "a game's own option; `!` lists them"])
    lines += ["## Signs in a prompt", "", "Each works where the verb has that option.", ""]
    return "\n".join([*lines, *table(["Typed", "Stands for"], signs), ""])


PAGES = {"commands.md": commands, "keys.md": keys}
