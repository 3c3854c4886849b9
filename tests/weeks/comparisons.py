"""Reading what the bot shows, and comparing it with the model."""

import csv
import json
import re

from .model import languages, results, streaks, tables, tournaments
from .model.boards import GAMES
from .model.tables import PERIODS, Row
from .scene import APPS, MODERATORS, either_language

HIDDEN = "A hidden player"
_ROW = re.compile(r"^ ?(\d+) (.+?) · ([\d,.]+)(?: [🥇🥈🥉])?(?: · (\d+) \w+)?$", re.MULTILINE)
_POINTS = re.compile(r"([1-9]\d+) (?:points|Punkte)\b")
_RUNG = re.compile(r"^ ?\d+ ([A-ZÄÖÜß]+)$", re.MULTILINE)
_IN_HAND = re.compile(r"^([A-ZÄÖÜß]+) · \d+ (?:move|Zug|Züge)", re.MULTILINE)


def same(what, shown, expected, seen=""):
    assert shown == expected, f"{what}\n  the bot:   {shown}\n  the model: {expected}\n{seen}"


def _lines(seen, *beginnings):
    """The whole numbers on each line that begins in one of these ways."""
    lines = [line for line in seen.text.splitlines() if line.startswith(beginnings)]
    return [tuple(map(int, re.findall(r"\d+", re.sub("[,.]", "", line)))) for line in lines]


def _rows(text):
    rows = [
        (int(rank), name, int(re.sub("[,.]", "", points)), int(tiebreak or 0))
        for rank, name, points, tiebreak in _ROW.findall(text)
    ]
    return [
        Row(rank, HIDDEN if name in either_language(HIDDEN) else name, *rest)
        for rank, name, *rest in rows
    ]


def board(seen, series, game, player):
    entry, what = series.day.entries[game], f"{player}'s {game} board in {series.name}"
    puzzle, expected = entry.puzzle, entry.puzzle.board(player)
    ends = " → ".join(filter(None, (puzzle.start, puzzle.goal)))
    assert f"{ends} · par {puzzle.par}" in seen.text.lower(), f"{what} isn't {puzzle}\n{seen}"
    if not results.can_play(entry, player) or (expected.locked and not expected.best):
        spoilt = _lines(seen, "Solution", "Lösung")
        assert "🏁" in seen and not spoilt, f"{what} was removed, so should show nothing\n{seen}"
    if not results.can_play(entry, player):
        return
    same(f"{what} is final", "🏁" in seen, expected.locked, seen)
    counts = [(len(expected.sweep & expected.opened_by), len(expected.sweep))]
    shown = [each[:2] for each in _lines(seen, "🧹")]
    same(f"the sweep on {what}", shown, counts if expected.sweep else [], seen)
    if expected.can_sweep and expected.sweeping:
        return
    best = expected.best or (None if player in entry.voided else entry.results.get(player))
    shown = [int(each) for each in _POINTS.findall(seen.text)][-1:]
    if expected.locked or not expected.hints or expected.finished:
        same(f"the points on {what}", shown, [best.points] if best and best.moves else [], seen)
    if not expected.locked:
        same(f"{what} is solved", "🎉" in seen, expected.finished, seen)
        if puzzle.goal:
            same(what, [each.lower() for each in _RUNG.findall(seen.text)], expected.route, seen)
        else:
            same(what, _IN_HAND.search(seen.text)[1].lower(), expected.route[-1], seen)
    if expected.at_par:
        same(f"{what} is an ace", "⭐" in seen, best.ace, seen)


async def boards(run, series, player):
    """Those with progress there. Opening a board is itself an act, so the model does too."""
    for game, entry in series.day.entries.items():
        begun = entry.puzzle.board(player).has_progress or player in entry.voided
        if run.model.is_open(series) and begun and player in entry.visitors | entry.voided:
            seen = await run.scene.person(series, player).slash(game)
            results.visit(run.model, series, game, player, playing=False)
            board(seen, series, game, player)
            run.compared["boards"] += 1


async def table(run, series, player, period, game):
    if period == "tournament":
        tournament = tournaments.shown(series)
        teams, rows = tables.tournament_tables(series, tournament, game) if tournament else ([], [])
    else:
        teams, rows = [], tables.table(series, period, game)
    seen = await run.scene.person(series, player).slash("leaderboard", period=period, game=game)
    public = [
        row._replace(name=HIDDEN) if row.name not in APPS.keys() - series.hidden else row
        for row in rows
    ]
    expected = [*teams, *public, *(row for row in rows if row.name == player)]
    what = f"the {period} table of {game} in {series.name}, for {player}"
    same(what, sorted(_rows(seen.text)), sorted(expected), seen)
    run.compared["tournament tables" if period == "tournament" else "tables"] += 1


async def world_table(run, place, player, period, game):
    series = languages.world_table_in(run.model, place) if place.is_server else place
    rows = tables.table(series, period, game)
    person = run.scene.person(place, player)
    seen = await person.slash("leaderboard", scope="world", period=period, game=game)
    what = f"the {period} world table of {game} in {place.name}, for {player}"
    named = [row for row in rows if row.name in run.model.named]
    same(what, sorted(_rows(seen.text)), sorted(named), seen)
    own = [(row.rank, len(rows)) for row in rows if row.name == player]
    same(
        f"their place in {what}",
        [each[:2] for each in _lines(seen, "You rank", "Du bist auf")],
        own,
        seen,
    )
    run.compared["world tables"] += 1


async def stats(run, series, player):
    seen = await run.scene.person(series, player).slash("stats")
    places = _lines(
        seen,
        "This ",
        "All time",
        *(either_language(each)[1] for each in ("This season", "This month", "All time")),
    )
    shown = {
        "record": [*_lines(seen, "Played", "Gespielt"), (0, 0, 0)][0],
        "streak": (
            *[*_lines(seen, "Streak", "Serie"), (0, 0)][0],
            [*_lines(seen, "Freezes", "Joker"), (0,)][0][0],
        ),
        "places": [each[:3] for each in places],
    }
    same(f"{player}'s stats in {series.name}", shown, tables.stats(run.model, series, player), seen)
    run.compared["stats"] += 1
    run.compared["streaks saved by a freeze"] += streaks.was_saved(run.model, series, player)


def freeze_notice(run, seen, series, player):
    """On a board with no progress."""
    if not streaks.played(series.day, player):
        saved = streaks.was_saved(run.model, series, player)
        same(f"{player} is told of a freeze in {series.name}", "🧊" in seen, saved, seen)


def _figures(result):
    return result.moves, result.hints, result.points, result.slips


def _read_figures(record):
    return tuple(record[key] for key in ("moves", "hints", "points", "slips"))


def _same_sets(what, shown, expected):
    same(f"{what}: rows", set(shown) - set(expected), set(expected) - set(shown))
    same(f"{what}: how many rows", len(shown), len(expected))


def operators_export(run):
    documents = run.scene.export()
    for series in run.model.series.values():
        document, what = documents[series.name], f"doublets export of {series.name}"
        keys = ("number", "date", "game", "start", "end", "par")
        shown = [tuple(each[key] for key in keys) for each in document["puzzles"]]
        expected = [
            (
                day.number,
                str(day.date),
                game,
                entry.puzzle.start,
                entry.puzzle.goal,
                entry.puzzle.par,
            )
            for day, game, entry in series.entries()
        ]
        _same_sets(what, shown, expected)
        shown = [
            (each["number"], each["game"], run.scene.names[each["user_id"]], *_read_figures(each))
            for each in document["results"]
        ]
        expected = [
            (day.number, game, player, *_figures(result))
            for day, game, player, result, ranks in tables.standing(series)
            if ranks
        ]
        _same_sets(what, shown, expected)
    run.compared["doublets export"] += 1


async def moderators_export(run, server):
    seen = await run.scene.person(server, MODERATORS[0]).slash("puzzles export")
    sheet = (await seen.attachment()).decode("utf-8-sig") if seen.message.attachments else ""
    keys = ("number", "game", "name", "moves", "hints", "points", "slips", "ace", "ranked")
    shown = [[row[key] for key in keys] for row in csv.DictReader(sheet.splitlines())]
    rows = [
        (
            day.number,
            game,
            None if player in server.hidden else player,
            *_figures(result),
            int(result.ace),
            int(ranks),
        )
        for day, game, player, result, ranks in tables.standing(server)
        if day.closes <= run.model.now
    ]
    expected = [["" if cell is None else str(cell) for cell in row] for row in rows]
    same(f"/puzzles export in {server.name}", sorted(shown), sorted(expected))
    run.compared["/puzzles export"] += 1


async def own_export(run, player):
    person = run.scene.person(run.model.servers[0], player)
    document = json.loads(
        await (await person.slash("privacy export", everywhere=True)).attachment()
    )
    places = {str(server.guild.id): place for place, server in run.scene.servers.items()}
    records = {places[each["id"]]: each for each in document["guilds"]}
    records |= {each["language"]: each for each in document["shared"]}
    for series in run.model.series.values():
        held = records.get(series.name, {}).get("results", [])
        shown = [
            (each["number"], each["game"], each["swept"], *_read_figures(each)) for each in held
        ]
        expected = [
            (day.number, game, result.swept, *_figures(result))
            for day, game, who, result, _ in tables.standing(series)
            if who == player
        ]
        _same_sets(f"{player}'s /privacy export of {series.name}", shown, expected)
    run.compared["/privacy export"] += 1


def daily_post(run, server):
    """It has the day's puzzles and its close, and no number is posted twice or left out."""
    day, seen = server.day, run.scene.post(server)
    wanted = [f"<t:{day.closes.timestamp():.0f}:"]
    wanted += [entry.puzzle.start for entry in day.entries.values()]
    lacking = [each for each in wanted if each not in seen.text.lower()]
    same(f"what the post in {server.name} lacks", lacking, [], seen)
    posts = run.scene.servers[server.name].dailies()
    numbers = [int(re.search(r"#(\d+)", each.title)[1]) for each in posts]
    same(f"the numbers posted in {server.name}", numbers, list(range(1, len(numbers) + 1)))
    run.compared["daily posts"] += 1


def daily_dms(run, player):
    """They wait for the servers' posts, so aren't yet due straight after a restart."""
    messages = run.scene.person(run.daily_of(player), player).messages()
    stop = set(either_language("Stop daily DMs"))
    sent = [each.title for each in messages if each.title and stop & set(each.labels)]
    expected = sorted(str(date) for who, date in run.model.daily_dms if who == player)
    same(f"how many daily DMs {player} has had", len(sent), len(expected), f"{sent}\n{expected}")
    run.compared["daily DMs"] += 1


async def _tables(run, series, player):
    for period in (*PERIODS, *["tournament"] * series.is_server):
        game = run.glance.choice(("both", "both", *GAMES))
        await (table if series.is_server else world_table)(run, series, player, period, game)


def _viewers(run, series):
    return [each for each in APPS if series.is_server or run.daily_of(each) is series]


async def after_a_step(run, place, touched, player):
    operators_export(run)
    await own_export(run, player)
    for series in touched:
        if viewers := _viewers(run, series):
            viewer = player if player in viewers else viewers[0]
            await _tables(run, series, viewer)
            await stats(run, series, viewer)
        if series.is_server:
            daily_post(run, series)
            await moderators_export(run, series)
    if player in _viewers(run, place):
        await boards(run, place, player)


async def everything(run):
    operators_export(run)
    for series in run.model.series.values():
        viewers = _viewers(run, series)
        for player in viewers:
            await stats(run, series, player)
        if viewers:
            await _tables(run, series, run.glance.choice(viewers))
        if series.is_server:
            daily_post(run, series)
            await moderators_export(run, series)
            await world_table(run, series, run.glance.choice(viewers), "all", "both")
    for player in APPS:
        await own_export(run, player)
        for series in (run.daily_of(player), *run.model.servers):
            await boards(run, series, player)
