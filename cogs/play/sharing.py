"""Posting a player's result card, keeping it up to date, and telling them what became of it."""

import asyncio

import discord

from bot.core.play import cards, playing
from bot.core.play.cards import EditCard, PostCard, Posted
from bot.core.play.position import PlayContext, Position
from bot.core.results import results
from bot.core.servers import bans
from bot.errors import Refusal
from bot.i18n import Message, Phrase, Text
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt, trouble_of
from cogs.framework.replies.reply import Reply
from cogs.play import share_card

PATIENCE = 10


async def share_here(reply: Reply, context: PlayContext) -> None:
    """Outside servers, the card is the reply itself: the bot may not be able to post there."""
    screen = share_card.share(await cards.card_for(reply.bot.runtime, context))
    if reply.in_dm:
        # Said apart, or it would be forwarded too.
        await reply.say(Message("Here is your card. Forward it to any chat."))
    await reply.show(screen, public=True)


async def share(reply: Reply, context: PlayContext) -> tuple[Position, Message]:
    """The board as it now stands, and where the card went."""
    bot = reply.bot
    requests = await bot.runtime.db.read(lambda db: cards.requests_for(db, context))
    settled = asyncio.ensure_future(
        bot.wait_for("card_settled", check=lambda which, _: which in requests)
    )
    try:
        position = await playing.share(bot.runtime, context)
        await asyncio.wait([settled], timeout=PATIENCE)
    finally:
        is_waiting = settled.cancel()
    if is_waiting:
        return position, Message("Discord hasn't taken your card yet. I'll keep trying.")
    outcome: Posted | Text = settled.result()[1]
    if not isinstance(outcome, Posted):
        raise Refusal("I couldn't post your card. {cause}", cause=outcome)
    channel = bot.get_partial_messageable(outcome.channel_id, guild_id=reply.guild.id)
    link = channel.get_partial_message(outcome.message_id).jump_url
    where = Message("Your card is in {channel}: {link}", channel=channel.mention, link=link)
    return await playing.look(bot.runtime, context), where


async def post(attempt: Attempt, subject: PostCard) -> None:
    """A card that is refused isn't retried: its player is told why, and can share it again."""
    outcome: Posted | Phrase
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


async def _post(attempt: Attempt, subject: PostCard) -> Posted:
    if not (card := await cards.card_of(attempt.runtime, subject.puzzle_id, subject.user_id)):
        raise Refusal("That result is no longer on record.")
    where = card.posted or await _send(attempt, card)
    await cards.record_post(attempt.runtime, attempt.delivery, card, subject.user_id, where)
    return where


async def _send(attempt: Attempt, card: cards.ShareCard) -> Posted:
    screen = share_card.share(card)
    in_thread = await attempt.send_if_taken(card.thread_id, screen) if card.thread_id else None
    message = in_thread or await attempt.send(attempt.puzzle_channel(), screen)
    return Posted(message.channel.id, message.id)


async def edit(attempt: Attempt, subject: EditCard) -> None:
    card = await cards.card_of(attempt.runtime, subject.puzzle_id, subject.user_id)
    screen = share_card.share(card) if card else share_card.withdrawn()
    await attempt.sender.edit(subject.channel_id, subject.message_id, screen, post_id=None)


def connect() -> None:
    handlers.add(PostCard, post)
    handlers.add(EditCard, edit)
    results.voided.add(cards.follow_void)
    bans.changed.add(cards.follow_ban)
