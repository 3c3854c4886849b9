"""Posting a player's result card, and telling them what became of it."""

import asyncio

import discord

from bot.core.play import cards, playing
from bot.core.play.cards import PostCard
from bot.core.play.position import PlayContext, Position
from bot.errors import Refusal
from bot.i18n import Message, Text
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
    bot, subject = reply.bot, PostCard(context.puzzle.id, context.player.user_id)
    settled = asyncio.ensure_future(
        bot.wait_for("card_settled", check=lambda which, _: which == subject)
    )
    try:
        position = await playing.share(bot.runtime, context)
        await asyncio.wait([settled], timeout=PATIENCE)
    finally:
        is_waiting = settled.cancel()
    if is_waiting:
        return position, Message("Discord hasn't taken your card yet. I'll keep trying.")
    outcome: discord.Message | Text = settled.result()[1]
    if not isinstance(outcome, discord.Message):
        raise Refusal("I couldn't post your card. {cause}", cause=outcome)
    channel = bot.get_partial_messageable(outcome.channel.id, guild_id=reply.guild.id)
    link = channel.get_partial_message(outcome.id).jump_url
    where = Message("Your card is in {channel}: {link}", channel=channel.mention, link=link)
    return await playing.look(bot.runtime, context), where
