"""The gateway: a session a shard, which outlives its connection and replays what was missed."""

import asyncio
import contextlib
import json
import secrets
import time
from collections import deque

from aiohttp import WSMsgType, web
from discord import Intents

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, REQUEST_MEMBERS = 0, 1, 2, 6, 7, 8
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11
PRIVILEGED = ("members", "presences", "message_content")


class Connection:
    """Queues frames, so that sending an event needs no `await` and order is kept."""

    def __init__(self, socket, transport):
        self.socket, self.transport = socket, transport
        self.outbox = asyncio.Queue()
        self.session = None

    def send(self, op, data=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.outbox.get())


class Session:
    def __init__(self, shard):
        self.id = secrets.token_hex(8)
        self.shard = shard
        self.connection = None
        self._sequence = 0
        self._unacknowledged = deque()

    def dispatch(self, event, data):
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._unacknowledged.append(frame)
        if self.connection:
            self.connection.outbox.put_nowait(frame)

    def acknowledge(self, sequence):
        while len(self._unacknowledged) > max(0, self._sequence - sequence):
            self._unacknowledged.popleft()

    def attach(self, connection):
        self.connection, connection.session = connection, self
        for frame in self._unacknowledged:
            connection.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, discord, shards, privileged_intents):
        self._discord = discord
        self.shards = shards
        self.privileged_intents = privileged_intents
        self.heartbeat_seconds = 41.25
        self.intents = Intents.none()
        self.identifies = self.resumes = self.early_logins = 0
        self.login_buckets, self.login_seconds = 1, 0  # Discord's wait is 5 s
        self.logins_allowed, self.logins_reset_after = 1000, 0  # as /gateway/bot reports them
        self._bucket_free_at = {}
        self.sessions = {}
        self._connections = set()
        self._may_identify = asyncio.Event()
        self._may_identify.set()

    @property
    def url(self):
        return self._discord.url.replace("http", "ws", 1) + "/gateway"

    @property
    def all_connected(self):
        return sum(bool(session.connection) for session in self.sessions.values()) == self.shards

    @property
    def connections(self):
        return len(self._connections)

    def dispatch(self, guild, event, data):
        if session := self.sessions.get(self.shard_of(guild)):
            session.dispatch(event, data)

    def reconnect(self, shard=None):
        """Ask the bot to reconnect and resume."""
        for connection in self._detach(shard):
            connection.send(RECONNECT)

    def drop(self, shard=None):
        """Cut the connection without a word. Events from now on arrive by replay."""
        for connection in self._detach(shard):
            connection.transport.abort()

    def invalidate(self, shard=None):
        """Make the bot identify afresh. Events until then are lost."""
        for connection in self._detach(shard):
            del self.sessions[connection.session.shard]
            connection.send(INVALID_SESSION, False)

    def recall_displaced(self):
        """A login displaces its shard's session. If it has gone, make the displaced one log in."""
        for connection in self._connections:
            if (session := connection.session) and session.connection is connection:
                current = self.sessions.get(session.shard)
                if not (current and current.connection):
                    session.connection = None
                    connection.send(INVALID_SESSION, False)

    @contextlib.contextmanager
    def session_lost(self, shard=None):
        """The bot hears nothing of what happens inside, and gets a new READY afterwards."""
        self._may_identify.clear()
        self.invalidate(shard)
        try:
            yield
        finally:
            self._may_identify.set()

    def shard_of(self, guild):
        return (guild.id >> 22) % self.shards if guild else 0

    def close(self):
        for connection in self._connections:
            connection.transport.abort()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        try:
            await socket.prepare(request)
        except ConnectionError:  # the bot was killed while it connected
            return web.Response()
        connection = Connection(socket, request.transport)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": self.heartbeat_seconds * 1000})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(connection, **json.loads(frame.data))
        finally:
            writer.cancel()
            self._connections.remove(connection)
            if connection.session and connection.session.connection is connection:
                connection.session.connection = None
        return socket

    async def _receive(self, connection, op, d):
        if op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
            if connection.session and d:
                connection.session.acknowledge(d)
        elif op in (IDENTIFY, RESUME) and d["token"] != self._discord.token:
            await connection.socket.close(code=4004)
        elif op == IDENTIFY:
            await self._identify(connection, d)
        elif op == RESUME:
            self._resume(connection, d)
        elif op == REQUEST_MEMBERS:
            self._send_members(d)

    async def _identify(self, connection, request):
        await self._may_identify.wait()
        self.identifies += 1
        intents = Intents._from_value(request["intents"])
        if any(getattr(intents, name) for name in {*PRIVILEGED} - {*self.privileged_intents}):
            await connection.socket.close(code=4014)
            return
        if not self._admit_login(request.get("shard", (0, 1))[0]):
            self.early_logins += 1
            connection.send(INVALID_SESSION, False)
            return
        self.intents = intents
        shard, self.shards = request.get("shard", (0, 1))
        session = self.sessions[shard] = Session(shard)
        session.attach(connection)
        discord = self._discord
        guilds = [g for g in discord.guilds.values() if g.has_bot and self.shard_of(g) == shard]
        ready = {
            "v": 10,
            "user": discord.user.payload(),
            "application": {"id": str(discord.user.id), "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, self.shards],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "loopback_coming": sum(guild.available for guild in guilds),  # for the redirect
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})

    def _admit_login(self, shard):
        bucket, now = shard % self.login_buckets, time.monotonic()
        if admitted := now >= self._bucket_free_at.get(bucket, 0):
            self._bucket_free_at[bucket] = now + self.login_seconds
        return admitted

    def _resume(self, connection, request):
        for session in self.sessions.values():
            if session.id == request["session_id"]:
                self.resumes += 1
                session.acknowledge(request["seq"])
                session.attach(connection)
                session.dispatch("RESUMED", {})
                return
        connection.send(INVALID_SESSION, False)

    def _send_members(self, request):
        guild = self._discord.guilds[int(request["guild_id"])]
        wanted = map(int, request.get("user_ids") or guild.members)
        chunk = {
            "guild_id": str(guild.id),
            "members": [guild.members[id].payload() for id in wanted if id in guild.members],
            "chunk_index": 0,
            "chunk_count": 1,
            "nonce": request.get("nonce"),
        }
        self.dispatch(guild, "GUILD_MEMBERS_CHUNK", chunk)

    def _detach(self, shard):
        for session in list(self.sessions.values()):
            if session.connection and shard in (None, session.shard):
                connection, session.connection = session.connection, None
                yield connection
