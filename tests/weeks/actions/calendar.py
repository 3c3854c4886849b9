"""What moderators plan: the queue."""

from ..model import days, oracle
from ..model.boards import GAMES
from ..model.days import DAY
from ..model.state import Queued
from .moderators import Moderator

_OPTIONS = {"ladder": ("start", "end"), "shift": ("word",)}


def coming_date(run, server, soonest):
    today = max(server.day.date, days.local_date(server, run.model.now))
    return today + run.rng.choice((soonest, soonest, soonest + 1)) * DAY


def _waiting(server):
    """In the order of the list."""
    return sorted(place for place in server.queue if place[0] > server.day.date)


def _words_to_queue(run, server, game):
    """Often some that a moderator has already seen, so that two of them meet on one puzzle."""
    again = [
        each.words
        for each in server.previews
        if (each.game, each.language) == (game, server.language) and each.date > server.day.date
    ]
    if again and run.rng.random() < 0.4:
        return run.rng.choice(again)
    used = {word for each in server.previews for word in each.words}
    fresh = [word for word in oracle.only_in(server.language) if word not in used]
    first = run.rng.choice(fresh)
    if game == "shift":
        return (first,)
    too_near = {first, *oracle.rungs(server.language, [first])}
    return first, run.rng.choice([word for word in fresh if word not in too_near])


async def queue(run):
    moderator, game = Moderator(run), run.rng.choice(GAMES)
    server = moderator.server
    if server.follows:
        return
    date, words = coming_date(run, server, 1), _words_to_queue(run, server, game)
    options = dict(zip(_OPTIONS[game], words, strict=True))
    preview = await moderator.slash(f"queue {game}", date=str(date), **options)
    server.previews.append(queued := Queued(date, game, server.language, words))
    server.seen[words].add(moderator.name)
    if await moderator.decide(preview, "Queue", "Cancel"):
        server.queue[date, game] = queued


async def list_queue(run):
    """It has the words that they have seen, and can show each of the other puzzles."""
    moderator = Moderator(run)
    server = moderator.server
    if not (waiting := [server.queue[place].words for place in _waiting(server)]):
        return
    listed = await moderator.slash("queue list")
    unseen = [words for words in waiting if moderator.name not in server.seen[words]]
    for words in waiting:
        shown = " → ".join(words).replace("ß", "ẞ").upper().replace("ẞ", "ß") in listed
        assert shown == (words not in unseen), f"{words} of {unseen} unseen, in {listed}"
    if unseen:
        words = run.rng.choice(unseen)
        day, game = next(each for each in _waiting(server) if server.queue[each].words == words)
        [label] = [each.label for each in listed.selects[0].options if each.value == str(day)]
        shown = await moderator.person.choose(listed, label)
        hidden = [g for d, g in _waiting(server) if d == day and server.queue[d, g].words in unseen]
        assert len(shown.indexes("peek")) == len(hidden), f"{hidden} are unseen, in {shown}"
        warning = await moderator.person.click(shown, index=hidden.index(game))
        if await moderator.decide(warning, "Show {game} of {date}", "Back"):
            server.seen[words].add(moderator.name)


async def unqueue(run):
    moderator = Moderator(run)
    if waiting := _waiting(moderator.server):
        date, game = run.rng.choice(waiting)
        await moderator.slash("queue remove", date=str(date), game=game)
        del moderator.server.queue[date, game]


WEIGHTS = {queue: 9, list_queue: 5, unqueue: 1}
