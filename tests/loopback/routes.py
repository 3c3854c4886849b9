"""What each REST request does. Nothing here awaits, so a request takes effect whole."""

import re
from base64 import b64decode

from . import limits
from .errors import ApiError, find
from .guilds import LONG_AGO, PRIVATE_THREAD, bits

ROUTES = []
ENTRY_POINT = 4


def route(line):
    def register(handler):
        ROUTES.append((*line.split(), handler))
        return handler

    return register


class Routes:
    def __init__(self, discord):
        self._discord = discord

    @route("GET /users/@me")
    def get_bot_user(self, call):
        return self._discord.user.payload()

    @route("GET /oauth2/applications/@me")
    def get_application(self, call):
        return {
            "id": str(self._discord.user.id),
            "name": self._discord.user.name,
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": self._discord.operator.payload(),
            "verify_key": "",
            "team": self._team(),
        }

    def _team(self):
        owner, others = self._discord.operator, self._discord.team
        members = [
            {"user": user.payload(), "role": role, "membership_state": 2}
            for user, role in {owner: "admin", **others}.items()
        ]
        team = {"id": "1", "name": "Team", "icon": None, "owner_user_id": str(owner.id)}
        return team | {"members": members} if others else None

    @route("GET /gateway/bot")
    def get_gateway(self, call):
        gateway = self._discord.gateway
        logins = {
            "total": 1000,
            "remaining": max(gateway.logins_allowed - gateway.identifies, 0),
            "reset_after": gateway.logins_reset_after * 1000,
        }
        return {
            "url": gateway.url,
            "shards": gateway.shards,
            "session_start_limit": logins | {"max_concurrency": gateway.login_buckets},
        }

    @route("GET /applications/{application}/commands")
    def get_commands(self, call, application):
        return self._discord.commands

    @route("PUT /applications/{application}/commands")
    @route("PUT /applications/{application}/guilds/{guild}/commands")
    def sync_commands(self, call, application, guild=None):
        for command in call.body:
            limits.check_command(command)
        if _has_entry_point(self._discord.commands) and not _has_entry_point(call.body):
            raise ApiError(50240)
        self._discord.syncs += 1
        self._discord.commands = [
            {"id": str(id), "application_id": application, "description": "", **command}
            for id, command in enumerate(call.body, 1 << 57)
        ]
        return self._discord.commands

    @route("GET /applications/{application}/emojis")
    def get_emojis(self, call, application):
        return {"items": [*self._discord.emojis.values()]}

    @route("POST /applications/{application}/emojis")
    def create_emoji(self, call, application):
        discord, name = self._discord, call.body["name"]
        kind, _, image = call.body["image"].partition(",")
        limits.require(re.fullmatch(r"\w{2,32}", name, re.ASCII), "not an emoji's name")
        limits.require(name not in discord.emojis, "the name is taken")
        limits.require(kind == "data:image/png;base64", "not a picture")
        limits.require(len(b64decode(image)) <= 256 * 1024, "the picture is too large")
        discord.emojis[name] = {"id": str(discord.clock.snowflake()), "name": name}
        return discord.emojis[name]

    @route("DELETE /applications/{application}/emojis/{emoji}")
    def delete_emoji(self, call, application, emoji):
        names = {int(each["id"]): name for name, each in self._discord.emojis.items()}
        del self._discord.emojis[find(names, emoji, 10014)]

    @route("GET /users/{user}")
    def get_user(self, call, user):
        return find(self._discord.users, user, 10013).payload()

    @route("POST /users/@me/channels")
    def open_dm(self, call):
        user = find(self._discord.users, call.body["recipient_id"], 10013)
        return self._discord.dm_channel(user).payload()

    @route("GET /channels/{channel}")
    def get_channel(self, call, channel):
        return self._channel(channel).payload()

    @route("DELETE /channels/{channel}")
    def delete_channel(self, call, channel):
        channel = self._channel(channel)
        _need(channel, "manage_threads" if channel.parent else "manage_channels")
        channel.guild.delete_channel(channel)
        return channel.payload()

    @route("POST /channels/{channel}/typing")
    def start_typing(self, call, channel):
        self._channel(channel)

    @route("POST /channels/{channel}/messages")
    def create_message(self, call, channel):
        discord, body = self._discord, call.body
        channel = self._channel(channel)
        _need(channel, "send_messages_in_threads" if channel.parent else "send_messages")
        _need_for_content(channel, call)
        if channel.recipient and not channel.recipient.accepts_dms:
            raise ApiError(50007)
        nonce, now = str(body.get("nonce", "")), discord.clock.time()
        limits.check_length("nonce", nonce, 25)
        message, forgotten = discord.nonces.get(nonce, (None, now))
        if not (nonce and body.get("enforce_nonce") and now < forgotten):
            reply_to = _replied_to(channel, body.get("message_reference"))
            message = discord.messages.draft(channel, discord.user, reply_to=reply_to)
            message.write(body, call.uploads)
            message.nonce = body.get("nonce")
            discord.messages.publish(message)
            discord.nonces[nonce] = message, now + discord.nonce_seconds
        return message.payload() | {"nonce": message.nonce}

    @route("GET /channels/{channel}/messages")
    def get_history(self, call, channel):
        channel, query = self._channel(channel), call.query
        limit = int(query.get("limit", 50))
        limits.require(1 <= limit <= 100, "limit must be 1-100")
        if not _may(channel, "read_message_history"):
            return []
        after, before = int(query.get("after", 0)), int(query.get("before", 1 << 64))
        ids = sorted(id for id in channel.messages if after < id < before)
        page = ids[:limit] if "after" in query else ids[-limit:]
        return [self._discord.messages.as_seen_by_bot(channel.messages[id]) for id in page[::-1]]

    @route("GET /channels/{channel}/messages/{message}")
    def get_message(self, call, channel, message):
        message = self._message(channel, message)
        _need(message.channel, "read_message_history", code=50001)
        return self._discord.messages.as_seen_by_bot(message)

    @route("PATCH /channels/{channel}/messages/{message}")
    def edit_message(self, call, channel, message):
        message = self._message(channel, message)
        if not message.author.bot:
            raise ApiError(50005)
        self._discord.throttle.check_edit(message)
        _need_for_content(message.channel, call)
        return self._discord.messages.edit(message, call.body, call.uploads).payload()

    @route("DELETE /channels/{channel}/messages/{message}")
    def delete_message(self, call, channel, message):
        message = self._message(channel, message)
        if not message.author.bot:
            _need(message.channel, "manage_messages")
            _need_two_factor(message.channel.guild)
        self._discord.messages.delete(message)

    @route("POST /channels/{channel}/messages/{message}/threads")
    def start_thread(self, call, channel, message):
        message = self._message(channel, message)
        channel, name = message.channel, call.body["name"]
        if channel.parent or channel.recipient:
            raise ApiError(50024)
        _need(channel, "create_public_threads")
        limits.check_length("thread name", name, 100, 1)
        if message.thread:
            raise ApiError(160004)
        return channel.guild.add_channel(name, parent=channel, id=message.id).payload()

    @route("POST /channels/{channel}/threads")
    def start_private_thread(self, call, channel):
        channel, name = self._channel(channel), call.body["name"]
        if channel.parent or channel.recipient:
            raise ApiError(50024)
        limits.require(call.body["type"] == PRIVATE_THREAD, "only private threads are modelled")
        _need(channel, "create_private_threads")
        limits.check_length("thread name", name, 100, 1)
        private = {"guests": set(), "invitable": call.body.get("invitable", True)}
        return channel.guild.add_channel(name, parent=channel, **private).payload()

    @route("GET /channels/{channel}/thread-members/{user}")
    def get_thread_member(self, call, channel, user):
        if int(user) not in self._channel(channel).guests:
            raise ApiError(10007)
        return {"id": channel, "user_id": user, "join_timestamp": LONG_AGO, "flags": 0}

    @route("PUT /channels/{channel}/thread-members/{user}")
    def add_to_private_thread(self, call, channel, user):
        thread = self._channel(channel)
        _need(thread, "send_messages_in_threads")
        thread.guests.add(find(thread.guild.members, user, 10007).id)

    @route("GET /guilds/{guild}/members/{user}")
    def get_member(self, call, guild, user):
        return find(self._guild(guild).members, user, 10007).payload()

    @route("POST /guilds/{guild}/roles")
    def create_role(self, call, guild):
        guild = self._guild(guild)
        if not guild.permissions(guild.me) & bits("manage_roles"):
            raise ApiError(50013)
        _need_two_factor(guild)
        return guild.add_role(call.body["name"]).payload()

    @route("PUT /guilds/{guild}/members/{user}/roles/{role}")
    def add_role(self, call, guild, user, role):
        member, role = self._member_and_role(guild, user, role)
        member.roles.add(role)

    @route("DELETE /guilds/{guild}/members/{user}/roles/{role}")
    def remove_role(self, call, guild, user, role):
        member, role = self._member_and_role(guild, user, role)
        member.roles.discard(role)

    @route("POST /interactions/{id}/{token}/callback")
    def respond(self, call, id, token):
        interaction, type = self._discord.interactions.get(token), call.body["type"]
        if not interaction:
            raise ApiError(10062)
        interaction.respond(type, call.body.get("data") or {}, call.uploads)
        if call.query.get("with_response") not in ("1", "true"):
            return None
        summary, resource = {"id": id, "type": interaction.type}, {"type": type}
        if message := interaction.original:
            summary["response_message_id"] = str(message.id)
            summary["response_message_loading"] = not interaction.result
            summary["response_message_ephemeral"] = message.ephemeral
            if interaction.result:
                resource["message"] = message.payload()
        return {"interaction": summary, "resource": resource}

    @route("POST /webhooks/{application}/{token}")
    def follow_up(self, call, application, token):
        return self._answered(token).follow_up(call.body, call.uploads).payload()

    @route("GET /webhooks/{application}/{token}/messages/{message}")
    def get_answer(self, call, application, token, message):
        return self._answered(token).message(message).payload()

    @route("PATCH /webhooks/{application}/{token}/messages/{message}")
    def edit_answer(self, call, application, token, message):
        interaction = self._answered(token)
        return interaction.edit(interaction.message(message), call.body, call.uploads).payload()

    @route("DELETE /webhooks/{application}/{token}/messages/{message}")
    def delete_answer(self, call, application, token, message):
        self._discord.messages.delete(self._answered(token).message(message))

    @route("GET /attachments/{attachment}/{filename}")
    def download(self, call, attachment, filename):
        return find(self._discord.messages.attachments, attachment, 10008).data

    def _guild(self, id, absent=10004):
        guild = find(self._discord.guilds, id, absent)
        if not guild.has_bot:
            raise ApiError(absent)
        if not guild.available:
            raise ApiError(detail="guild outage", status=503)
        return guild

    def _channel(self, id):
        channel = find(self._discord.channels, id, 10003)
        if channel.guild:
            self._guild(channel.guild.id, absent=50001)
        _need(channel, "view_channel", code=50001)
        return channel

    def _message(self, channel, id):
        return find(self._channel(channel).messages, id, 10008)

    def _member_and_role(self, guild, user, role):
        guild = self._guild(guild)
        member, role = find(guild.members, user, 10007), find(guild.roles, role, 10011)
        allowed = guild.permissions(guild.me) & bits("manage_roles")
        if not allowed or role.managed or role.position >= guild.bot_role.position:
            raise ApiError(50013)
        _need_two_factor(guild)
        return member, role

    def _answered(self, token):
        interaction = self._discord.interactions.get(token)
        if not interaction:
            raise ApiError(10015)
        interaction.check_token()
        return interaction


def _has_entry_point(commands):
    return any(command.get("type") == ENTRY_POINT for command in commands)


def _need_two_factor(guild):
    if guild.requires_two_factor:
        raise ApiError(60003)


def _may(channel, permission):
    return channel.permissions(channel.guild and channel.guild.me) & bits(permission)


def _need(channel, permission, code=50013):
    if not _may(channel, permission):
        raise ApiError(code)


def _need_for_content(channel, call):
    if call.body.get("embeds"):
        _need(channel, "embed_links")
    if call.uploads:
        _need(channel, "attach_files")


def _replied_to(channel, reference):
    if not reference:
        return None
    _need(channel, "read_message_history", code=160002)
    message = channel.messages.get(int(reference["message_id"]))
    limits.require(message or not reference.get("fail_if_not_exists", True), "unknown reference")
    return message
