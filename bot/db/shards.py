"""Which servers a process serves."""

from dataclasses import dataclass
from fractions import Fraction

DIRECT_MESSAGES = 0
"""Stands among servers' ids for everything outside servers, which Discord sends to shard 0."""


@dataclass(frozen=True)
class Shards:
    total: int | None = None
    """None leaves the number to Discord."""
    ids: tuple[int, ...] | None = None
    """None for all of them."""

    def shard_of(self, series_id: int) -> int:
        """A server's own series has its id. The shared ones go with direct messages."""
        return (max(series_id, DIRECT_MESSAGES) >> 22) % (self.total or 1)

    def holds(self, guild_id: int) -> bool:
        return not self.ids or self.shard_of(guild_id) in self.ids

    def holding(self, column: str) -> str:
        """`holds`, as a condition on a column of servers' or series' ids."""
        if not self.ids or len(self.ids) == self.total:
            return "1 = 1"
        shard = f"CASE WHEN {column} < 0 THEN 0 ELSE ({column} >> 22) % {self.total} END"
        return f"{shard} IN ({', '.join(map(str, self.ids))})"

    @property
    def share(self) -> tuple[int, tuple[int, ...]]:
        """The total and the ids, where all the shards count as one."""
        if self.total and self.ids and len(self.ids) < self.total:
            return self.total, self.ids
        return 1, (0,)

    @property
    def fraction(self) -> Fraction:
        """This process's part of each limit that Discord puts on the whole bot."""
        total, ids = self.share
        return Fraction(len(ids), total)

    @property
    def lead(self) -> bool:
        """Whether this process does the work that belongs to no server."""
        return self.holds(DIRECT_MESSAGES)


ALL = Shards()
