"""Wiring: the bot, its cogs and its database."""

import hashlib
import json
import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.config import Settings
from bot.services.core import Core
from bot.storage import facts
from cogs.chat import Chat
from cogs.dictionary import Dictionary
from cogs.health import Health
from cogs.help import Help
from cogs.host import Host
from cogs.housekeeping import Housekeeping
from cogs.membership import Membership
from cogs.moderation import Moderation
from cogs.permissions import TO_INVITE
from cogs.play import Play
from cogs.privacy import Privacy
from cogs.replies import APOLOGY
from cogs.router import Router
from cogs.scheduler import Scheduler
from cogs.standings import Standings
from cogs.together import Together
from cogs.training import Training

log = logging.getLogger(__name__)

COGS = (
    *(Router, Scheduler, Membership, Housekeeping, Health, Chat),
    *(Play, Training, Together, Standings, Privacy, Help),
    *(Moderation, Dictionary),
)


def create_bot(settings: Settings) -> commands.Bot:
    """The bot, not yet started. It needs no token, and its clock is `discord.utils.utcnow`."""
    return Doublets(settings)


class _Tree(app_commands.CommandTree[Host]):
    async def on_error(
        self, interaction: discord.Interaction[Host], error: app_commands.AppCommandError
    ) -> None:
        """For failures before a command's own handler begins."""
        if isinstance(error, app_commands.TransformerError):
            text = "I can't use that choice. Check that I can see it, or pick another."
        else:
            log.error("Couldn't start a command", exc_info=error)
            text = APOLOGY
        is_command = interaction.type is discord.InteractionType.application_command
        if is_command and not interaction.response.is_done():
            await interaction.response.send_message(text, ephemeral=True)


class Doublets(Host):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(
                guilds=True, guild_messages=True, message_content=bool(settings.prefix)
            ),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shards or 1,
        )
        self.settings = settings
        self.core = Core(settings.database, lambda: discord.utils.utcnow().timestamp())
        self.actions = {}

    async def setup_hook(self) -> None:
        await self.core.open()
        for cog in COGS:
            await self.add_cog(cog(self), override=True)
        await self._sync_if_changed()
        link = discord.utils.oauth_url(self.application_id or 0, permissions=TO_INVITE)
        log.info("Invite the bot to a server: %s", link)

    async def launch_shards(self) -> None:
        # Only a real gateway can recommend a count, so until now it was one.
        self.shard_count = self.settings.shards  # type: ignore[assignment]
        await super().launch_shards()

    async def on_message(self, message: discord.Message) -> None:
        """The Chat cog reads messages, in place of discord.py's prefix commands."""

    async def close(self) -> None:
        await super().close()
        await self.core.close()

    async def _sync_if_changed(self) -> None:
        tree = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, tree]).encode()).hexdigest()
        if digest == await self.core.db.read(lambda db: facts.recall(db, "commands")):
            registered = {command.name for command in await self.tree.fetch_commands()}
            if registered == {command["name"] for command in tree}:
                return
        await self.tree.sync()
        await self.core.db.write(lambda db: facts.remember(db, "commands", digest))
        log.info("Registered %s commands with Discord", len(tree))
