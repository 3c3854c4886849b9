"""The /dictionary commands, each a short cut to a part of the panel."""

from typing import Literal

import discord
from discord import app_commands

from bot.core.days import dictionaries
from bot.features.dictionary.lists import all_lists
from bot.features.dictionary.uploads import Choices
from cogs.dictionary import appeals, editing, history, lists, uploading
from cogs.framework.commands.base import (
    MODERATORS_ONLY,
    BaseCog,
    is_moderator,
    moderators,
    responds,
)
from cogs.framework.replies.reply import Reply


class Dictionary(BaseCog):
    group = app_commands.Group(
        name="dictionary",
        description="Choose the words (moderators)",
        default_permissions=MODERATORS_ONLY,
    )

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
    @moderators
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
        choices = Choices(language, accents, capitalised, alphabet)
        await uploading.read(reply, name, file.url, file.size, choices)

    @group.command()
    @app_commands.describe(words="One or many, with spaces or commas between them")
    @responds
    @moderators
    async def add(self, reply: Reply, words: str) -> None:
        """Accept more words"""
        await editing.edit(reply, words, block=False)

    @group.command()
    @app_commands.describe(words="One or many, with spaces or commas between them")
    @responds
    @moderators
    async def block(self, reply: Reply, words: str) -> None:
        """Stop accepting and showing words"""
        await editing.edit(reply, words, block=True)

    @group.command()
    @app_commands.describe(word="The word to look up")
    @responds
    @moderators
    async def check(self, reply: Reply, word: str) -> None:
        """See whether a word is accepted and common, and why not"""
        await editing.check(reply, word)

    @group.command(name="list")
    @responds
    @moderators
    async def show_lists(self, reply: Reply) -> None:
        """See this server's dictionaries"""
        await reply.show(await lists.screen(reply))

    @group.command()
    @app_commands.describe(name="One of this server's lists")
    @responds
    @moderators
    async def use(self, reply: Reply, name: str) -> None:
        """Switch to another of this server's dictionaries"""
        await lists.use(reply, name)

    @group.command()
    @app_commands.describe(name="One of this server's lists")
    @responds
    @moderators
    async def delete(self, reply: Reply, name: str) -> None:
        """Delete an uploaded list that is not in use"""
        await lists.delete(reply, name)

    @use.autocomplete("name")
    @delete.autocomplete("name")
    async def suggest_lists(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        member = interaction.user
        if not isinstance(member, discord.Member) or not await is_moderator(self.runtime, member):
            return []
        states = await all_lists(self.runtime, member.guild.id)
        names = (state.revision.name for state in states)
        matching = (name for name in names if typed.casefold() in name.casefold())
        return [app_commands.Choice(name=name, value=name) for name in matching]

    @group.command()
    @responds
    @moderators
    async def history(self, reply: Reply) -> None:
        """See who changed the dictionary, and when"""
        await reply.show(await history.screen(reply))

    @group.command()
    @app_commands.describe(version="From /dictionary history. Left out, the last change is undone")
    @responds
    @moderators
    async def rollback(
        self, reply: Reply, version: app_commands.Range[int, 1] | None = None
    ) -> None:
        """Restore an earlier version of the dictionary"""
        await history.roll_back(reply, version)

    @group.command()
    @responds
    @moderators
    async def export(self, reply: Reply) -> None:
        """Download the accepted words now in use"""
        await lists.export(reply, await dictionaries.in_use(self.runtime, reply.guild.id))

    @group.command(name="appeals")
    @responds
    @moderators
    async def show_appeals(self, reply: Reply) -> None:
        """Accept or reject the words that players have asked for"""
        await reply.show(await appeals.screen(reply))
