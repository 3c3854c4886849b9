"""The /queue commands, and the Calendar's buttons that do the same."""

from contextlib import nullcontext, suppress
from datetime import date, timedelta
from typing import cast

import discord
from discord import app_commands

from bot.core.dates.date_words import in_english
from bot.errors import About, Refusal
from bot.features.calendar import picking, queue, themes, viewing
from bot.i18n import Language, Message, layout, long_date
from cogs.calendar import forms, overview, screens
from cogs.calendar import themes as theme_screens
from cogs.framework import attachments
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import (
    MODERATORS_ONLY,
    BaseCog,
    action,
    is_moderator,
    moderators,
    responds,
)
from cogs.framework.commands.choices import GameChoice
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.panel import calendar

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
    group = app_commands.Group(
        name="queue",
        description="Choose coming dailies (moderators)",
        default_permissions=MODERATORS_ONLY,
    )

    @group.command()
    @app_commands.describe(
        date="The day, such as friday, 25 Dec or 2027-01-04",
        start="The first word",
        end="The last word",
        title="Shown on the daily post, in up to 60 characters",
    )
    @app_commands.autocomplete(date=suggest_dates)
    @responds
    @moderators
    async def ladder(
        self, reply: Reply, date: str, start: str, end: str, title: str | None = None
    ) -> None:
        """Choose a day's ladder"""
        await self._preview(reply, "ladder", date, {"start": start, "end": end}, title)

    @group.command()
    @app_commands.describe(
        date="The day, such as friday, 25 Dec or 2027-01-04",
        word="The word that opens the lock",
        title="Shown on the daily post, in up to 60 characters",
    )
    @app_commands.autocomplete(date=suggest_dates)
    @responds
    @moderators
    async def shift(self, reply: Reply, date: str, word: str, title: str | None = None) -> None:
        """Choose the word that a day's shift opens on"""
        await self._preview(reply, "shift", date, {"word": word}, title)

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
    @moderators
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
        await self._preview_theme(reply, first, last, words, file, title)

    @group.command(name="list")
    @responds
    @moderators
    async def show_list(self, reply: Reply) -> None:
        """See the queued puzzles and the planned tournaments"""
        await calendar.show(reply)

    @group.command()
    @app_commands.describe(
        date="The day, such as friday, 25 Dec or 2027-01-04", game="Which game. Both by default"
    )
    @app_commands.autocomplete(date=_suggest_queued_dates)
    @responds
    @moderators
    async def remove(self, reply: Reply, date: str, game: GameChoice | None = None) -> None:
        """Take a day's puzzles off the queue"""
        date = in_english(date, reply.language)
        gone = await queue.remove(self.runtime, reply.as_member, date, game)
        await reply.show(screens.removed(gone))

    @action("handpick")
    @moderators
    async def pick(self, reply: InteractionReply, game: str) -> None:
        dates = await queue.calendar(self.runtime, reply.guild.id)
        dates.check_game(game)
        if given := await reply.ask(forms.pick(game, dates)):
            words = {name: given[name] for name in forms.WORDS[game]}
            await self._preview(reply, game, given["date"], words, given["title"], given.about)

    @action("theme")
    @moderators
    async def plan_theme(self, reply: InteractionReply) -> None:
        form = forms.theme(await queue.calendar(self.runtime, reply.guild.id))
        if given := await reply.ask(form):
            options = {name: given[name] for name in form.fields}
            await self._preview_theme(reply, **options, about=given.about)

    @action("themepage", pages=True)
    @moderators
    async def turn_theme(self, reply: Reply, preview_id: str, page: str) -> None:
        async with calendar.unless_gone(reply):
            found = await themes.reopen(self.runtime, reply.as_member, int(preview_id))
            await reply.go_to(theme_screens.preview(found, int(page)))

    @action("reroll")
    @moderators
    async def reroll(self, reply: Reply, preview_id: str, day: str) -> None:
        async with calendar.unless_gone(reply):
            found, is_new = await themes.reroll(self.runtime, reply.as_member, int(preview_id), day)
            await reply.go_to(theme_screens.rerolled(found, day, is_new))

    @action("enqueue")
    @moderators
    async def confirm(self, reply: Reply, preview_id: str, replacing: str = "") -> None:
        async with calendar.unless_gone(reply):
            await themes.check_repeats(self.runtime, reply.guild.id, int(preview_id))
            batch, is_queued = await queue.confirm(
                self.runtime, reply.as_member, int(preview_id), replacing
            )
            if is_queued:
                view = await viewing.of(self.runtime, reply.as_member, batch.entries)
                await reply.go_to(screens.confirmed(batch, view.outlooks))
            else:
                await reply.go_to(screens.overtaken(batch))

    @action("unqueue")
    @moderators
    async def cancel(self, reply: Reply, preview_id: str) -> None:
        async with calendar.unless_gone(reply):
            await queue.cancel(self.runtime, reply.guild.id, int(preview_id))
            await calendar.show(reply, Message("Cancelled. Nothing was queued."))

    @action("queuedday")
    @moderators
    async def show_day(self, reply: Reply, day: str) -> None:
        async with calendar.unless_gone(reply):
            view = await viewing.on(self.runtime, reply.as_member, day)
            await reply.go_to(overview.one_day(view))

    @action("dropday")
    @moderators
    async def ask_to_remove(self, reply: Reply, day: str, game: str) -> None:
        async with calendar.unless_gone(reply):
            view = await viewing.on(self.runtime, reply.as_member, day, game or None)
            await reply.go_to(overview.confirm_removal(view, game))

    @action("dropit")
    @moderators
    async def remove_confirmed(self, reply: Reply, day: str, game: str, told: str) -> None:
        async with calendar.unless_gone(reply):
            await queue.remove(self.runtime, reply.as_member, day, game or None, told)
            await calendar.show(reply, Message("Removed from the queue"))

    @action("peek")
    @moderators
    async def ask_to_see(self, reply: Reply, entry_id: str) -> None:
        async with calendar.unless_gone(reply):
            entry = await viewing.find(self.runtime, reply.guild.id, int(entry_id))
            await reply.go_to(overview.confirm_reveal(entry))

    @action("reveal")
    @moderators
    async def reveal(self, reply: Reply, entry_id: str) -> None:
        async with calendar.unless_gone(reply):
            entry = await viewing.reveal(self.runtime, reply.as_member, int(entry_id))
            view = await viewing.on(self.runtime, reply.as_member, entry.date)
            await reply.go_to(overview.one_day(view, Message("You won't rank on this puzzle")))

    async def _preview(
        self,
        reply: Reply,
        game: str,
        when: str,
        words: dict[str, str],
        title: str | None,
        about: About = nullcontext,
    ) -> None:
        when = in_english(when, reply.language)
        found = await picking.preview(
            self.runtime, reply.as_member, game, when, words, title, about
        )
        await reply.go_to(screens.preview(found))

    async def _preview_theme(
        self,
        reply: Reply,
        first: str,
        last: str,
        words: str | None,
        file: discord.Attachment | None,
        title: str | None,
        about: About = nullcontext,
    ) -> None:
        span = in_english(first, reply.language), in_english(last, reply.language)
        size = file.size if file else 0
        request = await themes.admit(self.runtime, reply.as_member, span, title, size, about)
        with about("file"):
            raw = await attachments.fetch(self.bot, file.url) if file else None
        found = await themes.preview(self.runtime, request, words or "", raw, about)
        if not found.batch:
            with about("words"):
                raise Refusal(theme_screens.no_puzzle(found))
        await reply.go_to(theme_screens.preview(found))
