"""Runs the site until it is stopped."""

import asyncio
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

import uvicorn

from gmscreen.campaign import OpenCampaign
from gmscreen.store.links import Links
from gmscreen.store.watcher import Watcher
from gmscreen.web.following import Follower
from gmscreen.web.site import Site


class _Server(uvicorn.Server):
    def __init__(self, site: Site, ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            site.app,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            # Its lines would hold the tokens.
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._site, self._ready = site, ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # It waits for every response to end, and a stream of events never would.
        self._site.wake(closing=True)
        await super().shutdown(sockets)


def serve(
    campaign: OpenCampaign,
    links: Links,
    listener: socket.socket,
    ready: Callable[[], None],
    *,
    attached: bool = False,
) -> None:
    follower = Follower(campaign)
    site = Site(follower, links)
    server = _Server(site, ready)

    def stop_with_the_input() -> None:
        with suppress(OSError):
            while os.read(0, 4096):
                pass
        server.should_exit = True

    async def run() -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            loop.call_soon_threadsafe(site.wake)

        def changed() -> None:
            follower.look_again()
            wake()

        watchers = Watcher(campaign.root, changed), Watcher(links.folder, wake)
        try:
            await server.serve([listener])
        finally:
            for watcher in watchers:
                watcher.stop()

    if attached:
        Thread(target=stop_with_the_input, daemon=True).start()
    with suppress(KeyboardInterrupt):
        asyncio.run(run())
