"""The entry point: opens the screens, or carries out one command."""

import errno
import os
import sys
from pathlib import Path

from gmscreen.cli import output, shell_verbs
from gmscreen.cli.arguments import folder_and_command
from gmscreen.commands.command import Command, Request, Session
from gmscreen.commands.merges import known_miscounts, warnings_of
from gmscreen.errors import BrokenFile, Refusal
from gmscreen.language import catalog
from gmscreen.language.dispatch import SOMETHING_BROKEN, carry_out, understand
from gmscreen.language.parser import HelpWanted


def main() -> None:
    output.prepare()
    try:
        if instruction := os.environ.get("_GMSCREEN_COMPLETE"):
            from gmscreen.cli.completion import complete

            status = complete(instruction)
        else:
            status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except Exception as error:
        status = _mishap(error)
    sys.exit(status)


def _mishap(error: Exception) -> int:
    if isinstance(error, UnicodeEncodeError) and sys.getfilesystemencoding() != "utf-8":
        cure = "Use a UTF-8 one, such as LC_ALL=C.UTF-8."
        output.warn(f"This locale can't spell {error.object}, so it can't name that file. {cure}")
        return 1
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
        session.folder, words = folder_and_command(arguments)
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
    session.progress = lambda done: output.progress(done, session.estimate)
    request = understand(session, words, catalog.declared_in("cli.shell_verbs"))
    if isinstance(request.verb, shell_verbs.Run):
        from gmscreen.cli.script import run_script

        return run_script(session, request.verb.file, request.options)
    if isinstance(request.verb, Command) and request.verb.for_players:
        return _before_the_players(session, request)
    result = carry_out(session, request)
    if session.opened and request.verb.verb != "validate":
        merged = warnings_of(session.opened, known_miscounts(session.opened))
        for problem in [*session.opened.problems(), *merged][:5]:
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
