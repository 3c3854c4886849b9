"""The /queue commands for hand-picked dailies."""

from contextlib import suppress
from datetime import date, timedelta
from typing import cast

import discord
from discord import app_commands

from bot.core.dates.date_words import in_english
from bot.core.days import conditions
from bot.errors import Refusal
from bot.features.calendar import forecast, picking, queue, themes, viewing
from bot.i18n import Language, Message, layout, long_date
from cogs.calendar import screens
from cogs.calendar import themes as theme_screens
from cogs.framework import effects
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog, action, is_moderator, require_moderator, responds
from cogs.framework.commands.choices import GameChoice
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen

_MOST_CHOICES = 25


def _choices(language: Language, dates: list[date], typed: str) -> list[app_commands.Choice[str]]:
    labels = {
        day.isoformat(): layout(
            "{long} · {iso}", long=long_date(day.isoformat()), iso=day.isoformat()
        ).render(language)
        for day in dates
    }
    wanted = typed.casefold().split()
    return [
        app_commands.Choice(name=label, value=iso)
        for iso, label in labels.items()
        if all(word in label.casefold() for word in wanted)
    ][:_MOST_CHOICES]


async def suggest_dates(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    """The same for everyone, whatever is queued. What the text would be read as comes alone."""
    bot = cast(BotBase, interaction.client)
    language = bot.private_language(interaction)
    dates = await queue.calendar(bot.runtime, interaction.guild_id or 0)
    with suppress(Refusal):
        return _choices(language, [dates.read(in_english(typed, language))], "")
    ahead = range((dates.last - dates.first).days + 1 if typed else _MOST_CHOICES)
    return _choices(language, [dates.first + timedelta(days) for days in ahead], typed)


async def _suggest_last_dates(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    bot = cast(BotBase, interaction.client)
    language = bot.private_language(interaction)
    dates = await queue.calendar(bot.runtime, interaction.guild_id or 0)
    with suppress(Refusal):
        begins = dates.read(in_english(interaction.namespace.first or "", language))
        return _choices(language, [dates.read_last(in_english(typed, language), begins)], "")
    return await suggest_dates(interaction, typed)


async def _suggest_queued_dates(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    bot, member = cast(BotBase, interaction.client), interaction.user
    if not isinstance(member, discord.Member) or not await is_moderator(bot.runtime, member):
        return []
    found = await queue.listing(bot.runtime, member.guild.id)
    dates = [date.fromisoformat(each.date) for each in found.waiting + found.missed]
    return _choices(bot.private_language(interaction), dates, typed)


class Queue(BaseCog):
    # No default permissions: they would hide the commands from the moderator role.
    group = app_commands.Group(name="queue", description="Choose coming dailies (moderators)")

    @group.command()
    @app_commands.describe(
        date="The day, such as friday, 25 Dec or 2027-01-04",
        start="The first word",
        end="The last word",
        title="Shown on the daily post, in up to 60 characters",
    )
    @app_commands.autocomplete(date=suggest_dates)
    @responds
    async def ladder(
        self, reply: Reply, date: str, start: str, end: str, title: str | None = None
    ) -> None:
        """Choose a day's ladder"""
        await self._preview(reply, "ladder", date, (start, end), title)

    @group.command()
    @app_commands.describe(
        date="The day, such as friday, 25 Dec or 2027-01-04",
        word="The word that opens the lock",
        title="Shown on the daily post, in up to 60 characters",
    )
    @app_commands.autocomplete(date=suggest_dates)
    @responds
    async def shift(self, reply: Reply, date: str, word: str, title: str | None = None) -> None:
        """Choose the word that a day's shift opens on"""
        await self._preview(reply, "shift", date, (word,), title)

    @group.command()
    @app_commands.describe(
        first="The day, such as friday, 25 Dec or 2027-01-04",
        last="The last day, for a theme of up to 25 days",
        words="Up to 200 words. Short, everyday ones work best",
        file="The words as a file, instead or as well",
        title="Shown on the daily post, in up to 60 characters",
    )
    @app_commands.autocomplete(first=suggest_dates, last=_suggest_last_dates)
    @responds
    async def theme(
        self,
        reply: Reply,
        first: str,
        last: str,
        words: str | None = None,
        file: discord.Attachment | None = None,
        title: str | None = None,
    ) -> None:
        """Make several days' puzzles from a theme's words"""
        await require_moderator(reply)
        first, last = (in_english(each, reply.language) for each in (first, last))
        size = file.size if file else 0
        request = await themes.admit(self.runtime, reply.as_member, first, last, title, size)
        try:
            raw = await file.read() if file else None
        except discord.HTTPException:
            raise Refusal("Discord wouldn't give me that file. Please attach it again.") from None
        found = await themes.preview(self.runtime, request, words or "", raw)
        await reply.show(theme_screens.preview(found))

    @group.command(name="list")
    @responds
    async def show_list(self, reply: Reply) -> None:
        """See the queued puzzles and the planned tournaments"""
        await self.show_page(reply, "0")

    @group.command()
    @app_commands.describe(
        date="The day, such as friday, 25 Dec or 2027-01-04", game="Which game. Both by default"
    )
    @app_commands.autocomplete(date=_suggest_queued_dates)
    @responds
    async def remove(self, reply: Reply, date: str, game: GameChoice | None = None) -> None:
        """Take a day's puzzles off the queue"""
        await require_moderator(reply)
        date = in_english(date, reply.language)
        gone = await queue.remove(self.runtime, reply.as_member, date, game)
        await reply.show(screens.removed(gone))

    @action("enqueue")
    async def confirm(self, reply: Reply, preview_id: str) -> None:
        await require_moderator(reply)
        batch = await queue.confirm(self.runtime, reply.as_member, int(preview_id))
        state = await conditions.of(self.runtime, reply.guild.id)
        outlooks = await forecast.of(self.runtime, state, batch.entries)
        await reply.update(screens.confirmed(batch, outlooks))

    @action("unqueue")
    async def cancel(self, reply: Reply, preview_id: str) -> None:
        await require_moderator(reply)
        await queue.cancel(self.runtime, reply.guild.id, int(preview_id))
        await reply.update(screens.cancelled())

    @action("queued", pages=True)
    async def show_page(self, reply: Reply, page: str) -> None:
        await require_moderator(reply)
        found = await viewing.page(self.runtime, reply.as_member, int(page))
        plans = await effects.plans(self.runtime, found.listing.guild)
        await reply.update(effects.with_effects(screens.listing(found), plans))

    @action("peek")
    async def ask_to_see(self, reply: Reply, entry_id: str) -> None:
        await require_moderator(reply)
        entry = await viewing.find(self.runtime, reply.guild.id, int(entry_id))
        # In a new message, or the second tap of a double tap would cost them their rank.
        await reply.show(screens.confirm_reveal(entry))

    @action("reveal")
    async def reveal(self, reply: Reply, entry_id: str) -> None:
        await require_moderator(reply)
        outlook, spelling = await viewing.reveal(self.runtime, reply.as_member, int(entry_id))
        await reply.update(screens.revealed(outlook, spelling))

    @action("nopeek")
    async def decline(self, reply: Reply) -> None:
        await reply.update(Screen(text=Message("Cancelled. Nothing changed.")))

    async def _preview(
        self, reply: Reply, game: str, when: str, words: tuple[str, ...], title: str | None
    ) -> None:
        await require_moderator(reply)
        when = in_english(when, reply.language)
        found = await picking.preview(self.runtime, reply.as_member, game, when, words, title)
        await reply.show(screens.preview(found))
