"""Who travels with the party: marching order, henchmen, and the archive."""

from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions.awards import share_of
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play import choices, initiative, order, turns
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name
from gmscreen.play.verb import CHARACTER, PARTY, Action, Arg, Choice, Draft, Key, Opt, Reply, Role
from gmscreen.play.who import find_character
from gmscreen.words import clip, fresh_id, pick, slug, whole_number


class March(Action, frozen=True, kw_only=True):
    """Move someone in the marching order."""

    verb = "march"

    who: WhoOfParty
    place: Annotated[str, Arg("Up, down, or a place from 1.", "PLACE", choices.fixed("up", "down"))]

    def apply(self, scene: AnyScene) -> None:
        who, line = find_character(scene, self.who), scene.marching_order()
        step = {"up": -1, "down": 1}.get(slug(self.place))
        place = line.index(who) + step if step else whole_number(self.place, "The place") - 1
        if not 0 <= place < len(line):
            raise Refusal(f"The marching order has places 1 to {len(line)}.")
        line.remove(who)
        line.insert(place, who)
        scene.party = replace(scene.party, marching_order=line)
        scene.tell(Kind.COMPANY, Name(who), f" marches in place {place + 1}.")


class Hire(Action, frozen=True, kw_only=True):
    """Make someone another's henchman, on a part share.

    With no employer and no share, they are a full member again.
    """

    verb = "hire"
    key = Key("H", "henchman", (PARTY,))

    who: WhoOfParty
    employer: Annotated[
        str | None, Arg("Whom they serve.", "EMPLOYER", choices.companions, ask=True)
    ] = None
    share: Annotated[str | None, Opt("Their share of awards, such as 1/2 or 0.25.", "SHARE")] = None

    def apply(self, scene: AnyScene) -> None:
        who = find_character(scene, self.who)
        employer = find_character(scene, self.employer) if self.employer else ""
        if self.share is not None and not employer:
            employer = scene.characters[who].serves
        if employer == who:
            raise Refusal(f"{scene.name(who)} needs someone else to serve.")
        if employer and scene.characters[who].serves != employer:
            scene.system.hire(scene, employer)
        scene.edit(who, serves=employer, share=None if self.share is None else _share(self.share))
        role = ("serves ", Name(employer)) if employer in scene.characters else "is a full member"
        scene.tell(Kind.COMPANY, Name(who), " ", role, f", on a share of {share_of(scene, who)}.")


def _share(typed: str) -> float:
    try:
        # Fraction would spend for ever on an exponent such as 1e999999999.
        share = Fraction(typed.casefold().replace("e", "?")[:20])
    except (ValueError, ZeroDivisionError):
        share = Fraction(-1)
    if not 0 <= share <= 100:
        raise Refusal(
            f"'{clip(typed)}' is not a share. Write 1/2, 0.25 or 1, up to 100.", about=typed
        )
    return round(float(share), 4)


class Retire(Action, frozen=True, kw_only=True):
    """Move someone, dead or alive, out of the party and into the archive."""

    verb = "retire"
    key = Key("R", "retire", (PARTY, CHARACTER), rank=21)

    who: WhoOfParty

    def apply(self, scene: AnyScene) -> Reply:
        who = find_character(scene, self.who)
        scene.tell(
            Kind.RETIRE, Name(who), f" {'is laid to rest' if scene.is_dead(who) else 'retires'}."
        )
        if scene.fight and who in order.running_order(scene):
            turns.leave(scene, who)
        key = fresh_id(who, scene.archive) if who in scene.archive else who
        scene.archive.changes[key] = scene.characters.pop(who)
        scene.moves[f"archive/{key}.toml"] = f"characters/{who}.toml"
        line = [each for each in scene.party.marching_order if each != who]
        scene.party = replace(scene.party, marching_order=line)
        for other, character in list(scene.characters.items()):
            if character.serves == who:
                scene.edit(other, serves="", share=float(share_of(scene, other)))
                scene.tell(Kind.COMPANY, Name(other), " is without an employer.")
        return Reply(data={"id": key}, subject=key)


def _archived(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(who) for who in scene.archive]


class Recall(Action, frozen=True, kw_only=True):
    """Bring someone back from the archive. With nobody named, list who is there."""

    verb = "recall"

    who: Annotated[
        str | None, Arg("Someone in the archive.", "WHO", _archived, rest=True, role=Role.CREATURE)
    ] = None

    def apply(self, scene: AnyScene) -> Reply:
        if not self.who:
            return Reply(
                list(scene.archive) or ["The archive is empty."], {"archive": list(scene.archive)}
            )
        key = pick(self.who, scene.archive, "archived character")
        taken = scene.everyone()
        who, line = fresh_id(key, taken) if key in taken else key, scene.marching_order()
        scene.put(who, scene.archive[key])
        scene.archive.changes[key] = None
        scene.moves[f"characters/{who}.toml"] = f"archive/{key}.toml"
        scene.party = replace(scene.party, marching_order=[*line, who])
        scene.tell(Kind.COMPANY, Name(who), " rejoins the party.")
        if scene.fight and not scene.is_dead(who):
            initiative.join(scene, who)
        return Reply(data={"id": who}, subject=who)
