"""Drawing a screen's picture, off the event loop."""

import copyreg
from collections.abc import Hashable
from dataclasses import replace

from bot.i18n import Language, catalogues
from bot.runtime.runtime import Runtime
from cogs.ui.screen import Screen

# A worker process loads a translation once, rather than get it with every picture.
copyreg.pickle(Language, lambda each: (catalogues.language, (each.code,)))


async def drawn(
    runtime: Runtime, owner: Hashable, screen: Screen, *, in_process: bool = False
) -> Screen:
    if not screen.sketch:
        return screen
    name, draw, alt_text = screen.sketch
    if in_process:
        picture = await runtime.workers.draw_in_process(draw)
    else:
        picture = await runtime.workers.draw(owner, draw)
    return replace(screen, sketch=None, attachment=(name, picture, alt_text))
