"""A player's result card."""

import discord

from bot.core.play import cards
from bot.core.play.cards import EditCard, PostCard
from bot.errors import Refusal
from bot.i18n import Message, Phrase
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt, trouble_of
from cogs.play import share_card


async def post(attempt: Attempt, subject: PostCard) -> None:
    """A card that is refused isn't retried: its player is told why, and can share it again."""
    outcome: discord.Message | Phrase
    try:
        outcome = await _post(attempt, subject)
    except Refusal as refusal:
        outcome = refusal.message
    except discord.HTTPException as error:
        if not trouble_of(error).is_lasting:
            raise
        outcome = attempt.bot.obstacles.note(attempt.guild.id, error) or Message(
            "Discord refused it with error {code}.", code=error.code or error.status
        )
    attempt.bot.dispatch("card_settled", subject, outcome)


async def _post(attempt: Attempt, subject: PostCard) -> discord.Message:
    if not (card := await cards.card_of(attempt.runtime, subject.puzzle_id, subject.user_id)):
        raise Refusal("That result is no longer on record.")
    message = await _send(attempt, card)
    where = (message.channel.id, message.id)
    await cards.record_post(attempt.runtime, attempt.delivery, card.result, *where)
    return message


async def _send(attempt: Attempt, card: cards.ShareCard) -> discord.Message:
    screen = share_card.share(card)
    in_thread = await attempt.send_if_taken(card.thread_id, screen) if card.thread_id else None
    return in_thread or await attempt.send(attempt.puzzle_channel(), screen)


async def edit(attempt: Attempt, subject: EditCard) -> None:
    if card := await cards.card_of(attempt.runtime, subject.puzzle_id, subject.user_id):
        where = (subject.channel_id, subject.message_id)
        await attempt.sender.edit(*where, share_card.share(card), post_id=None)


def connect() -> None:
    handlers.add(PostCard, post)
    handlers.add(EditCard, edit)
