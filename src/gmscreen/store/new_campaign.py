"""Makes a new campaign folder, empty or as a copy of a game's sample."""

import shutil
from pathlib import Path

from gmscreen import bundled
from gmscreen.errors import Refusal
from gmscreen.model.settings import EDITION, FORMAT
from gmscreen.store import disk, layout
from gmscreen.store.schemas import write_schemas
from gmscreen.store.toml.rewrite import loads, rewrite
from gmscreen.systems import system_named
from gmscreen.words import proper_name, slug


def make_campaign(
    folder: Path, system_id: str, *, sample: bool, name: str = "", dry_run: bool = False
) -> None:
    """campaign.toml is written last, so a folder that has one is whole."""
    system = system_named(system_id)
    if sample and not system.sample_folder:
        raise Refusal(f"{system.name} has no sample. Leave out --sample.")
    source = system.sample_folder if sample and system.sample_folder else bundled.SAMPLES / "blank"
    files = [file.relative_to(source) for file in sorted(source.rglob("*")) if file.is_file()]
    files = [file for file in files if file.parts[0] != layout.PRIVATE]
    if disk.status_of(folder / layout.SETTINGS):
        raise Refusal(f"{folder} already has a {layout.SETTINGS}. Choose another folder.")
    settings = (source / layout.SETTINGS).read_text("utf-8")
    if not sample and (own := system.rules_folder / "settings" / layout.SETTINGS).is_file():
        settings += "\n" + own.read_text("utf-8")
    if name or not sample:
        data = loads(settings)
        name = proper_name(name or folder.resolve().name or system.name)
        stated = {"format": FORMAT, "edition": EDITION, "name": name, "system": slug(system_id)}
        settings = rewrite(settings, data, data | stated)
    try:
        for file in files:
            disk.refuse_links(folder, str(file))
            # What an `init` that was cut short has left may be written again.
            there = folder / file
            if there.exists() and not (source / file).read_bytes().startswith(there.read_bytes()):
                raise Refusal(f"{folder} already has a {file}. Choose another folder.")
        if dry_run:
            return
        (folder / layout.CHARACTERS).mkdir(parents=True, exist_ok=True)
        write_schemas(folder, system)
        for file in files:
            if str(file) != layout.SETTINGS:
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source / file, folder / file)
        disk.write(draft := folder / f".{layout.SETTINGS}.new", settings.encode())
        draft.replace(folder / layout.SETTINGS)
    except OSError as error:
        raise Refusal(f"Can't make {folder}: {error.strerror}. Choose another folder.") from None
