"""The /dictionary commands."""

from collections.abc import Awaitable, Callable
from typing import Literal, TypeVar

import discord
from discord import app_commands

from bot.core.days import conditions
from bot.core.play import access
from bot.errors import Refusal
from bot.features.dictionary import appeals, editing, lists, rollback, uploads
from bot.i18n import Message
from cogs.dictionary import screens
from cogs.framework import effects
from cogs.framework.commands.base import BaseCog, action, is_moderator, require_moderator, responds
from cogs.framework.effects import Fields, with_effects
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen, download
from cogs.framework.screens.text import plain

Outcome = TypeVar("Outcome")


class Dictionary(BaseCog):
    group = app_commands.Group(name="dictionary", description="Choose the words (moderators)")

    @group.command()
    @app_commands.describe(
        file="A word list: text, CSV, a workbook, JSON or a system dictionary, up to 10 MiB",
        name="What to call it. An existing name updates that list and keeps its options",
        language="Such as de or German, or auto. It sets the spelling rules and the common words",
        accents="Keep, or fold so that é is e. By default, Spanish, French and Portuguese fold",
        capitalised="Skip them as names (default) or keep them, as German needs",
        alphabet="The shift dial's letters, in order, or auto",
    )
    @responds
    async def upload(
        self,
        reply: Reply,
        file: discord.Attachment,
        name: str,
        language: app_commands.Range[str, 1, 40] | None = None,
        accents: Literal["keep", "fold"] | None = None,
        capitalised: Literal["skip", "keep"] | None = None,
        alphabet: app_commands.Range[str, 1, 500] | None = None,
    ) -> None:
        """Upload a word list and preview it"""
        await require_moderator(reply)
        await uploads.admit(self.runtime, reply.as_member, name, file.size)
        await reply.progress(Message("Reading your list. A large one can take a minute."))
        try:
            raw = await file.read()
        except discord.HTTPException:
            raise Refusal("Discord wouldn't give me that file. Please attach it again.") from None
        choices = uploads.Choices(language, accents, capitalised, alphabet)
        preview = await uploads.preview(self.runtime, reply.guild.id, name, raw, choices)
        await reply.show(screens.preview(preview))

    @action("upload")
    async def settle_preview(self, reply: Reply, upload_id: str, choice: str) -> None:
        await require_moderator(reply)
        if choice == "use":
            saved, touched = await self._change(
                reply, lambda: uploads.use(self.runtime, reply.as_member, int(upload_id))
            )
            await reply.update(with_effects(screens.switched(saved), touched))
        else:
            await uploads.cancel(self.runtime, reply.guild.id, int(upload_id))
            await reply.update(Screen(text=Message("Cancelled. Nothing changed.")))

    @group.command()
    @app_commands.describe(words="One or many, with spaces or commas between them")
    @responds
    async def add(self, reply: Reply, words: str) -> None:
        """Accept more words"""
        await self._edit(reply, words, block=False)

    @group.command()
    @app_commands.describe(words="One or many, with spaces or commas between them")
    @responds
    async def block(self, reply: Reply, words: str) -> None:
        """Stop accepting and showing words"""
        await self._edit(reply, words, block=True)

    async def _edit(self, reply: Reply, words: str, *, block: bool) -> None:
        await require_moderator(reply)
        outcome, touched = await self._change(
            reply, lambda: editing.edit(self.runtime, reply.as_member, words, block=block)
        )
        await reply.show(with_effects(screens.edited(outcome, block=block), touched))

    async def _change(
        self, reply: Reply, change: Callable[[], Awaitable[Outcome]]
    ) -> tuple[Outcome, Fields]:
        before = await conditions.of(self.runtime, reply.guild.id)
        outcome = await change()
        return outcome, await effects.since(self.runtime, before, reply.as_member)

    @group.command()
    @app_commands.describe(word="The word to look up")
    @responds
    async def check(self, reply: Reply, word: str) -> None:
        """See whether a word is accepted and common, and why not"""
        await require_moderator(reply)
        verdict = await editing.check(self.runtime, reply.guild.id, word)
        await reply.say(screens.checked(verdict))

    @group.command(name="list")
    @responds
    async def show_lists(self, reply: Reply) -> None:
        """See this server's dictionaries"""
        await require_moderator(reply)
        await reply.show(screens.lists(await lists.all_lists(self.runtime, reply.guild.id)))

    @group.command()
    @app_commands.describe(name="One of this server's lists")
    @responds
    async def use(self, reply: Reply, name: str) -> None:
        """Switch to another of this server's dictionaries"""
        await require_moderator(reply)
        saved, touched = await self._change(
            reply, lambda: lists.use(self.runtime, reply.as_member, name)
        )
        await reply.show(with_effects(screens.switched(saved), touched))

    @group.command()
    @app_commands.describe(name="One of this server's lists")
    @responds
    async def delete(self, reply: Reply, name: str) -> None:
        """Delete an uploaded list that is not in use"""
        await require_moderator(reply)
        before = await conditions.of(self.runtime, reply.guild.id)
        deleted = await lists.delete(self.runtime, reply.guild.id, name)
        text = Message("Deleted {name}. Puzzles made with it still work.", name=plain(deleted))
        touched = await effects.since(self.runtime, before, deleted_list=deleted)
        await reply.show(with_effects(Screen(text=text), touched))

    @use.autocomplete("name")
    @delete.autocomplete("name")
    async def suggest_lists(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        member = interaction.user
        if not isinstance(member, discord.Member) or not await is_moderator(self.runtime, member):
            return []
        states = await lists.all_lists(self.runtime, member.guild.id)
        names = (state.revision.name for state in states)
        matching = (name for name in names if typed.casefold() in name.casefold())
        return [app_commands.Choice(name=name, value=name) for name in matching]

    @group.command()
    @responds
    async def history(self, reply: Reply) -> None:
        """See who changed the dictionary, and when"""
        await self.turn_history(reply, "0")

    @action("history", pages=True)
    async def turn_history(self, reply: Reply, page: str) -> None:
        await require_moderator(reply)
        revisions = await lists.history(self.runtime, reply.guild.id, int(page))
        await reply.update(screens.history(revisions, int(page)))

    @group.command()
    @app_commands.describe(version="From /dictionary history. Left out, the last change is undone")
    @responds
    async def rollback(
        self, reply: Reply, version: app_commands.Range[int, 1] | None = None
    ) -> None:
        """Restore an earlier version of the dictionary"""
        await require_moderator(reply)
        outcome, touched = await self._change(
            reply, lambda: rollback.roll_back(self.runtime, reply.as_member, version)
        )
        await reply.show(with_effects(screens.rolled_back(outcome), touched))

    @group.command()
    @responds
    async def export(self, reply: Reply) -> None:
        """Download the accepted words now in use"""
        await require_moderator(reply)
        reply.defer()
        words = await lists.export(self.runtime, reply.as_member)
        text = Message("The accepted words now in use, edits included.")
        await reply.show(
            await self.runtime.workers.in_thread(
                reply.guild.id, download, text, Message("words.txt"), words, reply.language
            )
        )

    @group.command(name="appeals")
    @responds
    async def show_appeals(self, reply: Reply) -> None:
        """Accept or reject the words that players have asked for"""
        await require_moderator(reply)
        await reply.show(screens.appeals(await appeals.queue(self.runtime, reply.guild.id)))

    @action("decide")
    async def decide(self, reply: Reply, word: str, choice: str) -> None:
        await require_moderator(reply)
        accept = choice == "accept"
        decided, touched = await self._change(
            reply, lambda: editing.decide_appeal(self.runtime, reply.as_member, word, accept=accept)
        )
        queue = await appeals.queue(self.runtime, reply.guild.id)
        shown = queue.dictionary.spelling.capitals(word)
        if not decided:
            news = Message("**{word}** was no longer waiting.", word=shown)
        elif accept:
            news = Message("**{word}** is accepted.", word=shown)
        else:
            news = Message("**{word}** is rejected.", word=shown)
        await reply.update(with_effects(screens.appeals(queue, news), touched))

    @action("appeal")
    async def appeal(self, reply: Reply, puzzle_id: str, word: str) -> None:
        context = await access.context_for(self.runtime, reply.as_member, int(puzzle_id))
        await editing.appeal(self.runtime, context, word)
        await reply.say(
            Message(
                "Thanks! **{word}** is with the moderators. "
                "If they accept it, it counts from the next puzzle.",
                word=context.lexicon.spelling.capitals(word),
            )
        )
