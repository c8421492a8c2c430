"""`gmscreen --help`, and completion in the shell."""

from contextlib import suppress
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from gmscreen.language import catalog
from gmscreen.language.completion import completions
from gmscreen.play.verb import Verb, summary_of
from gmscreen.systems import MAIN_GAME, system_named

_USAGE = """\
gmscreen: a campaign manager for tabletop role-playing games.

Usage: gmscreen [-C DIR]             open the screens
       gmscreen [-C DIR] VERB ...    [--json] [--dice FACES] [--seed N] [--dry-run] [--force]
       gmscreen VERB --help          one verb's arguments"""


def _campaign_at(folder: Path) -> OpenCampaign | None:
    with suppress(Refusal):
        return OpenCampaign.nearest(folder)
    return None


def _topics(campaign: OpenCampaign | None) -> dict[str, tuple[type[Verb], ...]]:
    system = type(campaign.system) if campaign else system_named(MAIN_GAME)
    return {"Starting": catalog.declared_in("cli.shell_verbs"), system.name: system.verbs} | {
        topic: tuple(verb for module in modules for verb in catalog.declared_in(module))
        for topic, modules in catalog.TOPICS.items()
    }


def overview(folder: Path) -> str:
    lines = [_USAGE]
    for topic, verbs in _topics(_campaign_at(folder)).items():
        lines += ["", f"{topic}:", *(f"  {verb.verb:<16}  {summary_of(verb)}" for verb in verbs)]
    return "\n".join(lines)


def complete() -> None:
    """Speaks click's completion protocol, with the answers that the `:` line gives."""

    def candidates(context: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
        campaign = _campaign_at(Path(context.params.get("folder") or ".").expanduser())
        verbs = {verb.verb: verb for some in _topics(campaign).values() for verb in some}
        words = context.params.get("words") or ()
        if words[:1] in (("init",), ("run",)) and not typed.startswith("-"):
            return [CompletionItem(typed, type="file")]
        found = completions(campaign.scene() if campaign else None, verbs, words, typed)
        return [CompletionItem(choice.value, help=choice.note or None) for choice in found]

    class Words(click.Command):
        def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
            return candidates(ctx, self.params[1], incomplete)

    parts = [
        click.Option(["-C", "folder"], type=click.Path(file_okay=False)),
        click.Argument(["words"], nargs=-1, shell_complete=candidates),
    ]
    Words("gmscreen", {"ignore_unknown_options": True}, params=parts).main(prog_name="gmscreen")
