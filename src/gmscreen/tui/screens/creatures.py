"""A screen about one creature at a time, whose file and notes can be opened."""

from functools import partial

from gmscreen.play.scene import AnyScene
from gmscreen.store import layout
from gmscreen.tui.screens.play import PlayScreen


class CreatureScreen(PlayScreen):
    def selection(self) -> str:
        return self.state.who

    def file(self) -> str:
        if (who := self.state.who) in self.state.scene.characters:
            return self.state.campaign.folder.document_at(f"{layout.CHARACTERS}/{who}.toml").path
        return layout.FIGHT if who else layout.SETTINGS

    async def action_edit_notes(self) -> None:
        if who := self.state.who:
            await self.edit_notes(
                self.state.scene.name(who),
                partial(self._own_notes, who),
                lambda text: ["set", "--", who, f"notes={text}"],
            )

    def _own_notes(self, who: str) -> str:
        scene = self.state.scene
        return scene.get(who).notes if who in scene.everyone() else ""


def notes_on(scene: AnyScene, who: str) -> list[str]:
    """A monster's own, and then those of its kind."""
    notes = [scene.get(who).notes, scene.monster(who).notes if who in scene.foes else ""]
    return [line for text in notes for line in text.splitlines()]
