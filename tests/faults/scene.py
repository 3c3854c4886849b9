"""The stage of a fault run, which has either database and any number of processes."""

import asyncio
from collections import defaultdict
from functools import cache

from tests.process.stage import Stage


class Scene(Stage):
    def __init__(self, discord, servers, store, fleet):
        super().__init__(discord, None, servers)
        self.store, self.fleet, self.rows = store, fleet, store.rows
        self.solution = cache(self.solution)
        self._posted = defaultdict(asyncio.Event)

    async def daily_posted(self, number, *servers):
        for server in servers:
            await self._posted[server, number].wait()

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
