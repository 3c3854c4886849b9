"""Guilds and what is in them. Every change is announced on the gateway."""

import itertools
from dataclasses import dataclass, field

from discord import Permissions

LONG_AGO = "2020-01-01T00:00:00+00:00"
TEXT, DM, VOICE, THREAD, PRIVATE_THREAD, FORUM = 0, 1, 2, 11, 12, 15

_ids = itertools.count(1 << 58)
# Consecutive timestamps deal guilds evenly among the shards.
_guild_ids = itertools.count(1 << 59, 1 << 22)


def bits(*names):
    return sum({Permissions.VALID_FLAGS[name] for name in names})


ALL = Permissions.all().value
ADMINISTRATOR = bits("administrator")
VIEW = bits("view_channel")
EVERYONE = (
    "view_channel",
    "send_messages",
    "send_messages_in_threads",
    "create_public_threads",
    "embed_links",
    "attach_files",
    "read_message_history",
    "use_application_commands",
)


@dataclass(eq=False)
class User:
    name: str
    bot: bool = False
    accepts_dms: bool = True
    id: int = field(default_factory=_ids.__next__)

    def payload(self):
        return {
            "id": str(self.id),
            "username": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }


@dataclass(eq=False)
class Role:
    name: str
    permissions: int
    position: int
    managed: bool = False
    id: int = field(default_factory=_ids.__next__)

    def payload(self):
        return {**vars(self), "id": str(self.id), "permissions": str(self.permissions)}


@dataclass(eq=False)
class Member:
    user: User
    roles: set

    @property
    def id(self):
        return self.user.id

    def payload(self):
        return {
            "user": self.user.payload(),
            "roles": [str(role.id) for role in self.roles],
            "joined_at": LONG_AGO,
            "flags": 0,
        }


@dataclass(eq=False, repr=False)
class Channel:
    """A text channel, a thread (it has a parent) or a DM (it has a recipient)."""

    name: str
    guild: "Guild | None" = None
    parent: "Channel | None" = None
    recipient: User | None = None
    id: int = field(default_factory=_ids.__next__)
    overwrites: dict = field(default_factory=dict)  # role or member: (allowed, denied)
    messages: dict = field(default_factory=dict)
    guests: set | None = None  # the ids of those added, if it is a private thread
    invitable: bool = True
    type: int = TEXT  # a VOICE or FORUM channel is as bare as a hidden one may be

    @property
    def posts(self):
        """What the bot sent here unprompted: no replies and no answers to interactions."""
        return [
            message
            for message in self.messages.values()
            if message.author.bot and not (message.interaction or message.reply_to)
        ]

    def permissions(self, member):
        if self.recipient:
            return bits(*EVERYONE)
        if self.parent:
            return self.parent.permissions(member)
        granted = self.guild.permissions(member)
        if granted == ALL or not self.overwrites:
            return granted
        for targets in ([self.guild.everyone], member.roles, [member]):
            pairs = [self.overwrites[target] for target in targets if target in self.overwrites]
            for _, denied in pairs:
                granted &= ~denied
            for allowed, _ in pairs:
                granted |= allowed
        return granted if granted & VIEW else 0

    def payload(self):
        if self.recipient:
            return {"id": str(self.id), "type": DM, "recipients": [self.recipient.payload()]}
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        if self.parent:
            return common | {
                "type": THREAD if self.guests is None else PRIVATE_THREAD,
                "parent_id": str(self.parent.id),
                "owner_id": str(self.guild.me.id),
                "message_count": len(self.messages),
                "member_count": 1,
                "thread_metadata": {
                    "archived": False,
                    "invitable": self.invitable,
                    "auto_archive_duration": 1440,
                    "archive_timestamp": LONG_AGO,
                },
            }
        overwrites = [
            {
                "id": str(target.id),
                "type": int(isinstance(target, Member)),
                "allow": str(allowed),
                "deny": str(denied),
            }
            for target, (allowed, denied) in self.overwrites.items()
        ]
        return common | {"type": self.type, "position": 0, "permission_overwrites": overwrites}


class Guild:
    """Starts with an owner, the bot and one channel, which is also the system channel."""

    def __init__(self, discord, name, id=None):
        self._discord = discord
        self.id = id or next(_guild_ids)
        self.name = name
        self.has_bot = False
        self.available = True
        self.requires_two_factor = False  # of moderators, and the bot's owner has none
        self.uploads_limited = False
        self.everyone = Role("@everyone", bits(*EVERYONE), 0, id=self.id)
        self.bot_role = Role("Bot", bits("manage_messages", "manage_roles"), 10, managed=True)
        self.roles = {role.id: role for role in (self.everyone, self.bot_role)}
        self.members = {}
        self.channels = {}
        self.me = self.add_member(discord.user, [self.bot_role])
        self.owner = self.add_member(User("owner"))
        self.channel = self.system_channel = self.add_channel("general")

    def add_member(self, user, roles=()):
        self._discord.users[user.id] = user
        member = self.members[user.id] = Member(user, set(roles))
        return member

    def add_role(self, name, *permissions, position=1):
        """The bot's own role is at position 10."""
        role = Role(name, bits(*permissions), position)
        self.roles[role.id] = role
        self._announce("GUILD_ROLE_CREATE", {"role": role.payload()})
        return role

    def set_role_permissions(self, role, *permissions):
        role.permissions = bits(*permissions)
        self._announce("GUILD_ROLE_UPDATE", {"role": role.payload()})

    def give_bot_role(self, role):
        """Discord tells a bot of changes to its own member without the Members intent."""
        self.me.roles.add(role)
        self._announce("GUILD_MEMBER_UPDATE", self.me.payload())

    def add_channel(self, name, type=TEXT, **thread):
        channel = Channel(name, self, type=type, **thread)
        self.channels[channel.id] = self._discord.channels[channel.id] = channel
        self._announce("THREAD_CREATE" if thread else "CHANNEL_CREATE", channel.payload())
        return channel

    def delete_channel(self, channel):
        for doomed in list(self.channels.values()):
            if channel in (doomed, doomed.parent):
                del self.channels[doomed.id], self._discord.channels[doomed.id]
                self._announce(
                    "THREAD_DELETE" if doomed.parent else "CHANNEL_DELETE", doomed.payload()
                )

    def overwrite(self, channel, target=None, *, allow=(), deny=()):
        """Replace a role's or member's overwrite, by default the bot's. No names clears it."""
        channel.overwrites[target or self.me] = bits(*allow), bits(*deny)
        self._announce("CHANNEL_UPDATE", channel.payload())

    def begin_outage(self):
        self._announce("GUILD_DELETE", {"id": str(self.id), "unavailable": True})
        self.available = False

    def end_outage(self):
        self.available = True
        self._announce("GUILD_CREATE", self.payload() | {"unavailable": False})

    def remove_bot(self):
        self._announce("GUILD_DELETE", {"id": str(self.id)})
        self.has_bot = False

    def add_bot(self):
        self.has_bot = True
        self._announce("GUILD_CREATE", self.payload())

    def permissions(self, member):
        granted = self.everyone.permissions
        for role in member.roles:
            granted |= role.permissions
        return ALL if member is self.owner or granted & ADMINISTRATOR else granted

    def payload(self):
        channels = self.channels.values()
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.owner.id),
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "mfa_level": int(self.requires_two_factor),
            "member_count": len(self.members),
            "members": [self.me.payload()],
            "roles": [role.payload() for role in self.roles.values()],
            "channels": [channel.payload() for channel in channels if not channel.parent],
            "threads": [channel.payload() for channel in channels if channel.parent],
        }

    def _announce(self, event, data):
        if self.has_bot and self.available:
            self._discord.gateway.dispatch(self, event, data | {"guild_id": str(self.id)})
