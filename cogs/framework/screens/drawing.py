"""Drawing a screen's picture, off the event loop."""

import copyreg
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import replace
from functools import partial

from bot.core.runtime import Runtime
from bot.i18n import Language, catalogues
from cogs.framework.screens.screen import Screen

# A worker process loads a translation once, rather than get it with every picture.
copyreg.pickle(Language, lambda each: (catalogues.language, (each.code,)))


async def drawn(runtime: Runtime, owner: Hashable, screen: Screen) -> Screen:
    return await drawn_by(partial(runtime.workers.draw, owner), screen)


async def drawn_by(
    run: Callable[[Callable[[], bytes]], Awaitable[bytes]], screen: Screen
) -> Screen:
    if not screen.sketch:
        return screen
    name, draw, alt_text = screen.sketch
    return replace(screen, sketch=None, attachment=(name, await run(draw), alt_text))
