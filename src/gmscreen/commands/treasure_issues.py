"""Sums and loot in a file that can't be read with the campaign's coins and tables."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import asdict

from gmscreen.actions.loot import loot_issues
from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from gmscreen.model.record import Issue, KeyPath
from gmscreen.play import coin
from gmscreen.play.scene import AnyScene
from gmscreen.store import layout
from gmscreen.store.document import Problem

# The keys of type `Price`.
_PRICES = ("price", "value", "cost", "coin", "xp_per")


def treasure_problems(campaign: OpenCampaign) -> Iterator[Problem]:
    scene, folder = campaign.scene(), campaign.folder
    for path, document in folder.documents.items():
        record = scene.rules if path == layout.HOUSE_RULES else document.record
        yield from document.locate(_issues(scene, record))
    for subfolder in folder.subfolders.values():
        for document in map(subfolder.document, subfolder):
            yield from document.locate(_issues(scene, document.record))


def _issues(scene: AnyScene, record: object, at: KeyPath = ()) -> Iterator[Issue]:
    if isinstance(record, Mapping):
        for key, each in record.items():
            yield from _issues(scene, each, (*at, str(key)))
    if not isinstance(record, Struct):
        return
    for key, each in asdict(record).items():
        if key == "loot":
            yield from (Issue((*at, key), issue.message) for issue in loot_issues(scene, each))
        elif key in _PRICES and isinstance(each, str):
            try:
                coin.worth(scene, each)
            except Refusal as refusal:
                yield Issue((*at, key), str(refusal))
        elif isinstance(each, Struct | dict):
            yield from _issues(scene, each, (*at, key))
