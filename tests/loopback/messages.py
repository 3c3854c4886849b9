"""Messages, their attachments, and the store that announces them."""

import mimetypes
import re
from dataclasses import dataclass
from urllib.parse import quote

from discord.utils import snowflake_time

from .components import displayed_texts, embed_texts, walk
from .errors import ApiError
from .guilds import VIEW
from .limits import check_message

EPHEMERAL, LOADING = 1 << 6, 1 << 7
MENTION = re.compile(r"<@(&?)!?(\d+)>|@everyone|@here")


@dataclass(repr=False)
class Attachment:
    id: int
    filename: str
    data: bytes
    url: str

    def payload(self):
        return {
            "id": str(self.id),
            "filename": self.filename,
            "size": len(self.data),
            "content_type": mimetypes.guess_type(self.filename)[0],
            "url": self.url,
            "proxy_url": self.url,
        }


class Message:
    """Edits change it in place, as they do on screen."""

    def __init__(self, id, channel, author, *, flags=0, interaction=None, reply_to=None):
        self.id, self.channel, self.author, self.flags = id, channel, author, flags
        self.interaction, self.reply_to = interaction, reply_to
        self.content = ""
        self.embeds = self.components = self.attachments = ()
        self.allowed_mentions = self.nonce = None
        self.edits = 0
        self.deleted = False

    def __repr__(self):
        return f"<Message {self.text!r}>"

    @property
    def created_at(self):
        return snowflake_time(self.id)

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self):
        """Everything a reader sees, apart from the controls."""
        embedded = [text for embed in self.embeds for text in embed_texts(embed)]
        return "\n".join([self.content, *embedded, *displayed_texts(self.components)]).strip()

    @property
    def controls(self):
        return [item for item in walk(self.components) if "custom_id" in item]

    @property
    def thread(self):
        return self.channel.guild and self.channel.guild.channels.get(self.id)

    @property
    def pings(self):
        """The mentions that notify someone."""
        allowed = self.allowed_mentions

        def notifies(mention):
            kind = "roles" if mention[1] else "users" if mention[2] else "everyone"
            return (
                allowed is None
                or kind in allowed.get("parse", ())
                or mention[2] in map(str, allowed.get(kind, ()))
            )

        text = "\n".join([self.content, *displayed_texts(self.components)])
        return [mention[0] for mention in MENTION.finditer(text) if notifies(mention)]

    def write(self, body, uploads):
        """Apply a create or edit request, or none of it if the result breaks a limit."""
        if uploads and self.channel.guild and self.channel.guild.uploads_limited:
            raise ApiError(400001)
        attachments = self.attachments
        if "attachments" in body:
            kept = {int(entry["id"]) for entry in body["attachments"] or ()}
            attachments = [attachment for attachment in attachments if attachment.id in kept]
        # An edit can't reveal a private message, nor take Components V2 back.
        flags = self.flags & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL
        parts = {
            "content": body.get("content", self.content) or "",
            "embeds": body.get("embeds", self.embeds) or [],
            "components": body.get("components", self.components) or [],
            "attachments": [*attachments, *uploads],
            "flags": flags,
        }
        check_message(**parts)
        vars(self).update(parts, allowed_mentions=body.get("allowed_mentions"))

    def _with_picture(self, embed):
        """Discord reads an attached PNG, and tells its size."""
        for each in self.attachments:
            if embed.get("image", {}).get("url") == f"attachment://{each.filename}":
                width, height = (int.from_bytes(each.data[at : at + 4]) for at in (16, 20))
                return embed | {"image": {"url": each.url, "width": width, "height": height}}
        return embed

    def payload(self):
        """Has no nonce: Discord shows that on creation only, never in history."""
        payload = {
            "id": str(self.id),
            "type": 19 if self.reply_to else 20 if self.interaction else 0,
            "channel_id": str(self.channel.id),
            "author": self.author.payload(),
            "content": self.content,
            "embeds": [*map(self._with_picture, self.embeds)],
            "components": self.components,
            "attachments": [attachment.payload() for attachment in self.attachments],
            "flags": self.flags,
        }
        if self.interaction:
            payload["webhook_id"] = payload["application_id"] = str(self.author.id)
            payload["interaction_metadata"] = self.interaction.metadata()
        if self.reply_to:
            payload["message_reference"] = {
                "message_id": str(self.reply_to.id),
                "channel_id": str(self.channel.id),
            }
        if thread := self.thread:
            payload["thread"] = thread.payload()
        return payload


class MessageStore:
    def __init__(self, discord):
        self._discord = discord
        self.attachments = {}

    def attach(self, filename, data):
        id = self._discord.clock.snowflake()
        url = f"{self._discord.url}/attachments/{id}/{quote(filename, safe='')}"
        self.attachments[id] = Attachment(id, filename, data, url)
        return self.attachments[id]

    def draft(self, channel, author, **details):
        return Message(self._discord.clock.snowflake(), channel, author, **details)

    def publish(self, message):
        if not message.ephemeral:
            message.channel.messages[message.id] = message
            self._announce("MESSAGE_CREATE", message)
        return message

    def edit(self, message, body, uploads):
        message.write(body, uploads)
        message.edits += 1
        self._announce("MESSAGE_UPDATE", message)
        return message

    def delete(self, message):
        message.deleted = True
        message.channel.messages.pop(message.id, None)
        self._announce("MESSAGE_DELETE", message)

    def as_seen_by_bot(self, message):
        """Without the Message Content intent, chat that is not meant for the bot is blank."""
        discord, payload = self._discord, message.payload()
        mentioned = [
            discord.users[int(mention[2])]
            for mention in MENTION.finditer(message.content)
            if mention[2] and int(mention[2]) in discord.users
        ]
        payload["mentions"] = [user.payload() for user in mentioned]
        if not (
            message.channel.recipient
            or discord.user in (message.author, *mentioned)
            or discord.gateway.intents.message_content
        ):
            payload |= {"content": "", "attachments": []}
        return payload

    def _announce(self, event, message):
        if message.ephemeral:
            return
        guild, gateway = message.channel.guild, self._discord.gateway
        intents = gateway.intents
        payload = self.as_seen_by_bot(message) | {"nonce": message.nonce}
        if not guild:
            if intents.dm_messages:
                gateway.dispatch(None, event, payload)
        elif (
            intents.guild_messages
            and guild.has_bot
            and message.channel.permissions(guild.me) & VIEW
        ):
            member = guild.members[message.author.id].payload()
            gateway.dispatch(guild, event, payload | {"guild_id": str(guild.id), "member": member})
