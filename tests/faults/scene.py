"""The stage of a fault run, which has either database and any number of processes."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from tests.process.stage import Stage


class Scene(Stage):
    def __init__(self, discord, servers, store, fleet):
        super().__init__(discord, None, servers)
        self.store, self.fleet, self.rows = store, fleet, store.rows
        self._posted = defaultdict(asyncio.Event)

    async def daily_posted(self, number, *servers):
        for server in servers:
            await self._posted[server, number].wait()

    def has_opened(self, number, *servers):
        """After a restore, a day may be in the channel and not yet in the database."""
        query = "SELECT 1 FROM days WHERE series_id = ? AND number = ?"
        return all(self.rows(query, server.id, number) for server in servers)

    def points_on_disk(self):
        """For a shared puzzle it asks the original, so that a missing copy shows."""
        query = """SELECT puzzles.series_id, user_id, number, game, points FROM puzzles
            JOIN results ON puzzle_id = coalesce(original_id, id)"""
        return {row[:4]: row[4] for row in self.rows(query)}

    async def tried(self, send):
        """The reply to something done in a DM, or None if it went down with the bot."""
        await asyncio.sleep(0.05)
        if self.fleet.holder(self.fleet.teams[0]):
            with suppress(TimeoutError):
                return await asyncio.wait_for(send().answer(), 2)
        return None

    async def watch_channels(self):
        """One look for all who wait, and only where something has changed."""
        sizes = {}
        while True:
            for server in self.servers:
                if sizes.get(server) != (size := len(server.channel.messages)):
                    sizes[server] = size
                    for number in server.numbers:
                        self._posted[server, number].set()
            await asyncio.sleep(0.05)
