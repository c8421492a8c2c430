"""The system's Chromium, driven by Playwright."""

import os
import shutil
from contextlib import contextmanager
from tempfile import TemporaryDirectory

_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("GMSCREEN_BROWSER") or next(filter(None, map(shutil.which, _NAMES)), "")
MISSING = "There is no Chromium on PATH or in GMSCREEN_BROWSER"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}

_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, TemporaryDirectory(ignore_cleanup_errors=True) as home:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM,
            args=_OFFLINE,
            env=os.environ | {"HOME": home, "XDG_CONFIG_HOME": home},
            # Chromium can't use its sandbox as root.
            chromium_sandbox=os.geteuid() != 0,
        )
        try:
            yield browser
        finally:
            browser.close()
