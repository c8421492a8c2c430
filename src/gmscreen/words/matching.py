"""Finding what a typed name or prefix means, and suggesting one after a miss."""

from collections.abc import Collection, Iterable, Mapping

from gmscreen.errors import Refusal
from gmscreen.words.ids import id_named, ids_from
from gmscreen.words.phrases import clip, listing
from gmscreen.words.spelling import same_name, signed_slug, slug, symbols_in
from gmscreen.words.typed import MAX_NAME


def nearest(typed: str, known: Iterable[str], likeness: float = 0.6) -> list[str]:
    from difflib import get_close_matches

    names = {slug(name): name for name in known}
    return [names[name] for name in get_close_matches(slug(typed)[:MAX_NAME], names, 3, likeness)]


def suggest(typed: str, known: Iterable[str]) -> str:
    """The cure for a miss: the nearest names, or else what there is."""
    names = list(dict.fromkeys(known))
    if near := nearest(typed, names):
        return f"Did you mean {listing(near, 'or')}?"
    return f"Choose from {listing(names, 'or')}." if names else "There are none yet."


def matches(typed: str, known: Collection[str]) -> list[str]:
    """The ids that `typed` could mean. A dict of strings gives each id its name."""
    if typed in known:
        return [typed]
    given = known if isinstance(known, dict) else {}
    names = {each: name if isinstance(name := given.get(each), str) else each for each in known}
    if isinstance(known, Mapping) and not isinstance(next(iter(given.values()), None), str):
        if key := id_named(typed, known):
            return [key]
        names |= {key: getattr(known[key], "name", "") or key for key in ids_from(typed, known)}
    if found := [each for each, name in names.items() if name == typed]:
        return found
    if not (wanted := slug(typed)):
        return []
    spellings = {each: (slug(each), slug(name)) for each, name in names.items()}
    if symbols := symbols_in(typed):
        # `Ring -1` never means Ring +1, nor a second ring, whose id is ring-2.
        spellings = {
            each: (wanted if each == signed_slug(typed) else slug(name), slug(name))
            for each, name in names.items()
            if (symbols_in(name) or symbols).startswith(symbols)
        }
    by_id = [each for each, (key, _) in spellings.items() if key == wanted]
    by_name = [each for each, (_, name) in spellings.items() if name == wanted]
    alike = [each for each in by_name if same_name(typed, names[each])]
    return (
        [each for each in by_id if each in alike]
        or alike
        or by_id
        or by_name
        or [each for each, both in spellings.items() if any(s.startswith(wanted) for s in both)]
    )


def pick(typed: str, known: Collection[str], what: str, *, about: str = "") -> str:
    """The one id that an id, a name or a unique prefix means.

    `about` is what the GM really typed, where `typed` has been tidied or cut from it.
    """
    found = matches(typed, known)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(
            f"'{clip(typed)}' could be {listing(found, 'or')}. Type more of it.",
            about=about or typed,
        )
    raise Refusal(
        f"There is no {what} '{clip(typed)}'. {suggest(typed, known)}", about=about or typed
    )
