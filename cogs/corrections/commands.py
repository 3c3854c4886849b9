"""The /puzzles commands that look into results and put them right."""

import discord
from discord import app_commands

from bot.features.corrections import audit, banning, corrections
from cogs.corrections import audit as audit_screens
from cogs.corrections import screens
from cogs.framework.commands.base import action, require_moderator, responds
from cogs.framework.commands.choices import GameChoice
from cogs.framework.commands.subcommands import Subcommands
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply

_describe_result = app_commands.describe(
    member="Whose result", game="Which game", number="The day's number. The latest by default"
)


class Corrections(Subcommands):
    group_name = "puzzles"

    @app_commands.command(name="replace")
    @app_commands.describe(game="Which of today's puzzles")
    @responds
    async def replace_daily(self, reply: Reply, game: GameChoice) -> None:
        """Swap a bad open puzzle. Its points are dropped and streaks are kept"""
        await require_moderator(reply)
        old = await corrections.replace_daily(self.runtime, reply.as_member, game)
        await reply.show(screens.confirm_replaced(old))

    @app_commands.command()
    @_describe_result
    @responds
    async def void(
        self,
        reply: Reply,
        member: discord.User,
        game: GameChoice,
        number: app_commands.Range[int, 1] | None = None,
    ) -> None:
        """Strike a cheated result"""
        await require_moderator(reply)
        puzzle = await corrections.void(self.runtime, reply.guild.id, member.id, game, number)
        await reply.show(screens.confirm_struck(member.display_name, puzzle))

    @app_commands.command()
    @_describe_result
    @responds
    async def unvoid(
        self,
        reply: Reply,
        member: discord.User,
        game: GameChoice,
        number: app_commands.Range[int, 1] | None = None,
    ) -> None:
        """Put back a result that was struck"""
        await require_moderator(reply)
        restored = await corrections.unvoid(self.runtime, reply.guild.id, member.id, game, number)
        await reply.show(screens.confirm_restored(member.display_name, restored))

    @app_commands.command()
    @app_commands.describe(member="Who to ban")
    @responds
    async def ban(self, reply: Reply, member: discord.User) -> None:
        """Leave a member out of every table, recap and title. They can still play"""
        await require_moderator(reply)
        effects = await banning.ban(self.runtime, reply.guild.id, member.id)
        await reply.show(screens.confirm_banned(member.display_name, effects))

    @app_commands.command()
    @app_commands.describe(member="Whose ban to lift")
    @responds
    async def unban(self, reply: Reply, member: discord.User) -> None:
        """Give a banned member back their places and titles"""
        await require_moderator(reply)
        effects = await banning.unban(self.runtime, reply.guild.id, member.id)
        await reply.show(screens.confirm_unbanned(member.display_name, effects))

    @app_commands.command(name="audit")
    @app_commands.describe(member="Whose results")
    @responds
    async def show_audit(self, reply: Reply, member: discord.User) -> None:
        """See a member's routes, hints and times on closed days"""
        await require_moderator(reply)
        found = await audit.of_member(self.runtime, reply.as_member, member.id)
        await reply.show(audit_screens.audit(found))

    @action("audit", pages=True)
    async def turn_audit_page(self, reply: InteractionReply, user_id: str, page: str) -> None:
        await require_moderator(reply)
        found = await audit.of_member(self.runtime, reply.as_member, int(user_id), int(page))
        await reply.update(audit_screens.audit(found))
