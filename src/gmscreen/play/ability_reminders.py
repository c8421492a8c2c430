"""Text that the rules can't play, for the GM to read when its owner is hurt or falls."""

from collections.abc import Mapping

from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Character, Monster
from gmscreen.play.gist import gist
from gmscreen.play.sentences import News, gm
from gmscreen.words import title


def abilities_in(owner: Character | Monster) -> Mapping[str, Ability]:
    own = owner.abilities
    # An outside game may have given this key a meaning of its own.
    known = isinstance(own, dict) and all(isinstance(each, Ability) for each in own.values())
    return own if known else {}


def following(news: str, owner: Character | Monster, when: str) -> str:
    """The news of a wound or a fall, with what is due then. Only the GM knows whom it reaches."""
    for key, ability in abilities_in(owner).items() if owner.abilities else ():
        if ability.when == when:
            played = f"Play it with `use`: {gist(ability)}." if ability.is_played else ""
            told = " ".join(filter(None, [f" {ability.name or title(key)}:", ability.text, played]))
            news += News(told, gm(told))
    return news
