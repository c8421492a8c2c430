"""A plan as a Mermaid flowchart, which GitHub and Obsidian draw."""

import re
from itertools import groupby

from gmscreen.reports.maps.plan import MapRoom, Plan
from gmscreen.words import clip, plain

_STYLES = {
    "here": "stroke:#d9480f,stroke-width:4px",
    "visited": "stroke-width:2px",
    "cleared": "stroke:#2b8a3e,stroke-width:2px",
}


def mermaid(plan: Plan) -> list[str]:
    """In a fence, ready for a Markdown file. Nodes are numbered, so no key is read as a keyword."""
    nodes = {room.key: f"r{number}" for number, room in enumerate(plan.rooms, 1)}
    lines = []
    for number, (level, rooms) in enumerate(groupby(plan.rooms, lambda room: room.level), 1):
        listed = [_node(nodes[room.key], room) for room in rooms]
        if level:
            listed = [f"subgraph l{number}[{_quoted(level)}]", *(f"  {n}" for n in listed), "end"]
        lines += listed
    for each in plan.corridors:
        line = (("---", "-->"), ("-.-", "-.->"))[each.guessed][each.one_way]
        way = f"|{_quoted(clip(each.way))}|" if each.way.strip() else ""
        lines.append(f"{nodes[each.start]} {line}{way} {nodes[each.end]}")
    outside: dict[str, str] = {}
    for out in plan.ways_out:
        node = outside.setdefault(out.to, f"x{len(outside) + 1}")
        lines.append(f"{nodes[out.start]} --> {node}([{_quoted(out.name)}])")
    lines += [f"classDef {name} {style}" for name, style in _STYLES.items()]
    return ["```mermaid", "flowchart TD", *(f"  {line}" for line in lines), "```"]


def _node(node: str, room: MapRoom) -> str:
    marks = [mark for mark in ("here", "cleared") if getattr(room, mark)]
    marks = marks or ["visited"] * room.visited
    text = f"{room.key} {room.name}".strip() + f" ({', '.join(marks)})" * bool(marks)
    return f"{node}[{_quoted(text)}]" + (f":::{marks[0]}" if marks else "")


def _quoted(text: str) -> str:
    """Mermaid reads HTML, Markdown, maths and icons even in quotes, so signs go as entities."""
    # A label that begins with `1. ` or `- ` would be a Markdown list.
    signs = r"[!-'*+/:-@\[-`{-~]|^-|(?<=\d)[.)](?= |$)"
    return '"' + re.sub(signs, lambda sign: f"#{ord(sign[0])};", plain(text).strip()) + '"'
