"""Changing a record by typed text, at a key such as `attacks.claw.damage`."""

import json
import tomllib
from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import inspect, to_builtins

from gmscreen.errors import Refusal
from gmscreen.model.normalise import build, normalise, type_info
from gmscreen.model.record import KeyPath, Record
from gmscreen.words import clip, plain, slug, snake, split_list, split_pairs, suggest

Changed = TypeVar("Changed", bound=Record)


def with_changes(record: Changed, changes: Mapping[str, str]) -> Changed:
    """Each value is checked as it would be in a file. A blank one takes its key out."""
    data = to_builtins(record)
    for key, text in changes.items():
        at, kind = locate(type(record), key)
        _put(data, at, _read(kind, key, text) if text.strip() else None)
    tidy, issues = normalise(data, type(record))
    if issues:
        # In a file, the line number would say which key is meant.
        place = f"`{clip('.'.join(issues[0].at), 60)}`"
        raise Refusal(f"{place}: {issues[0].message.removeprefix(place).lstrip()}")
    changed: Changed = build(tidy, type(record))
    return changed


def text_at(record: Record, at: KeyPath) -> str:
    """What would be typed to give a key its present value. Blank for a default."""
    value: Any = to_builtins(record)
    for key in at:
        value = value.get(key) if isinstance(value, dict) else None
    if isinstance(value, dict):
        return ", ".join(f"{key}={each}" for key, each in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and isinstance(
        locate(type(record), ".".join(at))[1], inspect.UnionType
    ):
        return json.dumps(value, ensure_ascii=False)
    return ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)


def locate(record_type: type, dotted: str) -> tuple[KeyPath, inspect.Type]:
    """A key as files spell it, and the type of its value."""
    at: KeyPath = ()
    kind = type_info(record_type)
    for typed in dotted.split("."):
        if isinstance(kind, inspect.StructType):
            known = {field.name: field.type for field in kind.fields}
            if snake(typed) not in known:
                where = f" in `{'.'.join(at)}`" if at else ""
                cause = f"There is no key '{clip(typed)}'{where}."
                raise Refusal(f"{cause} {suggest(typed, known)}", about=dotted)
            at, kind = (*at, snake(typed)), _bare(known[snake(typed)])
        elif isinstance(kind, inspect.DictType) and slug(typed):
            extra = getattr(kind.key_type, "extra", None) or {}
            spelled = snake if extra.get("spelling") == "value" else slug
            at, kind = (*at, spelled(typed)), _bare(kind.value_type)
        else:
            cure = f"Set `{'.'.join(at)}` itself."
            raise Refusal(f"There is no key '{clip(dotted)}'. {cure}", about=dotted)
    return at, kind


def _bare(kind: inspect.Type) -> inspect.Type:
    if isinstance(kind, inspect.UnionType):
        # Loot is either one entry or a list of them.
        listed = any(isinstance(each, inspect.ListType) for each in kind.types)
        return kind if listed else _bare(kind.types[0])
    return _bare(kind.type) if isinstance(kind, inspect.Metadata) else kind


def _read(kind: inspect.Type, key: str, text: str) -> object:
    text = "\n".join(map(plain, text.strip().split("\n")))
    whole = isinstance(kind, inspect.ListType | inspect.DictType | inspect.StructType)
    if (whole and text[0] in "[{") or (isinstance(kind, inspect.UnionType) and text[0] == "["):
        try:
            return tomllib.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            cure = "Quote its text as a file would, or set its keys one by one."
            raise Refusal(f"The value of `{clip(key)}` is not TOML. {cure}", about=text) from None
    if isinstance(kind, inspect.ListType):
        return split_list(text)
    if isinstance(kind, inspect.DictType):
        return split_pairs([text])
    if isinstance(kind, inspect.StructType):
        example = f"{clip(key)}.{kind.fields[0].name}={clip(text)}"
        raise Refusal(f"`{clip(key)}` has keys of its own. Name one, as in {example}.", about=text)
    return text


def _put(data: dict[str, Any], at: KeyPath, value: object) -> None:
    for key in at[:-1]:
        if value is None and key not in data:
            return
        if not isinstance(data.get(key), dict):
            data[key] = {}
        data = data[key]
    if value is None:
        data.pop(at[-1], None)
    else:
        data[at[-1]] = value
