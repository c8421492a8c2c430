"""The entry point: opens the screens, or carries out one command."""

import errno
import os
import sys
from io import TextIOWrapper
from pathlib import Path

from gmscreen.cli import output, shell_verbs
from gmscreen.commands.command import Command, Options, Request, Session
from gmscreen.errors import BrokenFile, Misuse, Refusal
from gmscreen.language import catalog
from gmscreen.language.dispatch import SOMETHING_BROKEN, carry_out, understand
from gmscreen.language.parser import HelpWanted
from gmscreen.play.verb import parameters


def main() -> None:
    if "_GMSCREEN_COMPLETE" in os.environ:
        from gmscreen.cli.overview import complete

        complete()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except Exception as error:
        status = _mishap(error)
    sys.exit(status)


def _mishap(error: Exception) -> int:
    if not (isinstance(error, OSError) and error.errno in (errno.EPIPE, errno.ENOSPC)):
        from gmscreen.store.crash_log import report

        output.warn(report(error))
        return 1
    # A save's own faults are refusals, so this is the output's. Python would try it again at exit.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno == errno.ENOSPC:
        output.warn("The command was carried out, but its output found no room. Free some space.")
    return 0


def run(arguments: list[str]) -> int:
    session = Session(Path())
    try:
        session.folder, words = _sorted_out(arguments)
        return _run(session, words)
    except HelpWanted as wanted:
        print(wanted)
        return 0
    except Refusal as refusal:
        status = output.refuse(refusal, "--json" in arguments)
        told = refusal.problem if isinstance(refusal, BrokenFile) else ""
        # A broken file may be the real cause, as when it sets the house rules aside.
        for problem in session.opened.problems()[:5] if session.opened else ():
            if problem.fatal and str(problem) != told:
                output.warn(str(problem))
        return status


def _run(session: Session, words: list[str]) -> int:
    if not words:
        shell_verbs.need_terminal()
        shell_verbs.open_screens(session.folder)
        return 0
    if words[0] in ("-h", "--help", "help"):
        from gmscreen.cli.overview import overview

        if words[1:]:
            return _run(session, [*words[1:], "--help"])
        raise HelpWanted(overview(session.folder))
    if words[0] == "--version":
        from importlib.metadata import version

        raise HelpWanted(f"gmscreen {version('gmscreen')}")
    session.progress = output.progress
    request = understand(session, words, catalog.declared_in("cli.shell_verbs"))
    if isinstance(request.verb, shell_verbs.Run):
        from gmscreen.cli.script import run_script

        return run_script(session, request.verb.file, request.options)
    if isinstance(request.verb, Command) and request.verb.for_players:
        return _before_the_players(session, request)
    result = carry_out(session, request)
    if session.opened and request.verb.verb != "validate":
        for problem in session.opened.problems()[:5]:
            if request.options.json or str(problem) not in result.reply.left_out:
                output.warn(str(problem))
    output.show(result, request.options)
    return int(result.reply.failed)


def _before_the_players(session: Session, request: Request) -> int:
    """Without the usual warnings, which quote the files."""
    try:
        result = carry_out(session, request)
    except Refusal as refusal:
        return output.refuse(refusal, request.options.json)
    if session.opened and any(problem.fatal for problem in session.opened.problems()):
        output.warn(SOMETHING_BROKEN)
    output.show(result, request.options)
    return int(result.reply.failed)


def _sorted_out(arguments: list[str]) -> tuple[Path, list[str]]:
    """Takes out -C DIR, and moves any common options that come before the verb to after it."""
    takes_value = {each.flag: each.kind is not bool for each in parameters(Options)}
    folder, early, words = Path(), [], []
    rest = iter(arguments)
    for word in rest:
        if word == "--":
            words += [word, *rest]
        elif word == "-C" or (word.startswith("-C") and not words):
            if not (given := word[2:] or next(rest, "")):
                raise Misuse("-C needs a folder after it.")
            folder = folder / given
        elif not words and word.partition("=")[0] in takes_value:
            early += [word, next(rest, "")] if takes_value.get(word) else [word]
        else:
            words.append(word)
    if early and not words:
        raise Misuse(f"{early[0]} needs a verb to go with it. See `gmscreen --help`.")
    at = words.index("--") if "--" in words else len(words)
    return folder, [*words[:at], *early, *words[at:]]
