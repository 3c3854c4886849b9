"""Where a visitor can go: a server with its own puzzles, a shared one, a new one, or a DM."""

from typing import Literal

from bot.cli.demo.simulation import Actor, Simulation

# Not shown: names in the demo.
Place = Literal["Word Club", "Night Owls", "New Server", "DM"]
# Not shown: a name in the demo.
FOLLOWER: Place = "Night Owls"
# Not shown: a name in the demo.
NEWCOMER: Place = "New Server"


class Places:
    def __init__(self) -> None:
        self._servers: dict[str, tuple[Simulation, list[Actor]]] = {}

    def add(self, server: Simulation, viewers: list[Actor]) -> None:
        self._servers[server.guild.name] = server, viewers

    async def go(self, place: Place, user_id: int, home: Simulation) -> None:
        """The visitor stays the same person."""
        server, viewers = self._servers[home.guild.name if place == "DM" else place]
        [visitor] = (each for each in viewers if each.id == user_id)
        if place == "DM":
            home.show(visitor.user.dm_channel, visitor.user, [visitor.user])
        else:
            home.show(server.channel, visitor, viewers)
