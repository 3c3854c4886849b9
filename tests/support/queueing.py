"""Queueing dailies as a moderator does."""

from tests.support.server import Seen


async def enqueue(server, game, date, **options):
    preview = await server.moderator.slash(f"queue {game}", date=date, **options)
    assert preview.private
    return await server.moderator.click(preview, "Queue")


def notices(server):
    return [Seen(each) for each in server.moderator.actor.user.dm_channel.history()]
