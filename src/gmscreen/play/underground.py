"""Whether the party is in a dungeon: as the GM has said, or else as far as its page tells."""

from gmscreen.errors import Refusal
from gmscreen.play.scene import AnyScene


def is_underground(scene: AnyScene) -> bool:
    if scene.clock.underground is not None:
        return scene.clock.underground
    if not scene.clock.place:
        return False
    # Most waits need no page, so the readers are not loaded until one does.
    from gmscreen.play.darkness import lies_underground
    from gmscreen.play.places import here

    try:
        return bool(place := here(scene)) and lies_underground(scene, place)
    except Refusal:
        return False
