"""Guesses for journal lines with no tag: the first release's, and those of games written for it.

They say neither their kind nor where their rolls are. Nothing else may be read by its wording.
"""

import re
from functools import cache

from gmscreen.model.events import Kind, Parts, joined
from gmscreen.patterns import lazy_pattern

# The release's public sentences. What is none of them is a note, or an outside game's own.
_WHO = r"[^.:]{1,200}"
_SENTENCES = {
    Kind.ROUND: r"Round \d+\.$",
    Kind.DUNGEON_TURN: r"After \d+ dungeon turns? it is ",
    Kind.INITIATIVE: r"Initiative ",
    Kind.WAIT: r"After \d[\w ,]* it is Day \d",
    Kind.REST: r"The party rests \d.*, until Day \d",
    Kind.FIGHT_START: r"A fight begins(?:\.$|: )",
    Kind.FIGHT_PAUSE: r"The fight is paused in round \d",
    Kind.FIGHT_RESUME: r"The fight resumes in round \d",
    Kind.FIGHT_END: r"The fight ends in round \d",
    Kind.JOIN: r".{1,600} joins? the fight\.$",
    Kind.LEAVE: rf"{_WHO} leaves the fight\.$",
    Kind.SPOILS: r"Spoils to award: |The odd \d+ ",
    Kind.AWARD: r"[\d,]+ (?:XP|coin): \d",
    Kind.COIN: r"The purse: [-+]\d",
    Kind.EDIT: r"The GM (?:sets|overrules)",
    Kind.UPKEEP: rf"Upkeep for \d|No rations for \d|{_WHO} is [\d,]+ coin short\.$",
    Kind.CREATE: rf"{_WHO} joins the party(?::|, and pools) ",
    Kind.LEVEL: rf"{_WHO} (?:reaches level \d+: |gains a level\.)",
    Kind.RETIRE: rf"{_WHO} (?:retires|is laid to rest)\.$",
    Kind.PENDING: rf"{_WHO} (?:has yet to choose: |can level up\.$)",
    Kind.COMPANY: rf"{_WHO}(?: marches in place \d|, on a share of | is without an employer\.$)",
    Kind.DEVELOPMENT: (
        rf"{_WHO} (?:keeps \d \d|assigns the rolls: |rerolls: |is \d+\. Before ageing: "
        r"|can (?:now )?(?:speak|read|write) \S+\.$|learns .+ \(level \d+\)\.$)"
    ),
    Kind.LIGHT: (
        rf"{_WHO} (?:is lit, and will burn for |is doused, with \d)"
        rf"|(?:The|{_WHO}'s) (?:torch|lantern|candle) goes out\.$"
    ),
    Kind.GEAR: rf"{_WHO}(?: buys .+ for [\d,]+ coin\.$|'s usual weapon is now | parts with )",
    Kind.ORDER: rf"{_WHO} (?:will wait for |moves (?:behind|ahead of) )",
    Kind.LOST_TURN: rf"{_WHO} (?:loses this turn|is still casting)\.$",
    Kind.DEATH: r".*(?:takes|for) \d.*\. [^.]+ is dead\.$",
    Kind.HIT: rf"{_WHO} hits .* for \d",
    Kind.MISS: rf"{_WHO} (?:misses|fumbles)\b.* \(.*\d",
    Kind.BLAST: r"A blast of \d",
    Kind.DAMAGE: rf"{_WHO} takes \d+(?: damage| [A-Z]\w+)?(?:\.| \()",
    Kind.HEAL: rf"{_WHO} regains (?:\d|nothing\b)",
    Kind.EFFECT: rf"{_WHO}: [^.]+ (?:for \d+[a-z]\b|until .* turn|ends\.$)",
    Kind.CHECK: rf"{_WHO} (?:succeeds|passes|fails|saves|rolls|casts)\b.* \(.*\d",
}
_ROLL = lazy_pattern(r"( \((?:\d*[dD]\d|total |rolls |score |[^()]{1,80}, needs \d)[^()]*\))")
# No sentence of the release's is longer, and a pattern would be slow on what is.
_LONGEST = 1000


@cache
def _sentence() -> re.Pattern[str]:
    """Compiled late, since most journals never need it."""
    return re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in _SENTENCES.items()))


def guess(text: str, parts: Parts) -> tuple[Kind, Parts]:
    """The line's kind, and its parts with each roll made the GM's."""
    known = _sentence().match(text[:_LONGEST])
    if " (" in text:
        parts = joined(
            (piece, private or place % 2 == 1)
            for part, private in parts
            for place, piece in enumerate(_ROLL.split(part))
        )
    return Kind(known.lastgroup) if known and known.lastgroup else Kind.OTHER, parts
