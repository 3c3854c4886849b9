"""Looking into members' results and putting them right, from the panel or from /puzzles."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands

from bot.core.cooldowns import SEARCHES
from bot.errors import Refusal
from bot.features.corrections import audit, banning, corrections, records
from bot.i18n import Message, Text
from cogs.corrections import audit as audit_screens
from cogs.corrections import records as lists
from cogs.corrections import screens
from cogs.framework.commands.base import action, moderators, responds
from cogs.framework.commands.choices import GameChoice
from cogs.framework.commands.subcommands import Subcommands
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.paging import page_of
from cogs.framework.screens.screen import Screen, button
from cogs.framework.screens.text import name

Change = Callable[[Reply, int, Text], Awaitable[Text]]
"""Takes a member's id and what to call them, and gives what to tell the moderator."""

_describe_result = app_commands.describe(
    member="Whose result", game="Which game", number="The day's number. The latest by default"
)


async def _void(game: str, number: int | None, reply: Reply, user_id: int, who: Text) -> Text:
    puzzle = await corrections.void(reply.bot.runtime, reply.guild.id, user_id, game, number)
    return screens.struck(who, puzzle)


async def _unvoid(game: str, number: int | None, reply: Reply, user_id: int, who: Text) -> Text:
    restored = await corrections.unvoid(reply.bot.runtime, reply.guild.id, user_id, game, number)
    return screens.put_back(who, restored)


async def _ban(reply: Reply, user_id: int, who: Text) -> Text:
    return screens.banned(who, await banning.ban(reply.bot.runtime, reply.guild.id, user_id))


async def _unban(reply: Reply, user_id: int, who: Text) -> Text:
    return screens.unbanned(who, await banning.unban(reply.bot.runtime, reply.guild.id, user_id))


async def _by_command(reply: Reply, change: Change, member: discord.User) -> None:
    news = await change(reply, member.id, name(member.display_name))
    await reply.show(Screen(rows=[[button(Message("Audit"), "audit", member.id)]], text=news))


class Corrections(Subcommands):
    group_name = "puzzles"

    @app_commands.command()
    @_describe_result
    @responds
    @moderators
    async def void(
        self,
        reply: Reply,
        member: discord.User,
        game: GameChoice,
        number: app_commands.Range[int, 1] | None = None,
    ) -> None:
        """Strike a cheated result"""
        await _by_command(reply, partial(_void, game, number), member)

    @app_commands.command()
    @_describe_result
    @responds
    @moderators
    async def unvoid(
        self,
        reply: Reply,
        member: discord.User,
        game: GameChoice,
        number: app_commands.Range[int, 1] | None = None,
    ) -> None:
        """Put back a result that was struck"""
        await _by_command(reply, partial(_unvoid, game, number), member)

    @app_commands.command()
    @app_commands.describe(member="Who to ban")
    @responds
    @moderators
    async def ban(self, reply: Reply, member: discord.User) -> None:
        """Leave a member out of every table, recap and title. They can still play"""
        await _by_command(reply, _ban, member)

    @app_commands.command()
    @app_commands.describe(member="Whose ban to lift")
    @responds
    @moderators
    async def unban(self, reply: Reply, member: discord.User) -> None:
        """Give a banned member back their places and titles"""
        await _by_command(reply, _unban, member)

    @app_commands.command(name="audit")
    @app_commands.describe(member="Whose results")
    @responds
    async def audit_command(self, reply: Reply, member: discord.User) -> None:
        """See a member's routes, hints and times on closed days"""
        await self.show_audit(reply, str(member.id))

    @action("audit", pages=True)
    @moderators
    async def show_audit(self, reply: Reply, user_id: str, page: str = "0") -> None:
        self.runtime.cooldowns.spend(SEARCHES, reply.user.id)
        await self._audit(reply, int(user_id), int(page))

    @action("findplayer")
    @moderators
    async def find_player(self, reply: InteractionReply) -> None:
        if not (answers := await reply.ask(lists.search_form())):
            return
        with answers.about("name"):
            found = await records.find(self.runtime, reply.as_member, answers["name"])
        if len(found) == 1:
            await self._audit(reply, next(iter(found)), 0)
        else:
            await reply.go_to(lists.matches(found))

    @action("bans", pages=True)
    @moderators
    async def show_bans(self, reply: Reply, page: str = "0") -> None:
        await self._bans(reply, int(page))

    @action("voids", pages=True)
    @moderators
    async def show_voids(self, reply: Reply, page: str = "0") -> None:
        await self._voids(reply, int(page))

    @action("void")
    @moderators
    async def press_void(
        self, reply: Reply, user_id: str, game: str, number: str, place: str, page: str
    ) -> None:
        await self._press(reply, partial(_void, game, int(number)), int(user_id), place, int(page))

    @action("unvoid")
    @moderators
    async def press_unvoid(
        self, reply: Reply, user_id: str, game: str, number: str, place: str, page: str
    ) -> None:
        change = partial(_unvoid, game, int(number))
        await self._press(reply, change, int(user_id), place, int(page))

    @action("ban")
    @moderators
    async def press_ban(self, reply: Reply, user_id: str, place: str, page: str) -> None:
        await self._press(reply, _ban, int(user_id), place, int(page))

    @action("unban")
    @moderators
    async def press_unban(self, reply: Reply, user_id: str, place: str, page: str) -> None:
        await self._press(reply, _unban, int(user_id), place, int(page))

    @action("voidday")
    @moderators
    async def by_number(self, reply: InteractionReply, user_id: str) -> None:
        """For what an audit doesn't list: a hidden member's results, and a replaced puzzle's."""
        member_id = int(user_id)
        if not (answers := await reply.ask(audit_screens.by_number_form(member_id))):
            return
        self.runtime.cooldowns.spend(SEARCHES, reply.user.id)
        change = _void if answers["change"] == "void" else _unvoid
        who = await self._called(reply, member_id)
        with answers.about("number"):
            news = await change(answers["game"], answers["number"], reply, member_id, who)
        await self._audit(reply, member_id, 0, news)

    async def _press(
        self, reply: Reply, change: Change, user_id: int, place: str, page: int
    ) -> None:
        """Redraws the screen even if another moderator got there first."""
        self.runtime.cooldowns.spend(SEARCHES, reply.user.id)
        try:
            news = await change(reply, user_id, await self._called(reply, user_id))
        except Refusal as refusal:
            news = refusal.message
        if place == "bans":
            await self._bans(reply, page, news)
        elif place == "voids":
            await self._voids(reply, page, news)
        else:
            await self._audit(reply, user_id, page, news)

    async def _called(self, reply: Reply, user_id: int) -> Text:
        names = await records.called(self.runtime, reply.guild.id, [user_id])
        return screens.called(user_id, names)

    async def _audit(self, reply: Reply, user_id: int, page: int, news: Text | None = None) -> None:
        found = await audit.of_member(self.runtime, reply.guild.id, user_id, page)
        await reply.go_to(audit_screens.audit(found, await self._called(reply, user_id), news))

    async def _bans(self, reply: Reply, number: int, news: Text | None = None) -> None:
        found = await records.of_server(self.runtime, reply.guild.id)
        page = page_of(found.banned, number, size=lists.PAGE_SIZE)
        names = await records.called(self.runtime, reply.guild.id, page.items)
        await reply.go_to(lists.banned(page, names, news))

    async def _voids(self, reply: Reply, number: int, news: Text | None = None) -> None:
        found = await records.of_server(self.runtime, reply.guild.id)
        page = page_of(found.voided, number, size=lists.PAGE_SIZE)
        user_ids = {each.user_id for each in page.items}
        names = await records.called(self.runtime, reply.guild.id, user_ids)
        await reply.go_to(lists.voided(page, names, news))
