"""A tournament's first and last posts."""

from functools import partial

import discord

from bot.features.tournaments import posts, teams
from bot.features.tournaments.subjects import AnnounceTournament, FindTeams, PostFinale
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt, trouble_of
from cogs.framework.delivery.pictures import send_drawn
from cogs.tournaments import posts as screens


async def announce(attempt: Attempt, subject: AnnounceTournament) -> None:
    if found := await posts.to_announce(attempt.runtime, subject.tournament_id):
        await attempt.send(attempt.puzzle_channel(), screens.announcement(*found))


async def find_teams(attempt: Attempt, subject: FindTeams | PostFinale) -> None:
    """There is no member cache, so the roles of those who scored unseen are fetched."""
    roles_of = partial(_roles_of, attempt)
    await teams.look_up(attempt.runtime, subject.tournament_id, roles_of)


async def _roles_of(attempt: Attempt, user_id: int) -> list[int]:
    await attempt.sender.pace()
    try:
        member = await attempt.bot.http.get_member(attempt.server.id, user_id)
    except discord.HTTPException as error:
        if not trouble_of(error).is_lasting:
            raise
        return []  # They have left.
    return list(map(int, member["roles"]))


async def post_finale(attempt: Attempt, subject: PostFinale) -> None:
    await find_teams(attempt, subject)
    if standing := await posts.final(attempt.runtime, subject.tournament_id):
        await send_drawn(attempt, attempt.puzzle_channel(), partial(screens.finale, standing))


def connect() -> None:
    handlers.add(AnnounceTournament, announce)
    handlers.add(FindTeams, find_teams)
    handlers.add(PostFinale, post_finale)
