"""The /privacy commands."""

from discord import app_commands

from bot.i18n import Message
from bot.services.servers import privacy
from cogs.framework.base import BaseCog, action, responds
from cogs.framework.chat_reply import PRIVATE
from cogs.framework.replies import Reply
from cogs.ui.screen import DANGER, Screen, button, card, download

_describe_everywhere = app_commands.describe(
    everywhere="Every server where you have played, not just this one"
)


class Privacy(BaseCog):
    group = app_commands.Group(name="privacy", description="Your data")

    @group.command(extras=PRIVATE)
    @_describe_everywhere
    @responds
    async def export(self, reply: Reply, everywhere: bool = False) -> None:
        """Download everything that is stored about you"""
        document = await privacy.export(
            self.runtime, reply.player, reply.language, everywhere=everywhere
        )
        text = (
            Message("Everything I store about you in every server.")
            if everywhere
            else Message("Everything I store about you in this server.")
        )
        await reply.show(
            await self.runtime.workers.in_thread(
                reply.guild.id, download, text, "my-data.json", document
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
        await privacy.hide(self.runtime, reply.player, hidden)
        if not hidden:
            return Screen(text=Message("You appear in this server's lists again."))
        text = Message(
            "You're hidden from this server's lists, and your points and streak carry on. "
            "If you win, others see “A hidden player”.\n"
            "A season's title is still yours, but you can't hold the champion role while hidden."
        )
        return Screen(text=text, rows=[[button(Message("Show me again"), "unhide")]])

    @group.command(extras=PRIVATE)
    @_describe_everywhere
    @responds
    async def delete(self, reply: Reply, everywhere: bool = False) -> None:
        """Delete everything that is stored about you"""
        warning = card(
            Message("Delete your data in every server?")
            if everywhere
            else Message("Delete your data in this server?"),
            Message(
                "Your name, results, streak, titles and choice to hide go for good, "
                "and I take back the reminder and champion roles. "
                "Open puzzles that you have begun can't be played again. "
                "Messages already posted stay, and so does a ban from the tables."
            ),
        )
        yes = button(Message("Yes, delete"), "erase", int(everywhere), style=DANGER)
        await reply.show(Screen(warning, [[button(Message("Cancel"), "cancel"), yes]]))

    @action("erase")
    async def erase(self, reply: Reply, everywhere: str) -> None:
        await privacy.delete(self.runtime, reply.player, everywhere=everywhere == "1")
        text = (
            Message("Your data in every server is deleted.")
            if everywhere == "1"
            else Message("Your data in this server is deleted.")
        )
        await reply.update(Screen(text=text))

    @action("cancel")
    async def cancel(self, reply: Reply) -> None:
        await reply.update(Screen(text=Message("Cancelled. Nothing changed.")))
