"""Finding the teams of those who scored where their roles couldn't be read."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial

from bot.core.runtime import Runtime
from bot.features.tournaments import scores, tournaments

_BATCH = 20


async def look_up(
    runtime: Runtime, tournament_id: int, roles_of: Callable[[int], Awaitable[Collection[int]]]
) -> None:
    """Each answer is saved as it comes, so an attempt that fails is carried on by the next.

    The server's other deliveries get a turn after each batch, unless the finale needs them all.
    """
    now = runtime.now()
    tournament = await runtime.db.read(lambda db: tournaments.find(db, tournament_id))
    if not tournament:
        return
    is_over = await runtime.db.read(partial(tournaments.is_over, tournament=tournament, now=now))
    unknown = partial(scores.without_team, tournament=tournament, most=_BATCH)
    while user_ids := await runtime.db.read(unknown):
        for user_id in user_ids:
            note = partial(
                scores.note_roles,
                tournament=tournament,
                user_id=user_id,
                role_ids=await roles_of(user_id),
            )
            await runtime.db.write(note, only=user_id)
        if not is_over:
            ask = partial(scores.ask_for_teams, tournament=tournament, now=now)
            await runtime.db.write(ask, only=tournament.guild_id)
            return
