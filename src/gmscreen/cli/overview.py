"""`gmscreen --help`."""

from contextlib import suppress
from pathlib import Path

from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from gmscreen.language import catalog
from gmscreen.play.verb import Verb, summary_of
from gmscreen.systems import MAIN_GAME, system_named

_USAGE = """\
gmscreen: a campaign manager for tabletop role-playing games.

Usage: gmscreen [-C DIR]             open the screens
       gmscreen [-C DIR] VERB ...    [--json] [--dice FACES] [--seed N] [--dry-run] [--force]
       gmscreen VERB --help          one verb's arguments"""


def campaign_at(folder: Path) -> OpenCampaign | None:
    with suppress(Refusal):
        return OpenCampaign.nearest(folder)
    return None


def topics(campaign: OpenCampaign | None) -> dict[str, tuple[type[Verb], ...]]:
    system = type(campaign.system) if campaign else system_named(MAIN_GAME)
    return {"Starting": catalog.declared_in("cli.shell_verbs"), system.name: system.verbs} | {
        topic: tuple(verb for module in modules for verb in catalog.declared_in(module))
        for topic, modules in catalog.TOPICS.items()
    }


def overview(folder: Path) -> str:
    lines = [_USAGE]
    for topic, verbs in topics(campaign_at(folder)).items():
        lines += ["", f"{topic}:", *(f"  {verb.verb:<16}  {summary_of(verb)}" for verb in verbs)]
    return "\n".join(lines)
