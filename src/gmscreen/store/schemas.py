"""JSON Schemas of a campaign's files, from which editors complete and check keys."""

from functools import cache
from pathlib import Path
from typing import Any

from msgspec import json

from gmscreen.store import disk, layout
from gmscreen.store.rulebooks import System


def schemas(system: type[System]) -> dict[str, Any]:
    kinds = {layout.schema_name(name): kind for name, kind in layout.KINDS.items()}
    kinds |= {"character": system.character_type, "house-rules": system.rules_type}
    return {name: _schema(kind, partial=name == "house-rules") for name, kind in kinds.items()}


def write_schemas(root: Path, system: type[System]) -> None:
    for name, schema in schemas(system).items():
        path = f"{layout.SCHEMAS}/{name}.json"
        disk.refuse_links(root, path)
        (root / layout.SCHEMAS).mkdir(exist_ok=True)
        disk.write(root / path, json.encode(schema) + b"\n")


@cache
def _schema(kind: type, *, partial: bool) -> dict[str, Any]:
    schema = json.schema(
        kind, schema_hook=lambda _: {"type": "string", "examples": ["day 12, 14:20"]}
    )
    if partial:
        for record in schema["$defs"].values():
            record.pop("required", None)
    return schema
