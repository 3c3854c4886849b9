"""What moderators plan: the queue and tournaments."""

from ..model import days, oracle, tournaments
from ..model.boards import GAMES
from ..model.days import DAY
from ..model.state import Queued, Tournament
from ..scene import TEAMS
from .moderators import Moderator

_OPTIONS = {"ladder": ("start", "end"), "shift": ("word",)}


def _coming_date(run, server, soonest):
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
    date, words = _coming_date(run, server, 1), _words_to_queue(run, server, game)
    options = dict(zip(_OPTIONS[game], words, strict=True))
    preview = await moderator.slash(f"queue {game}", date=str(date), **options)
    server.previews.append(queued := Queued(date, game, server.language, words))
    server.seen[words].add(moderator.name)
    if await moderator.decide(preview, "Queue", "Cancel"):
        server.queue[date, game] = queued


async def list_queue(run):
    """It has the words that they have seen, and a button for each of the other puzzles."""
    moderator = Moderator(run)
    server = moderator.server
    if not (waiting := [server.queue[place].words for place in _waiting(server)]):
        return
    listed = await moderator.slash("queue list")
    unseen = [words for words in waiting if moderator.name not in server.seen[words]]
    for words in waiting:
        shown = " → ".join(words).upper() in listed
        assert shown == (words not in unseen), f"{words} of {unseen} unseen, in {listed}"
    assert len(listed.labels) == len(unseen), f"{unseen} are unseen, in {listed}"
    if unseen:
        at = run.rng.randrange(len(unseen))
        warning = await moderator.person.click(listed, index=at)
        if await moderator.decide(warning, "Show it", "Cancel"):
            server.seen[unseen[at]].add(moderator.name)


async def unqueue(run):
    moderator = Moderator(run)
    if waiting := _waiting(moderator.server):
        date, game = run.rng.choice(waiting)
        await moderator.slash("queue remove", date=str(date), game=game)
        del moderator.server.queue[date, game]


async def create_tournament(run):
    moderator = Moderator(run)
    server, scene = moderator.server, run.scene
    today = run.model.is_open(server) and run.rng.random() < 0.7
    first = server.day.date if today else _coming_date(run, server, 1)
    last = first + run.rng.choice((0, 1, 2, 4)) * DAY
    if any(first <= each.last and each.first <= last for each in server.tournaments):
        return
    teams = run.rng.choice([(), TEAMS, TEAMS, TEAMS[::-1]])
    roles = {f"team_{at}": scene.teams[server.name][team] for at, team in enumerate(teams, 1)}
    tournament = Tournament(f"Cup {len(run.log)}", first, last, list(teams))
    dates = {"first": str(first), "last": str(last)}
    await moderator.slash("tournament create", name=tournament.name, **dates, **roles)
    server.tournaments.append(tournament)
    tournaments.count(run.model, server)


async def end_tournament(run):
    """The one under way, or one that is planned."""
    moderator = Moderator(run)
    server = moderator.server
    running = tournaments.under_way(run.model, server)
    today = days.today(run.model, server)
    choices = [*filter(None, [running]), *tournaments.planned(server)]
    if not (choices := [each for each in choices if each.last >= today]):
        return
    tournament = run.rng.choice(choices)
    seen = await moderator.slash("tournament end")
    if tournament.name in seen.labels:
        seen = await moderator.person.click(seen, tournament.name)
    assert tournament.name in seen, f"it doesn't ask about {tournament.name}: {seen}"
    if tournament is running:
        tournament.stopped = await moderator.decide(seen, "Yes, end it", "Keep it")
    elif await moderator.decide(seen, "Yes, cancel it", "Keep it"):
        server.tournaments.remove(tournament)


WEIGHTS = {queue: 9, list_queue: 5, unqueue: 1, create_tournament: 5, end_tournament: 2}
