"""A tournament's first and last posts."""

from functools import partial

from bot.services.rankings import tournament_posts
from bot.storage.subjects import AnnounceTournament, PostFinale
from cogs.delivery.attempt import Attempt
from cogs.delivery.pictures import send_drawn
from cogs.ui import tournament_posts as screens


async def announce(attempt: Attempt, subject: AnnounceTournament) -> None:
    if found := await tournament_posts.to_announce(attempt.runtime, subject.tournament_id):
        await attempt.send(attempt.puzzle_channel(), screens.announcement(*found))


async def post_finale(attempt: Attempt, subject: PostFinale) -> None:
    if standing := await tournament_posts.final(attempt.runtime, subject.tournament_id):
        await send_drawn(attempt, attempt.puzzle_channel(), partial(screens.finale, standing))
