"""Which servers a process serves."""

from dataclasses import dataclass

DIRECT_MESSAGES = 0
"""Stands among servers' ids for everything outside servers, which Discord sends to shard 0."""


@dataclass(frozen=True)
class Shards:
    total: int | None = None
    """None leaves the number to Discord."""
    ids: tuple[int, ...] | None = None
    """None for all of them."""

    def holds(self, guild_id: int) -> bool:
        return not self.total or not self.ids or (guild_id >> 22) % self.total in self.ids

    @property
    def lead(self) -> bool:
        """Whether this process does the work that belongs to no server."""
        return self.holds(DIRECT_MESSAGES)


ALL = Shards()
