"""`run`: a file of commands."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from gmscreen.actions.perform import perform
from gmscreen.cli import output
from gmscreen.commands.command import Options, Request, Session
from gmscreen.errors import Misuse, Refusal
from gmscreen.language.dispatch import Result, carry_out, understand
from gmscreen.language.parser import MAX_LINE, HelpWanted, check_length, split_line
from gmscreen.model.campaign import Campaign
from gmscreen.play.verb import Action


def run_script(session: Session, file: str, shared: Options) -> int:
    """The options of `run` hold for every line. Its dice serve the lines with none of their own."""
    dice = shared.new_dice()
    # A dry run saves nothing, so each line goes on from the copy that the last one left.
    pretend: Campaign | None = None
    for number, line in enumerate(_lines(file), 1):
        try:
            # A comment too, or the part of it that is still unread would come as the next line.
            check_length(line)
            if line.lstrip().startswith("#") or not (words := split_line(line)):
                continue
            request = understand(session, words)
            own = request.options
            options = replace(
                own,
                json=own.json or shared.json,
                force=own.force or shared.force,
                dry_run=own.dry_run or shared.dry_run,
            )
            rolls = own.new_dice() if own.dice or own.seed is not None else dice
            if shared.dry_run and isinstance(request.verb, Action):
                campaign = session.campaign
                outcome = perform(
                    pretend or campaign.state, campaign.system, request.verb, rolls, options.force
                )
                pretend, result = outcome.campaign, Result.of(outcome)
            elif pretend and request.verb.verb in ("undo", "redo"):
                raise Refusal("A dry run saves no step to undo or redo. Leave out this line.")
            else:
                if shared.seed is not None and own.seed is None:
                    options = replace(options, seed=shared.seed + number)
                result = carry_out(session, Request(request.verb, options), rolls)
        except HelpWanted:
            raise Misuse(f"line {number}: --help can't be used in a script.") from None
        except Refusal as refusal:
            raise refusal.reworded(f"line {number}: {refusal}") from None
        output.show(result, options)
        if result.reply.failed:
            return 1
    return 0


def _lines(file: str) -> Iterator[str]:
    try:
        raw = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
        with io.TextIOWrapper(raw, "utf-8-sig") as stream:
            while line := stream.readline(MAX_LINE + 2):
                yield line.rstrip("\n")
    except UnicodeDecodeError:
        raise Refusal(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise Refusal(f"Can't read {file}: {error.strerror}. Check the path.") from None
