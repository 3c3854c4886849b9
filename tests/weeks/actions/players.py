"""What players do, in servers and in their DMs."""

from pathlib import Path

from .. import comparisons
from ..model import oracle, results
from ..model.boards import GAMES
from ..scene import APPS, TEAMS

_OPTIONS = {"ladder": "chain", "shift": "word"}


class Go:
    """A player at one of today's boards."""

    def __init__(self, run, game=None, player=None, series=None):
        self.run, self.player = run, player or run.someone()
        self.game = game or run.rng.choice(GAMES)
        places = [*filter(run.model.is_open, run.model.servers), run.daily_of(self.player)]
        self.series = series or run.rng.choice(places)
        self.person = run.scene.person(self.series, self.player)
        self.entry = self.series.day.entries[self.game]
        self.puzzle, self.board = self.entry.puzzle, self.entry.puzzle.board(self.player)
        self.allowed = results.can_play(self.entry, self.player)
        self.has_controls = self.allowed and not self.board.locked and not self.board.at_par
        self.under_way = self.has_controls and not self.board.finished

    def step(self, what):
        self.run.step(self.series, self.player, f"{self.game}: {what}")

    def saw(self, seen, *, playing=True):
        run, whose = self.run, (self.series, self.game, self.player)
        results.visit(run.model, *whose, playing=playing)
        if seen:
            comparisons.board(seen, *whose)
            run.compared["boards"] += 1
        return seen

    async def open(self):
        if self.series.is_server and self.run.rng.random() < 0.5:
            post = self.run.scene.post(self.series)
            seen = await self.person.click(post, index=GAMES.index(self.game))
        else:
            seen = await self.person.slash(self.game)
        self.saw(seen, playing=False)
        if self.allowed and not self.board.has_progress:
            comparisons.freeze_notice(self.run, seen, self.series, self.player)
        return seen

    async def press(self, seen, *labels):
        return await self.run.scene.press(self.person, seen, *labels)

    async def type(self, text, route):
        ways = ["command", *["form"] * self.under_way, *["message"] * (not self.series.is_server)]
        self.step(f"{text!r} by {(way := self.run.rng.choice(ways))}")
        if way == "message" and APPS[self.player] != "en":
            await self.person.slash("help")  # A message doesn't tell their app's language.
        if way == "command":
            seen = await self.person.slash(self.game, **{_OPTIONS[self.game]: text})
        elif way == "form":
            form = await self.press(await self.open(), "Type")
            seen = await self.person.submit(form, text)
        elif self.under_way and route and self.game == "ladder":
            seen = await self._send(text)
        else:
            seen = await self.person.chat(f"{self.game} {text}")
        self.board.tried |= self.allowed
        if self.allowed:
            self.board.offer(route)
        self.saw(seen)

    async def _send(self, text):
        """With no command. The bot asks before it plays a word that may be meant otherwise."""
        seen = await self.person.chat(text)
        asked = [each for each in seen.labels if text in each.lower().split()[1:]]
        return await self.person.click(seen, asked[0]) if asked else seen

    def lock_word(self, over_par):
        near = oracle.lock_words(self.puzzle.language, self.puzzle.start)
        wanted = [word for word in near if near[word] == self.puzzle.par + over_par]
        return self.run.rng.choice(sorted(wanted or near))


async def open_board(run):
    go = Go(run)
    go.step("open")
    await go.open()


async def solve_ladder(run):
    go = Go(run, "ladder")
    language, route = go.puzzle.language, [go.puzzle.start]
    if run.rng.random() < 0.5:
        route.append(run.rng.choice(oracle.rungs(language, route)))
    if route := oracle.way_on(language, route, go.puzzle.goal):
        await go.type(" ".join(route), route)


async def solve_lock(run):
    go = Go(run, "shift")
    word = go.lock_word(over_par=run.rng.choice((0, 1)))
    await go.type(word, [go.puzzle.start, word])


async def sweep_lock(run):
    """From par, if they have yet to reach it. Some stop a word short."""
    go = Go(run, "shift")
    words = sorted(oracle.sweep(go.puzzle.language, go.puzzle.start))
    for word in (go.lock_word(over_par=0), *words[run.rng.choice((0, 0, 1)) :]):
        go.under_way = go.allowed and not go.board.locked and not go.board.finished
        await go.type(word, [go.puzzle.start, word])


async def bad_word(run):
    go = Go(run)
    await go.type("q" * len(go.puzzle.start), None)


def _next_rung(go):
    """Usually a good one."""
    language, route = go.puzzle.language, go.board.route
    if not go.under_way or not (rungs := oracle.rungs(language, route)):
        return None
    best = go.run.rng.random() < 0.7 and oracle.way_on(language, route, go.puzzle.goal)
    return best[len(route)] if best else go.run.rng.choice(rungs)


async def type_rung(run):
    go = Go(run, "ladder")
    if word := _next_rung(go):
        await go.type(word, [*go.board.route, word])


async def tap_rung(run):
    go = Go(run, "ladder")
    if word := _next_rung(go):
        go.step(f"tap {word!r}")
        place = next(at for at, letter in enumerate(go.board.route[-1]) if letter != word[at])
        seen = await go.open()
        run.scene.env.backend.advance_clock(1)
        keys = await go.person.tap_letter(seen, place)
        seen = await go.press(keys, word[place].replace("ß", "ẞ").upper().replace("ẞ", "ß"))
        go.board.stand_on([*go.board.route, word])
        go.saw(seen)


async def go_back(run):
    go = Go(run, "ladder")
    if go.has_controls and len(route := go.board.route) > 1:
        label = "Try again" if go.board.finished else run.rng.choice(("Undo", "Restart"))
        go.step(label)
        seen = await go.press(await go.open(), label)
        go.board.stand_on(route[:-1] if label == "Undo" else route[:1])
        go.saw(seen)


async def turn_dials(run):
    go = Go(run, "shift")
    language, word = go.puzzle.language, go.lock_word(over_par=run.rng.choice((0, 1)))
    if go.has_controls:
        go.step(f"turn to {word!r}")
        seen = await go.open()
        for place, direction in oracle.turns(language, go.board.route[-1], word):
            if not go.board.at_par:
                seen = await go.press(seen, f"{place + 1} {'▲' if direction > 0 else '▼'}")
                letters = oracle.turned(language, go.board.route[-1], place, direction)
                go.board.stand_on([go.puzzle.start, letters], played=False)
                go.saw(seen)


async def hint(run):
    go = Go(run)
    if go.under_way and go.board.route == [go.puzzle.start]:
        go.step("hint")
        seen = await go.press(await go.open(), "Hint (−{cost})")
        go.board.hint_at_the_start()
        go.saw(seen)


async def lock_score(run):
    go = Go(run)
    if go.allowed and not go.board.locked:
        labels = ("Give up", "Yes, give up") if go.under_way else ("Review", "Show review")
        go.step(labels[0])
        seen = await go.open()
        if go.board.can_sweep and go.board.sweeping:
            seen = await go.press(seen, "Back")
        seen = await go.press(seen, labels[0])
        asks = bool(seen.indexes("board"))
        if go.board.at_par or not go.puzzle.strict:
            costs = not go.board.at_par or go.board.can_sweep
            comparisons.same("whether it asks first", asks, costs, seen)
        if asks:
            await go.press(seen, labels[1])
        go.board.lock()
        go.saw(None)
        await go.open()


async def practise(run):
    """It ranks nowhere, but is play in that server."""
    server, player = run.some_server(), run.someone()
    run.step(server, player, "shift")
    await run.scene.person(server, player).slash("practice", game="shift", difficulty="easy")
    server.players.add(player)
    results.count(run.model)


async def change_team(run):
    server, player, team = run.some_server(), run.someone(), run.rng.choice(TEAMS)
    had, backend = (player, team) in server.roles, run.scene.env.backend
    run.step(server, player, f"{'leave' if had else 'join'} {team}")
    ids = (
        run.scene.servers[server.name].guild,
        run.scene.users[player],
        run.scene.teams[server.name][team],
    )
    (backend.remove_member_role if had else backend.add_member_role)(*(each.id for each in ids))
    await run.scene.env.settle()
    server.roles ^= {(player, team)}


async def hide(run):
    server, player = run.some_server(), run.someone()
    hidden = player not in server.hidden
    run.step(server, player, f"hidden:{hidden}")
    await run.scene.person(server, player).slash("privacy hide", hidden=hidden)
    key = server.name, player
    if hidden:
        run.opt_out(key, lambda model: model.series[server.name].hidden.add(player))
    else:
        server.hidden.remove(player)
        run.opt_outs.pop(key, None)


async def name_in_world(run):
    player = run.rng.choice(list(APPS))
    shown, series = player not in run.model.named, run.daily_of(player)
    run.step(series, player, f"shown:{shown}")
    await run.scene.person(series, player).slash("privacy world", shown=shown)
    if shown:
        run.model.named.add(player)
        run.opt_outs.pop(("world", player), None)
    else:
        run.opt_out(("world", player), lambda model: model.named.discard(player))


async def daily_dm(run):
    player = run.rng.choice(list(APPS))
    wanted, series = player not in run.model.reminded, run.daily_of(player)
    run.step(series, player, "on" if wanted else "off")
    await run.scene.person(series, player).slash("remind")
    if wanted:
        run.model.reminded.add(player)
        run.opt_outs.pop(("remind", player), None)
    else:
        run.opt_out(("remind", player), lambda model: model.reminded.discard(player))


async def erase(run):
    player, everywhere = run.someone(), run.rng.random() < 0.35
    by_operator = everywhere and run.rng.random() < 0.5
    # On PostgreSQL the command wakes the bot from outside SimCord, and it sees the real date.
    by_operator = by_operator and isinstance(run.scene.first.database, Path)
    place = run.rng.choice([*run.model.servers, run.daily_of(player)])
    run.step(place, player, "doublets erase" if by_operator else f"everywhere:{everywhere}")
    person = run.scene.person(place, player)
    if by_operator:
        run.scene.command_line("erase", str(person.id))
    else:
        warning = await person.slash("privacy delete", everywhere=everywhere)
        await run.scene.press(person, warning, "Yes, delete")

    def forget(model):
        here = [model.series[place.name]] if place.is_server else model.shared
        for series in (*model.servers, *model.shared) if everywhere else here:
            results.erase(model, series, player)

    run.opt_out(forget, forget)


WEIGHTS = {
    solve_ladder: 16,
    solve_lock: 11,
    sweep_lock: 3,
    type_rung: 7,
    tap_rung: 4,
    go_back: 8,
    turn_dials: 4,
    open_board: 6,
    bad_word: 1,
    hint: 5,
    lock_score: 4,
    practise: 1,
    change_team: 2,
    hide: 2,
    name_in_world: 3,
    daily_dm: 2,
    erase: 3,
}
