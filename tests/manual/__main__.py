"""`make docs`: writes the parts of the manual that come from the program."""

import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from manual import examples, reference, screenshots

DOCS = Path(__file__).parents[2] / "docs"

if __name__ == "__main__":
    for name, page in reference.PAGES.items():
        (DOCS / name).write_text(page())
    with TemporaryDirectory() as temporary:
        for kind in ("CONFIG", "DATA", "STATE"):
            os.environ[f"XDG_{kind}_HOME"] = f"{temporary}/{kind.lower()}"
        os.environ |= {"HOME": temporary, "GIT_CONFIG_NOSYSTEM": "1"}
        for page in examples.PAGES:
            text = asyncio.run(examples.replayed(page, Path(temporary, page).with_suffix("")))
            (DOCS / page).write_text(text, "utf-8")
        for name, svg in asyncio.run(screenshots.take(Path(temporary))).items():
            (DOCS / "screenshots" / f"{name}.svg").write_text(svg)
