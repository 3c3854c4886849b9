"""The stand-in as a test sees it."""

import tempfile
from pathlib import Path

from aiohttp import web

from .clock import Clock
from .faults import Faults
from .gateway import Gateway
from .guilds import Channel, Guild, User
from .messages import MessageStore
from .players import Player
from .rest import Rest
from .routes import ENTRY_POINT
from .throttle import Throttle


class Discord:
    """`rate_limit` is requests a second (Discord's is 50), and `route_limits` a table such as
    ROUTE_LIMITS. `seed` is for random faults. Bots upload tiles only if `tiles` is set.
    """

    def __init__(
        self,
        *,
        now=None,
        shards=1,
        rate_limit=None,
        route_limits=None,
        privileged_intents=(),
        seed=0,
        answer_deadline=3,
        nonce_seconds=180,
        tiles=False,
    ):
        self.token = "loopback-token"
        self.answer_deadline, self.nonce_seconds = answer_deadline, nonce_seconds
        self._directory = tempfile.TemporaryDirectory(prefix="loopback-")
        self.directory = Path(self._directory.name)
        self.clock = Clock(self.directory / "clock")
        if now:
            self.clock.set(now)
        # A fixed id, so that a database made with one stand-in fits the next.
        self.user = User("Doublets", bot=True, id=1 << 56)
        self.operator = User("operator")
        self.team = {}  # if the operator's team owns the application, each other member's role
        self.users = {user.id: user for user in (self.user, self.operator)}
        self.guilds, self.channels, self.interactions, self._dms = {}, {}, {}, {}
        self.nonces = {}  # the bot is the only author, and a nonce is not tied to a channel
        self.commands, self.syncs = [], 0
        self.tiles, self.emojis = tiles, {}  # the application's, by name
        self.latencies = []  # real seconds to each interaction's first response
        self.messages = MessageStore(self)
        self.faults = Faults(seed)
        self.gateway = Gateway(self, shards, privileged_intents)
        self.throttle = Throttle(self.clock, rate_limit, route_limits)
        self.rest = Rest(self)

    async def __aenter__(self):
        app = web.Application(client_max_size=1 << 27)
        app.add_routes([web.get("/gateway", self.gateway.serve), *self.rest.routes()])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        self.url = await self.listen()
        return self

    async def listen(self):
        """Another URL. Given to one process as LOOPBACK_URL, it tells that one's requests apart."""
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        return f"http://127.0.0.1:{self._runner.addresses[-1][1]}"

    async def __aexit__(self, *_):
        self.faults.clear()
        self.gateway.close()
        await self._runner.cleanup()
        self._directory.cleanup()
        if self.rest.defects:
            raise self.rest.defects[0]

    def add_guild(self, name="Server", id=None, *, with_bot=True):
        """A running bot sees a join. Without the bot, the guild has the app's commands alone."""
        guild = Guild(self, name, id)
        self.guilds[guild.id] = guild
        if with_bot:
            guild.add_bot()
        return guild

    def enable_activities(self):
        """The portal adds a command that no bulk sync may leave out."""
        self.commands.append(
            {
                "id": str((1 << 57) - 1),
                "application_id": str(self.user.id),
                "type": ENTRY_POINT,
                "name": "launch",
                "description": "Launch an activity",
                "handler": 2,
                "version": "1",
            }
        )

    def player(self, guild, name="player", *, permissions=(), roles=(), user=None):
        """A new member. Pass `user` for someone who is in another guild too."""
        if permissions:
            roles = [*roles, guild.add_role(name, *permissions)]
        return Player(self, guild.add_member(user or User(name), roles), guild.channel)

    def moderator(self, guild, name="moderator"):
        return self.player(guild, name, permissions=["manage_guild"])

    def dm_channel(self, user):
        if user not in self._dms:
            channel = self._dms[user] = Channel(user.name, recipient=user)
            self.channels[channel.id] = channel
        return self._dms[user]
