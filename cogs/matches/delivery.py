"""The public message of a race, a co-op or a challenge."""

import discord

from bot.features.matches import matches, races, summaries
from bot.features.matches.subjects import PostMatch, RedrawMatch
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt, trouble_of
from cogs.matches import screens


async def post(attempt: Attempt, subject: PostMatch) -> None:
    summary = await summaries.of(attempt.runtime, subject.puzzle_id)
    if not summary or summary.match.message_id:
        return
    channel_id, screen = summary.match.channel_id, screens.of(summary)
    try:
        if not summary.is_over:
            message = await attempt.send(channel_id, screen)
        elif earlier := await attempt.sender.find_earlier(screen, channel_id):
            message = earlier
        else:
            return
    except discord.HTTPException as error:
        if not trouble_of(error).is_lasting:
            raise
        await matches.abandon(attempt.runtime, subject.puzzle_id)
        return
    await matches.record_message(attempt.runtime, subject.puzzle_id, message.id)
    if attempt.delivery.attempted_at:
        await redraw(attempt, subject)  # An earlier attempt's message may be out of date.


async def redraw(attempt: Attempt, subject: RedrawMatch | PostMatch) -> None:
    await races.end_if_decided(attempt.runtime, subject.puzzle_id)
    summary = await summaries.of(attempt.runtime, subject.puzzle_id)
    if not summary or not summary.match.message_id:
        return
    where = (summary.match.channel_id, summary.match.message_id)
    post_id = PostMatch(subject.puzzle_id).post_id
    if not await attempt.sender.edit(*where, screens.of(summary), post_id):
        await matches.abandon(attempt.runtime, subject.puzzle_id)


def connect() -> None:
    handlers.add(PostMatch, post)
    handlers.add(RedrawMatch, redraw)
