"""The verbs that only make sense in a shell."""

import sys
from pathlib import Path
from typing import Annotated

from gmscreen.commands.command import Command, Options, Session
from gmscreen.errors import Refusal
from gmscreen.play.choices import characters
from gmscreen.play.verb import Arg, Opt, Reply, Role
from gmscreen.play.who import find_characters
from gmscreen.store.links import LOOPBACK, TABLE, USUAL_PORT, Links, holders
from gmscreen.systems import MAIN_GAME

GameId = Annotated[str, Opt("The game: tiat, itdatd, lucky-stars, cool-name or slayers.", "ID")]


class Init(Command, frozen=True, kw_only=True):
    """Make a new campaign folder."""

    verb = "init"

    folder: Annotated[str, Arg("Where.", "DIR")]
    system: GameId = MAIN_GAME
    sample: Annotated[bool, Opt("Start from the game's sample campaign.")] = False
    name: Annotated[str, Opt("The campaign's name; by default the folder's.")] = ""

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.store.new_campaign import make_campaign

        folder = session.folder / self.folder
        make_campaign(
            folder, self.system, sample=self.sample, name=self.name, dry_run=options.dry_run
        )
        # A folder's name may hold bytes that are no text, and JSON has no way to write those.
        path = str(folder).encode(errors="replace").decode()
        return Reply([f"Made {path}. Open it with: gmscreen -C {path}"], {"path": path})


class Demo(Command, frozen=True, kw_only=True):
    """Open a sample campaign, copied to your data folder."""

    verb = "demo"

    system: GameId = MAIN_GAME

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.store.home import sample_copy

        need_terminal()
        open_screens(sample_copy(self.system))
        return Reply()


class Watch(Command, frozen=True, kw_only=True):
    """The players' view: follows the game live, and can change nothing."""

    verb = "watch"
    for_players = True

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.tui.watch import watch

        need_terminal()
        watch(session.folder)
        return Reply()


class Serve(Command, frozen=True, kw_only=True):
    """Serve the players' web page: a link for the table, and one for each character."""

    verb = "serve"
    heads_group = True
    for_players = True

    host: Annotated[str, Opt("Where to listen. 0.0.0.0 lets in your network.", "HOST")] = LOOPBACK
    port: Annotated[int, Opt("The port; 0 picks a free one.")] = USUAL_PORT
    url: Annotated[str, Opt("How the links begin, behind a proxy or a tunnel.", "URL")] = ""
    attached: Annotated[bool, Opt("Stop when standard input closes.")] = False

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.cli import output
        from gmscreen.language.dispatch import Result
        from gmscreen.web import addresses, server

        campaign, links = session.campaign, Links(session.campaign.root)
        with addresses.listening(self.host, self.port) as listener:
            address = addresses.public_address(listener, self.host, self.url)
            reply = _links(session, links, address, addresses.reach(listener, self.url))
            if options.dry_run:
                return reply

            def announce() -> None:
                output.show(Result(reply), options)
                sys.stdout.flush()

            with links.served_at(address):
                server.serve(campaign, links, listener, announce, attached=self.attached)
        # Its reply is printed already.
        raise SystemExit(0)


class ServeLinks(Command, frozen=True, kw_only=True):
    """List the players' links, at the address where they were last served."""

    verb = "serve links"

    def run(self, session: Session, options: Options) -> Reply:
        links = Links(session.campaign.root)
        return _links(session, links, links.last_address())


class ServeRenew(Command, frozen=True, kw_only=True):
    """Replace all the players' links, or some. The old ones stop working at once."""

    verb = "serve renew"

    who: Annotated[str, Arg("Only this character's.", "WHO", characters, role=Role.CREATURE)] = ""
    table: Annotated[bool, Opt("Only the table's.")] = False

    def run(self, session: Session, options: Options) -> Reply:
        links, scene = Links(session.campaign.root), session.campaign.scene()
        chosen = [TABLE] * self.table + (find_characters(scene, self.who) if self.who else [])
        if not options.dry_run:
            links.renew(chosen)
        return _links(session, links, links.last_address())


def _links(session: Session, links: Links, address: str, *notes: str) -> Reply:
    tokens = links.tokens(names := holders(session.campaign.scene()))
    urls = {who: f"{address}{token}/" for who, token in tokens.items()}
    width = max(map(len, names.values()))
    lines = [f"{names[who]:<{width}}  {url}" for who, url in urls.items()]
    return Reply([*lines, *notes], {"url": urls.pop(TABLE), "players": urls})


class Run(Command, frozen=True, kw_only=True):
    """Run a command a line. It stops at the first refusal."""

    verb = "run"

    file: Annotated[str, Arg("A file of commands, or - for standard input.")]


def need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(
            "The screens need a terminal. Over SSH, use `ssh -t`; for scripts, see --help."
        )


def open_screens(folder: Path) -> None:
    from gmscreen.tui.app import play

    play(folder)
