"""What moderators do."""

from ..model import days, results
from ..model.boards import GAMES
from ..scene import APPS, MODERATORS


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

    async def decide(self, question, yes, no):
        """Usually yes."""
        label = yes if self.run.rng.random() < 0.75 else no
        self.run.log[-1] += f" · {label}"
        await self.run.scene.press(self.person, question, label)
        return label == yes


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
        if not voided and player in entry.results:
            entry.struck[player] = entry.results[player]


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
}
