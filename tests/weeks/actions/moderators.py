"""What moderators do."""

from ..model import days, results, tournaments
from ..model.boards import GAMES
from ..model.days import DAY
from ..model.state import Tournament
from ..scene import APPS, MODERATORS, TEAMS

# The other language has none of these words.
_QUEUED = {
    "en": {"ladder": [("cold", "worm"), ("head", "tail")], "shift": [("frog",), ("jump",)]},
    "de": {"ladder": [("haus", "mond"), ("kopf", "hund")], "shift": [("baum",), ("käse",)]},
}


class Moderator:
    def __init__(self, run):
        self.run, self.server, self.name = run, run.some_server(), run.rng.choice(MODERATORS)
        self.person = run.scene.person(self.server, self.name)

    async def slash(self, command, /, about=None, **options):
        """`about` is the member to whom it is done."""
        shown = " ".join(f"{key}:{getattr(each, 'name', each)}" for key, each in options.items())
        self.run.step(self.server, self.name, f"/{command} {about or ''} {shown}", about)
        member = {"member": self.run.scene.members[self.server.name, about].actor} if about else {}
        return await self.person.slash(command, **member, **options)


async def _correct(run, command, *, voided):
    moderator = Moderator(run)
    found = [
        (day, game, entry, player)
        for day, game, entry in moderator.server.entries()
        for player in APPS
        if results.has_result(entry, player) and (player in entry.voided) == voided
    ]
    if found:
        day, game, entry, player = run.rng.choice(found[-run.rng.choice((3, 30)) :])
        await moderator.slash(command, about=player, game=game, number=day.number)
        entry.voided ^= {player}


async def void(run):
    await _correct(run, "puzzles void", voided=False)


async def unvoid(run):
    await _correct(run, "puzzles unvoid", voided=True)


async def ban_or_unban(run):
    moderator = Moderator(run)
    banned = moderator.server.banned
    player = run.rng.choice([run.someone(), *sorted(banned) * 2])
    await moderator.slash("puzzles unban" if player in banned else "puzzles ban", about=player)
    banned ^= {player}


async def replace(run):
    moderator, game = Moderator(run), run.rng.choice(GAMES)
    if run.model.is_open(moderator.server):
        await moderator.slash("puzzles replace", game=game)
        days.replace(run.model, moderator.server, game, run.scene.deal)


async def pause(run):
    moderator = Moderator(run)
    if not any(server.paused for server in run.model.servers):
        await moderator.slash("puzzles pause")
        moderator.server.paused = True


async def resume(run):
    moderator = Moderator(run)
    if moderator.server.paused:
        await moderator.slash("puzzles resume")
        days.start(run.model, moderator.server, run.scene.deal)


async def switch_source(run):
    moderator = Moderator(run)
    source = "own" if moderator.server.follows else "shared"
    await moderator.slash("puzzles settings", source=source)
    days.switch_source(run.model, moderator.server, run.scene.deal)


async def switch_language(run):
    moderator = Moderator(run)
    moderator.server.language = "de" if moderator.server.language == "en" else "en"
    await moderator.slash("puzzles settings", language=moderator.server.language)


async def switch_scoring(run):
    moderator = Moderator(run)
    moderator.server.strict ^= True
    scoring = "strict" if moderator.server.strict else "best"
    await moderator.slash("puzzles settings", scoring=scoring)


def _coming_date(run, server, soonest):
    today = max(server.day.date, days.local_date(server, run.model.now))
    return today + run.rng.choice((soonest, soonest, soonest + 1)) * DAY


async def queue(run):
    moderator, game = Moderator(run), run.rng.choice(GAMES)
    server = moderator.server
    if server.follows:
        return
    date, words = _coming_date(run, server, 1), run.rng.choice(_QUEUED[server.language][game])
    options = dict(zip(("start", "end") if game == "ladder" else ("word",), words, strict=True))
    preview = await moderator.slash(f"queue {game}", date=str(date), **options)
    await run.scene.press(moderator.person, preview, "Queue")
    server.queue[date, game] = server.language, words, {moderator.name}


async def list_queue(run):
    moderator = Moderator(run)
    server = moderator.server
    waiting = [words for (date, _), (_, words, _) in server.queue.items() if date > server.day.date]
    if answers := {words[0] for words in waiting if len(words) == 1}:
        seen = await moderator.slash("queue list")
        assert not any(word in seen.text.lower() for word in answers), f"an answer is in {seen}"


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
    moderator = Moderator(run)
    if tournament := tournaments.under_way(run.model, moderator.server):
        seen = await moderator.slash("tournament end")
        if tournament.name in seen.labels:
            seen = await moderator.person.click(seen, tournament.name)
        await run.scene.press(moderator.person, seen, "Yes, end it")
        tournament.stopped = True


WEIGHTS = {
    void: 4,
    unvoid: 5,
    ban_or_unban: 3,
    replace: 3,
    pause: 1,
    resume: 5,
    switch_source: 2,
    switch_language: 1,
    switch_scoring: 1,
    queue: 6,
    list_queue: 2,
    create_tournament: 4,
    end_tournament: 1,
}
