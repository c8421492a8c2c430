"""The user's own files, outside any campaign: samples, recent campaigns, history, settings."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path, user_data_path, user_state_path

from gmscreen.store import layout
from gmscreen.words import slug

_KEPT = 200


def config_file() -> Path:
    return user_config_path("gmscreen") / "config.toml"


def state_file(name: str) -> Path:
    return user_state_path("gmscreen") / name


def sample_copy(system_id: str) -> Path:
    """The user's own copy of a game's sample, made on first use and then kept."""
    folder = user_data_path("gmscreen") / f"{slug(system_id)}-sample"
    if not (folder / layout.SETTINGS).exists():
        from gmscreen.store.new_campaign import make_campaign

        make_campaign(folder, system_id, sample=True)
    return folder


def recall(name: str) -> list[str]:
    """A list kept between runs, oldest first. It is a convenience: without it, play goes on."""
    with suppress(OSError):
        return state_file(name).read_text("utf-8", "surrogateescape").splitlines()
    return []


def remember(name: str, line: str) -> None:
    known = recall(name)
    if known[-1:] != [line]:
        lines = [*(each for each in known if each != line), line][-_KEPT:]
        with suppress(OSError):
            state_file(name).parent.mkdir(parents=True, exist_ok=True)
            state_file(name).write_text("\n".join(lines) + "\n", "utf-8", "surrogateescape")


def keep_draft(name: str, text: str) -> None:
    """Text that is still being typed. An empty draft is removed."""
    file = state_file(name)
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if text:
            file.write_text(text, "utf-8", "replace")
        else:
            file.unlink()


def read_draft(name: str) -> str:
    return "\n".join(recall(name))


def recent_campaigns() -> list[Path]:
    folders = map(Path, reversed(recall("recent")))
    return [folder for folder in folders if (folder / layout.SETTINGS).is_file()]
