"""The /champions command."""

from discord import app_commands

from bot.core.results import names, public_posts
from bot.features.seasons import seasons
from cogs.framework.commands.base import BaseCog, action, responds
from cogs.framework.replies.chat_reply import OPEN
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen
from cogs.seasons import screens


class Seasons(BaseCog):
    @app_commands.command(extras=OPEN)
    @responds
    async def champions(self, reply: Reply) -> None:
        """See who won each past month"""
        screen = await self._champions(reply, 0)
        await reply.show(screen, public=public_posts.try_spend(self.runtime, reply.channel_id))

    @action("champions", pages=True)
    async def show_page(self, reply: Reply, page: str) -> None:
        await reply.go_to(await self._champions(reply, int(page)))

    async def _champions(self, reply: Reply, page: int) -> Screen:
        await names.refresh(self.runtime, reply.as_member)
        titles = await seasons.past_champions(self.runtime, reply.guild.id)
        ended = await seasons.any_ended(self.runtime, reply.guild.id)
        return screens.champions(titles, page, any_ended=ended)
