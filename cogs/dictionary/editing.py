"""Adding, blocking and checking words."""

from functools import partial

import discord

from bot.core.days import dictionaries
from bot.errors import Refusal
from bot.features.dictionary import editing
from bot.features.dictionary.editing import Standing, Verdict
from bot.i18n import Message, Phrase
from bot.words.files import decode
from cogs.dictionary import outcomes
from cogs.dictionary.overview import described, redrawn_if_stale
from cogs.framework import attachments
from cogs.framework.commands.base import BaseCog, action, moderators
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.framework.screens import forms
from cogs.framework.screens.forms import Form
from cogs.framework.screens.screen import GREEN, GREY, Screen, back, button, card
from cogs.framework.screens.text import plain

# Room for as many words as a list can have edits.
_LARGEST_FILE = 64 * 1024


class Words(BaseCog):
    @action("editwords")
    @moderators
    async def edit_many(self, reply: InteractionReply, choice: str) -> None:
        block = choice == "block"
        fields = {
            "words": forms.paragraph(
                Message("Words"),
                hint=Message("One or many, with spaces or commas between them."),
                required=False,
            ),
            "file": forms.upload(Message("Or a text file of words"), required=False),
        }
        title = Message("Block words") if block else Message("Add words")
        above = described(await dictionaries.in_use(self.runtime, reply.guild.id))
        if not (answers := await reply.ask(Form(title, fields, above, back("dictionary")))):
            return
        with answers.about("file"):
            in_file = await self._text_of(reply, answers["file"]) if answers["file"] else ""
        with answers.about("file" if in_file else "words"):
            await edit(reply, f"{answers['words'] or ''}\n{in_file}", block=block)

    async def _text_of(self, reply: Reply, file: discord.Attachment) -> str:
        if file.size > _LARGEST_FILE:
            raise Refusal(
                "That file is over {most} KiB. Upload so many words as a list instead.",
                most=_LARGEST_FILE >> 10,
            )
        raw = await attachments.fetch(self.bot, file.url)
        text, _ = await self.runtime.workers.in_thread(reply.guild.id, decode, raw)
        return text

    @action("editword")
    @moderators
    async def edit_one(self, reply: Reply, seen: str, choice: str, word: str) -> None:
        async with redrawn_if_stale(reply):
            await edit(reply, word, int(seen), block=choice == "block")

    @action("checkword")
    @moderators
    async def check_one(self, reply: InteractionReply) -> None:
        fields = {"word": forms.text(Message("Word"))}
        form = Form(Message("Check a word"), fields, back=back("dictionary"))
        if answers := await reply.ask(form):
            with answers.about("word"):
                await check(reply, answers["word"])


async def edit(reply: Reply, words: str, seen: int | None = None, *, block: bool) -> None:
    change = partial(editing.edit, reply.bot.runtime, reply.as_member, words, seen, block=block)
    await outcomes.report(reply, change, partial(outcomes.edited, block=block))


async def check(reply: Reply, word: str) -> None:
    seen = (await dictionaries.in_use(reply.bot.runtime, reply.guild.id)).revision.number
    verdict = await editing.check(reply.bot.runtime, reply.guild.id, word)
    shown = verdict.spelling.capitals(verdict.word)
    label, choice = (
        (Message("Block {word}", word=shown), "block")
        if verdict.accepted
        else (Message("Add {word}", word=shown), "add")
    )
    rows = [
        [button(label, "editword", seen, choice, verdict.word)],
        [button(Message("Check a word"), "checkword"), back("dictionary")],
    ]
    colour = GREEN if verdict.accepted else GREY
    lines = (_reason(verdict), verdict.did_you_mean)
    await reply.go_to(Screen(card(shown, *lines, colour=colour), rows))


def _reason(verdict: Verdict) -> Phrase:
    word, name = verdict.spelling.capitals(verdict.word), plain(verdict.list_name)
    return {
        Standing.COMMON: Message(
            "**{word}** is accepted and common, so puzzles and hints may use it.", word=word
        ),
        Standing.ADDED: Message(
            "**{word}** is accepted because a moderator added it. Added words are not common.",
            word=word,
        ),
        Standing.RARE: Message(
            "**{word}** is accepted but not common: "
            "it is too rare or too coarse for puzzles and hints.",
            word=word,
        ),
        Standing.BLOCKED: Message(
            "**{word}** is not accepted: a moderator blocked it.",
            word=word,
        ),
        Standing.OFFENSIVE: Message(
            "**{word}** is not accepted: it is on the offensive list. Adding it overrides that.",
            word=word,
        ),
        Standing.REJECTED: Message(
            "**{word}** is not accepted: it isn't in {name}, and an appeal for it was rejected.",
            word=word,
            name=name,
        ),
        Standing.UNLISTED: Message(
            "**{word}** is not accepted: it isn't in {name}.",
            word=word,
            name=name,
        ),
    }[verdict.standing]
