"""The panel's Dictionary: what is in use, and the way to everything else."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.core.days.dictionaries import ListState
from bot.core.setup import settings
from bot.features.dictionary import appeals, uploads
from bot.features.dictionary.changes import Stale
from bot.i18n import Message, Phrase, Plural, joined
from cogs.framework.commands.base import BaseCog, action, moderators
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import PRIMARY, Screen, Section, back, button, card
from cogs.framework.screens.text import plain
from cogs.panel import parts

NOT_FOR_SHARED = Message(
    "🌍 This server follows the shared daily, so its dictionary and edits don't apply to the "
    "daily puzzles. If a blocked word would be on the post, you get a puzzle of your own instead."
)
UPLOAD = button(Message("Upload a list"), "uploadlist")
_TITLE = Message("Dictionary")


class Overview(BaseCog):
    @action("dictionary")
    @moderators
    async def show(self, reply: Reply) -> None:
        await reply.go_to(await screen(reply))


async def summary(reply: Reply) -> parts.Part:
    name, count = await appeals.in_brief(reply.bot.runtime, reply.guild.id)
    return parts.Part(_TITLE, "dictionary", position=2, state=plain(name), waiting=_waiting(count))


def _waiting(count: int) -> list[Section]:
    text = Plural("⚠️ {count:,} appeal is waiting.", "⚠️ {count:,} appeals are waiting.", count)
    return [Section(text, button(Message("Appeals"), "appeals", 0, style=PRIMARY))] if count else []


async def screen(reply: Reply) -> Screen:
    queue = await appeals.queue(reply.bot.runtime, reply.guild.id)
    guild = await settings.get(reply.bot.runtime, reply.guild.id)
    previews = [
        Section(
            Message("Preview of {name}", name=plain(each.name)),
            button(Message("Open"), "uploadpreview", each.id),
        )
        for each in await uploads.all_waiting(reply.bot.runtime, reply.guild.id)
    ]
    asked_for = _waiting(len(queue.words)) or [Section(Message("No appeals are waiting."))]
    return Screen(
        card(
            _TITLE,
            described(queue.dictionary),
            NOT_FOR_SHARED if guild.follows else None,
        ),
        [
            [
                button(Message("Add words"), "editwords", "add"),
                button(Message("Block words"), "editwords", "block"),
            ],
            [button(Message("Check a word"), "checkword"), UPLOAD],
            [button(Message("Lists"), "wordlists"), button(Message("History"), "history", 0)],
            [back()],
        ],
        sections=[*asked_for, *previews],
    )


def described(state: ListState, *, in_use: bool = False) -> Phrase:
    added, blocked = len(state.edits.added), len(state.edits.blocked)
    edits = Message("{added:,} added, {blocked:,} blocked", added=added, blocked=blocked)
    return joined(
        " · ",
        [
            f"**{plain(state.revision.name)}**",
            Plural("{count:,} word", "{count:,} words", state.size),
            # Translators: marks the dictionary that comes with the bot.
            Message("bundled") if state.revision.list_id is None else None,
            edits if state.edits else None,
            Message("✅ in use") if in_use else None,
        ],
    )


@asynccontextmanager
async def redrawn_if_stale(
    reply: Reply, draw: Callable[[Reply], Awaitable[Screen]] = screen
) -> AsyncIterator[None]:
    try:
        yield
    except Stale as stale:
        await reply.go_to(replace(await draw(reply), text=stale.message))
