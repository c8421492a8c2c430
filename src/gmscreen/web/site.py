"""What is answered at each address. Every address begins with a token."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from hmac import compare_digest

from markupsafe import Markup
from msgspec import json
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import (
    FileResponse,
    HTMLResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route

from gmscreen.errors import Refusal
from gmscreen.store.links import Links
from gmscreen.web import pictures
from gmscreen.web.following import Follower
from gmscreen.web.rendering import live_page, static

# A page that hears nothing for a few of these knows that its connection is dead.
HEARTBEAT_SECONDS = 4

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}
_PICTURE_HEADERS = {
    # An SVG that is opened by itself is a document, and could hold a script.
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    "Cache-Control": "private, max-age=86400",
}
_STATIC = {
    "style.css": ("text/css", "sheet.css", "live.css"),
    "live.js": ("text/javascript", "live.js"),
    "icon.svg": ("image/svg+xml", "icon.svg"),
}


class Site:
    def __init__(self, follower: Follower, links: Links) -> None:
        self._follower, self._links = follower, links
        self._news = asyncio.Event()
        self._closing = False
        self.app = Starlette(routes=[Route("/{path:path}", self._answer)])

    def wake(self, *, closing: bool = False) -> None:
        """Has each open page see if anything has changed for it."""
        self._closing |= closing
        news, self._news = self._news, asyncio.Event()
        news.set()

    async def _answer(self, request: Request) -> Response:
        response = self._at(request.path_params["path"], request.method) or PlainTextResponse(
            "There is nothing here. Ask your GM for your link.", 404
        )
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    def _at(self, path: str, method: str) -> Response | None:
        token, slash, rest = path.partition("/")
        if (who := self._holder_of(token)) is None:
            return None
        if not slash:
            # Relative, like every address on the page, so that a proxy may put it under any path.
            return RedirectResponse(f"{token}/")
        if not rest:
            return HTMLResponse(live_page(self._follower.latest.parts(who)))
        if rest == "events" and method == "GET":
            unbuffered = {"X-Accel-Buffering": "no"}
            return StreamingResponse(self._events(token), 200, unbuffered, "text/event-stream")
        if rest in _STATIC:
            media_type, *names = _STATIC[rest]
            return Response(static(*names), media_type=media_type)
        if file := self._follower.latest.gallery.file(rest.removeprefix(pictures.FOLDER)):
            return FileResponse(
                file, 200, _PICTURE_HEADERS, pictures.MEDIA_TYPES[file.suffix.casefold()]
            )
        return None

    def _holder_of(self, token: str) -> str | None:
        with suppress(Refusal):
            for who, known in self._links.tokens(self._follower.latest.holders).items():
                if compare_digest(known.encode(), token.encode(errors="replace")):
                    return who
        return None

    async def _events(self, token: str) -> AsyncIterator[bytes]:
        """All the parts, and then those that change. What the GM does in secret sends nothing."""
        sent: dict[str, Markup] = {}
        loop = asyncio.get_running_loop()
        beat = loop.time() + HEARTBEAT_SECONDS
        while not self._closing:
            news = self._news
            if (who := self._holder_of(token)) is None:
                yield b"event: ended\ndata:\n\n"
                return
            parts = self._follower.latest.parts(who)
            changed = {name: str(html) for name, html in parts.items() if sent.get(name) != html}
            if changed:
                sent = parts
                yield b"data: " + json.encode(changed) + b"\n\n"
            try:
                async with asyncio.timeout_at(beat):
                    await news.wait()
            except TimeoutError:
                beat = loop.time() + HEARTBEAT_SECONDS
                yield b"event: beat\ndata:\n\n"
