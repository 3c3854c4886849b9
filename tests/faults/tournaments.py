"""The tournaments that the run holds, and the posts that they owe."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple

from tests.process.stage import title_of

from .posts import id_of

# First and last days, from the run's start. Day 4 is always lost to an outage, so the second of
# these plans begins a tournament in it and the first ends one in it.
PLANS = (((0, 1), (2, 4), (9, 15)), ((1, 2), (4, 8)))


class Held(NamedTuple):
    name: str
    first: object
    last: object


async def hold(server, plan, start):
    held = [
        Held(f"Cup {index}", *(start + timedelta(days=offset) for offset in span))
        for index, span in enumerate(plan, 1)
    ]
    for name, first, last in held:
        await server.moderator.slash(
            "tournament create", name=name, first=str(first), last=str(last)
        )
    return held


def owed(record, server):
    """The title of each post, with the number of the first daily that should see it posted."""
    dates = list(enumerate((day.date for day in record.days), 1))
    for name, first, last in record.tournaments[server]:
        if during := [number for number, date in dates if first <= date <= last]:
            yield f"🏆 {name} has begun", during[0]
        if after := [number for number, date in dates if date > last]:
            yield f"🏆 {name} is over", after[0]


def wrong_posts(record, server):
    due, ids = dict(owed(record, server)), [id_of(post) for post in server.channel.posts]
    posts = [post for kind in ("tournament", "finale") for _, post in server.posts(kind)]
    posted = Counter(map(title_of, posts))
    for title in {*due, *posted}:
        if posted[title] != (title in due):
            yield f"{server.name}: {title} was posted {posted[title]} times"
    for post in posts:
        if (number := due.get(title_of(post), 1)) > 1:
            place = ids.index(id_of(post))
            dailies = sum(kind == "daily" for kind, *_ in ids[:place])
            if dailies != number - 1 or ("recap", str(number - 1)) in ids[place:]:
                yield f"{server.name}: {title_of(post)} is out of order"
