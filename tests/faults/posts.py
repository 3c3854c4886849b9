"""Knowing a post by the id that ends its last button. Its title must say the same."""

import re
from collections import Counter
from datetime import date

from tests.process import stage
from tests.process.stage import title_of

_ID = re.compile(r"#post-([a-z]+)_(.+)")


def id_of(post):
    """Its kind, and then what it is about."""
    found = post.controls and _ID.search(post.controls[-1]["custom_id"])
    return (found[1], *found[2].split("_")) if found else (None,)


class Server(stage.Server):
    def posts(self, kind):
        """Each with what it is first about, such as a day's number or a month."""
        found = ((id_of(post), post) for post in self.channel.posts)
        return [(post_id[1], post) for post_id, post in found if post_id[0] == kind]

    @property
    def dailies(self):
        return [post for _, post in self.posts("daily")]

    @property
    def numbers(self):
        return [int(number) for number, _ in self.posts("daily")]


def day_in_title(day):
    return rf"\b{day.day} {day:%B}\b"


def duplicates(server):
    """By title too, since the bot might post the same thing under a new id."""
    for name_of in (id_of, title_of):
        names = Counter(map(name_of, server.channel.posts))
        yield from (f"{server.name}: {name}" for name, count in names.items() if count > 1)


def wrong_dailies(server, days):
    owed = {("daily", str(number), str(day.date)) for number, day in enumerate(days, 1)}
    posted = set(map(id_of, server.dailies))
    yield from (f"{server.name}: missed {each}" for each in sorted(owed - posted))
    yield from (f"{server.name}: not owed {each}" for each in sorted(posted - owed))


def mislabelled(server):
    for post in server.channel.posts:
        if not re.search(_title_for(id_of(post)), title_of(post)):
            yield f"{server.name}: {title_of(post)!r} has the id {id_of(post)}"


def _title_for(post_id):
    match post_id:
        case "daily", number, day:
            return rf"^Doublets #{number}\b.*{day_in_title(date.fromisoformat(day))}"
        case "recap", number:
            return rf"Recap of #{number}\b"
        case "season", month:
            return f"The {date.fromisoformat(f'{month}-01'):%B %Y} season is over"
        case "tournament", _:
            return " has begun$"
        case "finale", _:
            return r"Cup \d+ is over$"
        case "share", _, _:
            return r"(Ladder|Shift) #\d+"
    return "(?!)"  # The run asks for no other post.
