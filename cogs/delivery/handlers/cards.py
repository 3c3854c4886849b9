"""A player's result card."""

from contextlib import suppress
from functools import partial

import discord

from bot.errors import Refusal
from bot.i18n import ENGLISH, Message, Phrase, render
from bot.services.outbox import outbox
from bot.services.rankings import standings
from bot.storage.subjects import PostCard
from cogs.delivery.attempt import Attempt, trouble_of
from cogs.ui import posts
from cogs.ui.text import unescaped_name


async def post(attempt: Attempt, subject: PostCard) -> None:
    """A card that is refused isn't retried: its player is told why, and can share it again."""
    puzzle_id, user_id = subject.puzzle_id, subject.user_id
    outcome: discord.Message | Phrase
    try:
        outcome = await _send(attempt, puzzle_id, user_id)
    except Refusal as refusal:
        outcome = refusal.message
    except discord.HTTPException as error:
        if not trouble_of(error).is_lasting:
            raise
        outcome = attempt.bot.obstacles.note(attempt.guild.id, error) or Message(
            "Discord refused it with error {code}.", code=error.code or error.status
        )
    await outbox.record_card(
        attempt.runtime, puzzle_id, user_id, posted=isinstance(outcome, discord.Message)
    )
    attempt.bot.dispatch("card_settled", subject, outcome)


async def _send(attempt: Attempt, puzzle_id: int, user_id: int) -> discord.Message:
    if not (card := await standings.share_card(attempt.runtime, puzzle_id, user_id)):
        raise Refusal("That result is no longer on record.")
    player = render(unescaped_name(card.name), ENGLISH)  # As a format-1 card's title has it.
    send = partial(attempt.sender.send_once, screen=posts.share(card), player=player)
    if card.day.thread_id:
        # A thread that was deleted or locked leaves the channel.
        with suppress(discord.NotFound, discord.Forbidden):
            return await send(card.day.thread_id)
    return await send(attempt.puzzle_channel())
