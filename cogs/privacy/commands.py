"""The /privacy commands."""

from discord import app_commands

from bot.errors import Refusal
from bot.features.privacy import privacy
from bot.i18n import Message
from cogs.framework.commands.base import BaseCog, action, responds
from cogs.framework.replies.chat_reply import PRIVATE
from cogs.framework.replies.contexts import anywhere
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen, download
from cogs.privacy import screens

_describe_everywhere = app_commands.describe(
    everywhere="Every server where you have played, and the shared daily"
)


class Privacy(BaseCog):
    # A person's say over their data doesn't depend on how the app was added.
    group = anywhere(
        app_commands.Group(
            name="privacy", description="Your data", extras={"works_uninvited": True}
        )
    )

    @group.command(extras=PRIVATE)
    @_describe_everywhere
    @responds
    async def export(self, reply: Reply, everywhere: bool = False) -> None:
        """Download everything that is stored about you"""
        reach, document = await privacy.export(
            self.runtime, reply.player, reply.language, everywhere=everywhere
        )
        text = screens.export_note(reach, everywhere)
        await reply.show(
            await self.runtime.workers.in_thread(
                reply.player.queue_key,
                download,
                text,
                Message("my-data.json"),
                document,
                reply.language,
            )
        )

    @group.command(extras=PRIVATE)
    @app_commands.describe(hidden="False shows you again")
    @responds
    async def hide(self, reply: Reply, hidden: bool = True) -> None:
        """Keep playing, but stay out of this server's public lists"""
        await reply.show(await self._set_hidden(reply, hidden))

    @action("unhide")
    async def show_again(self, reply: Reply) -> None:
        await reply.update(await self._set_hidden(reply, False))

    async def _set_hidden(self, reply: Reply, hidden: bool) -> Screen:
        if not reply.in_server:
            raise Refusal(
                "Hiding is for one server's lists, so use this command in that server. "
                "The world table names you only if you turn on /privacy world."
            )
        await privacy.hide(self.runtime, reply.as_member, hidden)
        if not hidden:
            return Screen(text=Message("You appear in this server's lists again."))
        return screens.hidden(await privacy.still_named(self.runtime, reply.player))

    @group.command(extras=PRIVATE)
    @_describe_everywhere
    @responds
    async def delete(self, reply: Reply, everywhere: bool = False) -> None:
        """Delete everything that is stored about you"""
        reach = await privacy.reach(self.runtime, reply.player, everywhere=everywhere)
        await reply.show(screens.delete_warning(reach, everywhere))

    @action("erase")
    async def erase(self, reply: Reply, everywhere: str) -> None:
        reach = await privacy.delete(self.runtime, reply.player, everywhere=everywhere == "1")
        await reply.update(screens.deleted(reach, everywhere == "1"))

    @action("cancel")
    async def cancel(self, reply: Reply) -> None:
        await reply.update(Screen(text=Message("Cancelled. Nothing changed.")))
