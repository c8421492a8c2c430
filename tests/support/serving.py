"""`gmscreen serve` as a real process on loopback, and a client that reads what it sends."""

import asyncio
import json
import re
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from gmscreen.campaign import OpenCampaign
from gmscreen.store.links import TABLE, Links
from gmscreen.web.following import Follower
from gmscreen.web.site import Site
from support.terminal import GMSCREEN, PATIENCE


class Server:
    def __init__(self, process):
        self.process = process
        printed = json.loads(process.stdout.readline())
        assert "error" not in printed, printed
        self.url, self.players = printed["url"], printed["players"]
        self.port = urlsplit(self.url).port

    def stop(self):
        self.process.stdin.close()
        return self.process.wait(PATIENCE)


@contextmanager
def serving(root, port=0):
    command = [GMSCREEN, "-C", root, "serve", "--json", "--attached", "--port", str(port)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


def ask(url, method="GET"):
    """The path goes as it is written, dots and all."""
    parts = urlsplit(url)
    assert parts.hostname == "127.0.0.1"
    connection = HTTPConnection(parts.hostname, parts.port, timeout=PATIENCE)
    connection.request(method, parts.path, headers={"Connection": "close"})
    return connection.getresponse()


def fetched(url):
    with ask(url) as response:
        return response.status, response.read().decode(errors="replace")


class Listener:
    """An open page's stream. `parts` is the page as it stands, and `heard` all that was sent."""

    def __init__(self, url):
        self.response, self.parts, self.heard = ask(f"{url}events"), {}, ""
        self.until("")

    def next_event(self):
        lines = list(iter(lambda: self.response.readline().decode().rstrip("\n"), ""))
        assert lines, "The stream has ended."
        self.heard += "\n".join(lines)
        if lines[0].startswith("event: "):
            return lines[0].removeprefix("event: ")
        self.parts |= json.loads(lines[0].removeprefix("data: "))
        return "parts"

    def until(self, text, part=""):
        beats = 0
        while not self.parts or text not in self.parts.get(part, "".join(self.parts.values())):
            beats += self.next_event() != "parts"
            assert beats < 10, f"{text!r} never came: {self.parts}"
        return self.parts

    def close(self):
        self.response.close()


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str


class Visitor:
    """The site in this process, without a socket. `links` has each holder's path."""

    def __init__(self, table):
        self.follower, self._links = Follower(OpenCampaign(table.root)), Links(table.root)
        self.site = Site(self.follower, self._links)

    @property
    def links(self):
        tokens = self._links.tokens(self.follower.latest.holders)
        return {who: f"/{token}/" for who, token in tokens.items()}

    def get(self, path, method="GET"):
        """Of a stream, its first event."""
        sent = []

        async def visit():
            answered = asyncio.Event()

            async def send(message):
                sent.append(message)
                if "body" in message:
                    answered.set()

            async def receive():
                await answered.wait()
                return {"type": "http.disconnect"}

            self.site.wake()
            scope = {"type": "http", "method": method, "path": path, "headers": []}
            await self.site.app(scope | {"query_string": b""}, receive, send)

        asyncio.run(visit())
        headers = {name.decode(): value.decode() for name, value in sent[0]["headers"]}
        body = b"".join(message.get("body", b"") for message in sent)
        return Answer(sent[0]["status"], headers, body.decode(errors="replace"))

    def page(self, who=TABLE):
        self.follower.look_again()
        return self.get(self.links[who]).text

    def everything(self):
        """Each link's page and events, and whatever they refer to."""
        self.follower.look_again()
        for link in self.links.values():
            yield (page := self.get(link))
            yield self.get(f"{link}events")
            for address in pictures_in(page.text):
                yield self.get(link + address)


def pictures_in(page):
    return re.findall(r'<img src="([^"]*)"', page)
