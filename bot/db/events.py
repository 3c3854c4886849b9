"""What a database tells its listeners, apart from the events of one table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ServerEvent:
    """If another process holds the server, that one hears of it, as a plain `ServerEvent`."""

    guild_id: int


class PreferenceChanged:
    """Of a person, who may play in any process's servers. So every process hears of it."""


class Reconnected:
    """Events may have been missed."""


class ShardsLost:
    """Another process may hold them now, so this one can write nothing more."""


@dataclass(frozen=True)
class Standby:
    """This process is waiting for its shards."""

    reaches_database: bool
