"""One interaction, from the moment it is sent until the bot has answered it."""

import asyncio
import time
from dataclasses import dataclass

from .components import TEXT_INPUT, walk
from .errors import ApiError, find
from .limits import check_choices, check_modal, require
from .messages import EPHEMERAL, LOADING

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
TOKEN_SECONDS = 15 * 60


class NoAnswer(TimeoutError):
    """The player would see "This interaction failed", or a bot that thinks for ever."""


@dataclass
class Modal:
    custom_id: str
    title: str
    components: list
    opened_by: "Interaction"

    @property
    def inputs(self):
        return [item for item in walk(self.components) if item["type"] == TEXT_INPUT]


class Interaction:
    """Await it for the answer: a Message, a Modal or a list of autocomplete choices."""

    def __init__(self, discord, type, user, channel, source=None):
        self._discord = discord
        self.id = discord.clock.tap(user.id) if type == COMPONENT else discord.clock.snowflake()
        self.token = f"token-{user.id}-{self.id}"
        self.type, self.user, self.channel = type, user, channel
        self.source = source  # the message whose control was used
        self.response_type = self.original = self.result = None
        self.first_text = ""  # A later press may edit the result.
        self.latency = None  # real seconds until the first response, a defer included
        self.followups = []
        self.refusals = []
        self._sent = time.perf_counter()
        self._expires = discord.clock.time() + TOKEN_SECONDS
        self._acknowledged, self._answered = asyncio.Event(), asyncio.Event()

    def __await__(self):
        return self.answer().__await__()

    async def acknowledged(self):
        """Wait for the first response only."""
        deadline = self._sent + self._discord.answer_deadline
        await self._wait(self._acknowledged, deadline - time.perf_counter(), "no response in time")

    async def answer(self, timeout=30):
        await self.acknowledged()
        await self._wait(self._answered, timeout, "deferred and never answered")
        return self.result

    async def _wait(self, event, timeout, complaint):
        try:
            if not event.is_set():
                async with asyncio.timeout(timeout):
                    await event.wait()
        except TimeoutError:
            raise NoAnswer("; ".join([complaint, *self.refusals])) from None

    def metadata(self):
        return {
            "id": str(self.id),
            "type": self.type,
            "user": self.user.payload(),
            "authorizing_integration_owners": {},
        }

    def respond(self, type, data, uploads):
        """Take the first response."""
        if self.response_type:
            raise ApiError(40060)
        latency = time.perf_counter() - self._sent
        if latency > self._discord.answer_deadline:
            raise ApiError(10062)
        require(type in self._allowed_responses(), f"response {type} to interaction {self.type}")
        if type == REPLY:
            self.original = self._send(data, uploads)
        elif type == DEFER_REPLY:
            self.original = self._discord.messages.publish(self._draft(data, LOADING))
        elif type == DEFER_UPDATE:
            self.original = self.source
        elif type == UPDATE:
            self.original = self.edit(self.source, data, uploads)
        elif type == CHOICES:
            check_choices(data["choices"])
            self._finish(data["choices"])
        else:
            check_modal(data)
            self._finish(Modal(data["custom_id"], data["title"], data["components"], self))
        self.response_type, self.latency = type, latency
        self._discord.latencies.append(latency)
        self._acknowledged.set()

    def check_token(self):
        if not self.response_type:
            raise ApiError(10015)
        if self._discord.clock.time() > self._expires:
            raise ApiError(50027)

    def follow_up(self, body, uploads):
        # The first follow-up replaces "thinking", and keeps the visibility that it had.
        if self.original and self.original.flags & LOADING and not self.original.deleted:
            return self.edit(self.original, body, uploads)
        self.followups.append(self._send(body, uploads))
        return self.followups[-1]

    def edit(self, message, body, uploads):
        return self._finish(self._discord.messages.edit(message, body, uploads))

    def message(self, id):
        live = {m.id: m for m in (self.original, *self.followups) if m and not m.deleted}
        if id == "@original":
            id = self.original.id if self.original else 0
        return find(live, id, 10008)

    def _allowed_responses(self):
        if self.type == AUTOCOMPLETE:
            return [CHOICES]
        updates = [DEFER_UPDATE, UPDATE] if self.source else []
        modals = [] if self.type == MODAL_SUBMIT else [MODAL]
        return [REPLY, DEFER_REPLY, *updates, *modals]

    def _draft(self, body, flags=0):
        flags |= (body.get("flags") or 0) & EPHEMERAL
        discord = self._discord
        return discord.messages.draft(self.channel, discord.user, flags=flags, interaction=self)

    def _send(self, body, uploads):
        message = self._draft(body)
        message.write(body, uploads)
        return self._finish(self._discord.messages.publish(message))

    def _finish(self, result):
        if not self._answered.is_set():
            self.result, self.first_text = result, getattr(result, "text", "")
            self._answered.set()
        return result
