"""Messages for a server's moderators."""

import discord

from bot.core.outbox.outbox import TellModerators
from bot.core.setup.membership import Welcome
from bot.i18n import catalogues
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt
from cogs.framework.permissions import TO_POST, missing, names_of
from cogs.framework.screens.screen import Screen
from cogs.posting import posts

# Each refusal counts towards a ban of the bot's address.
_CHANNELS_TRIED = 3


async def welcome(attempt: Attempt, _: Welcome) -> None:
    server = attempt.server
    # Nobody has had the chance to choose a language yet.
    code = attempt.guild.language or catalogues.code_for(server.preferred_locale.value)
    attempt.sender.language = attempt.bot.language_called(code)
    channels = (server.system_channel, *server.text_channels)
    if not await _send_in_first(attempt, posts.welcome(), *channels):
        by_dm = posts.welcome_by_dm(server.name, names_of(TO_POST))
        await attempt.send_dm(server.owner_id or 0, by_dm)


async def tell_moderators(attempt: Attempt, _: TellModerators) -> None:
    server, fault = attempt.server, attempt.guild.fault
    if fault:
        await tell(attempt, posts.fault_notice(server.id, server.name, fault))


async def tell(attempt: Attempt, notice: Screen) -> None:
    """In the first place that moderators are likely to read."""
    server = attempt.server
    channels = (server.public_updates_channel, server.system_channel)
    if not await _send_in_first(attempt, notice, *channels):
        await attempt.send_dm(server.owner_id or 0, notice)


async def _send_in_first(
    attempt: Attempt, screen: Screen, *channels: discord.TextChannel | None
) -> bool:
    usable = dict.fromkeys(each.id for each in channels if each and not missing(each, TO_POST))
    for channel_id in list(usable)[:_CHANNELS_TRIED]:
        if await attempt.send_if_taken(channel_id, screen):
            return True
    return False


def connect() -> None:
    handlers.add(Welcome, welcome)
    handlers.add(TellModerators, tell_moderators)
