"""A runtime with one server in it and no Discord, for asking for puzzles as the cogs do."""

from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.core import generation
from bot.core.days import puzzles, revisions
from bot.core.days.revisions import Revision
from bot.core.lists import word_lists
from bot.core.runtime import Runtime
from bot.core.servers.guilds import Guild
from bot.core.setup import settings
from bot.puzzles.games import GAMES
from bot.puzzles.modes import DAILY
from bot.words.packing import pack_lengths
from tests.support.server import DAY, MONDAY_NOON


@asynccontextmanager
async def one_server(language="en", words=None):
    """The runtime, the server's style and its open dailies. `words` is a list of its own."""

    def upload(db):
        packed = pack_lengths(map(words.of_length, range(3, 8)), words.spelling)
        list_id = word_lists.store_list(db, packed)
        revisions._table.put(db, Revision(1, name="Ours", list_id=list_id))

    with TemporaryDirectory() as folder:
        runtime = Runtime(Path(folder) / "doublets.db", MONDAY_NOON.timestamp)
        await runtime.open()
        try:
            await settings.change(runtime, 1, Guild.language.to(language))
            if words:
                await runtime.db.write(upload)
            style, dailies = (await settings.get(runtime, 1)).style, {}
            for game in GAMES:
                made = await generation.make_puzzle(runtime, style, DAILY, game, "normal")
                date, closes_at = MONDAY_NOON.date().isoformat(), runtime.now() + DAY
                made = replace(made, number=1, date=date, closes_at=closes_at)
                dailies[game] = await runtime.db.write(lambda db, made=made: puzzles.add(db, made))
            yield runtime, style, dailies
        finally:
            await runtime.close()
