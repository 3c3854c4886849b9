"""Wiring: the bot, its cogs and its database."""

import asyncio
import logging
from functools import cache
from typing import Any

import discord
from discord import app_commands

from bot import hooks
from bot.config import Settings
from bot.core.outbox import quarantine
from bot.core.runtime import Runtime
from bot.core.upkeep import continuity
from bot.db.login_queue import LoginQueue
from bot.i18n import Message
from cogs.calendar import wiring as calendar
from cogs.chat.chat import Chat
from cogs.chat.direct import Direct
from cogs.corrections import wiring as corrections
from cogs.dictionary import wiring as dictionary
from cogs.framework.bot_base import BotBase
from cogs.framework.commands import registration
from cogs.framework.commands.router import ROUTED, Router
from cogs.framework.commands.subcommands import Subcommands
from cogs.framework.limits.answers import Answers
from cogs.framework.limits.logins import Logins
from cogs.framework.limits.obstacles import Obstacles
from cogs.framework.limits.rate_limiter import RateLimiter
from cogs.framework.permissions import invite_link
from cogs.framework.replies.contexts import member_acting
from cogs.framework.replies.interaction_reply import respond
from cogs.framework.replies.reply import APOLOGY
from cogs.framework.screens.tiles import TileSet
from cogs.help.commands import Help
from cogs.insights import wiring as insights
from cogs.live import wiring as live
from cogs.matches import wiring as matches
from cogs.panel.calendar import Calendar
from cogs.panel.commands import Panel
from cogs.panel.members import Members
from cogs.play import leavers, sharing
from cogs.play.coaching import Coaching
from cogs.play.commands import Play
from cogs.play.routes import OthersRoutes
from cogs.posting import daily, notices, recap
from cogs.posting.scheduler import Scheduler
from cogs.practice import wiring as practice
from cogs.privacy import wiring as privacy
from cogs.reminders import wiring as reminders
from cogs.results.commands import Standings
from cogs.rooms import wiring as rooms
from cogs.seasons import wiring as seasons
from cogs.setup import wiring as setup
from cogs.setup.commands import Moderation
from cogs.setup.membership import Membership
from cogs.tiles.plain_text import PlainText
from cogs.tiles.uploader import Uploader
from cogs.tournaments import wiring as tournaments
from cogs.upkeep.health import Health
from cogs.upkeep.housekeeping import Housekeeping
from cogs.upkeep.ledger import LedgerKeeper
from cogs.world import wiring as world

log = logging.getLogger(__name__)

FEATURES = (
    matches,
    practice,
    rooms,
    world,
    reminders,
    seasons,
    calendar,
    tournaments,
    dictionary,
    corrections,
    insights,
    privacy,
    live,
)
_COGS = (
    *(Router, Scheduler, Membership, Housekeeping, LedgerKeeper, Health, Chat),
    *(Play, Direct, Coaching, OthersRoutes, Standings, Help, Moderation, Panel, Calendar),
    *(Members, Uploader, PlainText),
    *(cog for feature in FEATURES for cog in feature.COGS),
)
COGS = sorted(_COGS, key=lambda cog: issubclass(cog, Subcommands))


@cache
def connect_features() -> None:
    """Once in each process, before it opens a database."""
    for part in (continuity, daily, recap, notices, sharing, leavers, setup, *FEATURES):
        part.connect()
    hooks.connected.set()


def create_bot(settings: Settings) -> BotBase:
    """The bot, not yet started. It needs no token, and its clock is `discord.utils.utcnow`."""
    return Doublets(settings)


class _Tree(app_commands.CommandTree[BotBase]):
    async def interaction_check(self, interaction: discord.Interaction[BotBase], /) -> bool:
        """An app added without the `bot` scope gets a server's commands, but is not in it."""
        bot = interaction.client
        uninvited = not bot.get_guild(interaction.guild_id or 0) and member_acting(interaction)
        group = getattr(interaction.command, "root_parent", None)
        if not uninvited or (group and group.extras.get("works_uninvited")):
            return True
        if interaction.type is discord.InteractionType.application_command:
            text = Message(
                "My commands were added to this server, but I wasn't, so I can't run puzzles yet. "
                "Someone with Manage Server can invite me: {link}",
                link=invite_link(bot),
            )
            await _say(interaction, text)
        return False

    async def on_error(
        self, interaction: discord.Interaction[BotBase], error: app_commands.AppCommandError
    ) -> None:
        """For failures before a command's own handler begins."""
        if isinstance(error, app_commands.TransformerError):
            text = Message("I can't use that choice. Check that I can see it, or pick another.")
        else:
            log.error("Couldn't start a command", exc_info=error)
            text = APOLOGY
        is_command = interaction.type is discord.InteractionType.application_command
        if is_command and not interaction.response.is_done():
            await _say(interaction, text)


async def _say(interaction: discord.Interaction[BotBase], text: Message) -> None:
    content = text.render(interaction.client.private_language(interaction))
    await respond(lambda: interaction.response.send_message(content, ephemeral=True))


class Doublets(BotBase):
    def __init__(self, settings: Settings) -> None:
        connect_features()
        shards = settings.own_shards
        self.runtime = Runtime(
            settings.location,
            lambda: discord.utils.utcnow().timestamp(),
            settings.shared_time,
            shards,
        )
        self.rate_limiter = RateLimiter(
            self.runtime.now, settings.location, settings.requests_per_second, shards.fraction
        )
        self._logins = Logins(self, LoginQueue(self.runtime.db))
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(
                guilds=True,
                guild_messages=True,
                dm_messages=True,
                message_content=bool(settings.prefix),
            ),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=self.rate_limiter.trace,
            shard_count=shards.total or 1,
            shard_ids=shards.ids,  # type: ignore[arg-type]
        )
        self.settings = settings
        self.actions = {}
        self.answers = Answers()
        self.tiles = TileSet()
        self.obstacles = Obstacles(self.runtime.now)
        self._registering: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await continuity.open_database(self.runtime, self.settings.ledger)
        await self.rate_limiter.recall_ban()  # A standby may have waited since before it began.
        if await quarantine.holds(self.runtime):
            log.warning(quarantine.ADVICE)
        for cog in COGS:
            await self.add_cog(cog(self), override=True)
        if self.runtime.db.shards.lead and not await registration.register(self):
            self._registering = asyncio.create_task(registration.keep_trying(self))
        log.info("Invite the bot to a server: %s", invite_link(self))

    async def launch_shards(self) -> None:
        # Only a real gateway can recommend a count, so until now it was one.
        self.shard_count = self.settings.shards  # type: ignore[assignment]
        await super().launch_shards()

    async def launch_shard(self, gateway: Any, shard_id: int, *, initial: bool = False) -> None:
        await self._logins.wait_to_connect(shard_id)
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self._logins.wait_to_log_in(shard_id or 0)

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        """Each listener is a task, and the router's would do nothing for a command."""
        if event_name != "interaction" or args[0].type in ROUTED:
            super().dispatch(event_name, *args, **kwargs)

    async def on_message(self, message: discord.Message) -> None:
        """The Chat cog reads messages, in place of discord.py's prefix commands."""

    async def close(self) -> None:
        if self._registering:
            self._registering.cancel()
        self._logins.close()
        # No more events come, but what is still owed can be sent until the session closes.
        leaving = (shard.disconnect() for shard in self.shards.values())
        await asyncio.gather(*leaving, self.answers.finish(), return_exceptions=True)
        await super().close()
        await self.runtime.close()
