"""Drawing a screen's picture, in the workshop."""

from collections.abc import Hashable
from dataclasses import replace

from bot.runtime.runtime import Runtime
from cogs.ui.screen import Screen


async def drawn(
    runtime: Runtime, owner: Hashable, screen: Screen, *, watched: bool = False
) -> Screen:
    if not screen.sketch:
        return screen
    name, draw, alt_text = screen.sketch
    picture = await runtime.workshop.run(owner, draw, watched=watched)
    return replace(screen, sketch=None, attachment=(name, picture, alt_text))
