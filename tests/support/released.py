"""Discord and the database as an earlier release left them, from `tests/bot/db/formats`."""

import json
from copy import copy
from pathlib import Path
from unittest.mock import patch

from discord import Permissions

from tests.support.server import Member, Seen, Server

FORMATS = Path(__file__).parents[1] / "bot" / "db" / "formats"


def record_of(name):
    return json.loads((FORMATS / f"{name}.json").read_text())


class Scene:
    """The servers and members of a record, under their old ids."""

    def __init__(self, new_server, record):
        self._env, self._backend = new_server.env, new_server.env.backend
        self._new_server, self._record, self.by_id = new_server, record, {}
        for name, (guild_id, channel_id) in record["servers"].items():
            simulation = copy(new_server.simulation)
            simulation.guild = guild = self._env.create_guild(name, id=guild_id)
            simulation.channel = self.with_id(channel_id, guild.create_text_channel, "puzzles")
            role = guild.create_role("Moderators", permissions=Permissions(manage_guild=True))
            simulation.moderator = guild.add_member(simulation.moderator.user, roles=[role])
            self.by_id[guild_id] = server = Server(simulation, new_server.database)
            setattr(self, name, server)
        for name, (guild_id, user_id) in record["members"].items():
            server, user = self.by_id[guild_id], self.with_id(user_id, self._env.create_user, name)
            setattr(self, name, Member(server, server.guild.add_member(user)))

    def with_id(self, wanted, make, *args, **options):
        with patch.object(self._backend, "snowflake", return_value=wanted):
            return make(*args, **options)

    def post(self, message):
        parts = {part: message[part] for part in ("embeds", "components")}
        where = (message["channel"], self._backend.bot_user.id)
        self.with_id(message["id"], self._backend.create_message, *where, **parts)

    def everything_posted(self):
        return [each for channel in self._backend.messages.values() for each in channel.values()]

    async def start(self):
        """The new release, five minutes after the old one stopped."""
        down_for = self._record["stopped_at"] + 300 - self._env.now().timestamp()
        await self._new_server.restart(down_for=down_for)

    async def press(self, person, components, label, **parts):
        """By its old custom id, on a message that the new release hasn't redrawn."""
        where = (person.channel.id, self._backend.bot_user.id)
        twin = self._backend.create_message(*where, components=components, **parts)
        await self._env.settle()
        [shown] = (each for each in person.channel.history() if each.id == twin.id)
        return await person.click(Seen(shown), label)
