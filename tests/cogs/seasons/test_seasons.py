"""Weeks of play, with every figure worked out here from the rules."""

import re
from collections import Counter
from datetime import date, timedelta
from functools import cache
from random import Random
from typing import NamedTuple

import pytest

from tests.support.server import DAY, ladder_route, lock_word
from tests.support.streaks import by_the_manual

NAMES = "Ann Bob Cy Dee Eve Flo Gus Hal Ivy Jo Kit Lou"
QUIET_DAY = 9


class Entry(NamedTuple):
    day: int
    date: date
    name: str
    game: str
    over_par: int | None
    points: int
    slips: int
    ace: bool


def table(entries, tiebreak="ace"):
    """Each player's rank, points, and aces or slips."""
    points, counts = Counter(), Counter()
    for entry in entries:
        points[entry.name] += entry.points
        counts[entry.name] += getattr(entry, tiebreak)
    merits = {n: (points[n], counts[n] if tiebreak == "ace" else -counts[n]) for n in points}
    return {
        name: (1 + sum(other > own for other in merits.values()), points[name], counts[name])
        for name, own in merits.items()
    }


def last_run(days, through):
    marks = "".join("x" if day in days else " " for day in range(1, through + 1))
    return len(marks) - len(marks.rstrip("x"))


async def shown_table(member, tiebreak, **options):
    page, rows = await member.slash("leaderboard", **options), {}
    row = rf"^ ?(\d+) (\w+) · ([\d,]+)(?: [🥇🥈🥉])?(?: · (\d+) {tiebreak})?s?$"
    while True:
        for rank, name, points, count in re.findall(row, page.text, re.M):
            rows[name] = int(rank), int(points.replace(",", "")), int(count or 0)
        if "Next" not in page.labels:
            return rows
        page = await member.click(page, "Next")


@cache
def answer(start, end, over_par):
    return " ".join(ladder_route(start, end, over_par)) if end else lock_word(start, over_par)


async def play(member, puzzle, rng):
    """Moves over par, points, slips, and whether it was an ace."""
    style, game, par = rng.random(), puzzle["game"], puzzle["par"]
    if style < 0.05:
        await member.review(game)
        return None, 0, 0, False
    hints = int(style < 0.15)
    if hints:
        await member.slash("hint", game=game)
    tries = rng.choice([[0], [0], [4], [4, 0], [0, 4]])
    answers = [answer(puzzle["start"], puzzle["end"], over_par) for over_par in tries]
    for text in answers:
        await member.slash(game, **{"chain" if game == "ladder" else "word": text})
    # Both tries at a lock end on the same word, so only a ladder drops any.
    dropped = set(answers[0].split()) - set(answers[tries.index(min(tries))].split())
    slips = len(dropped) if game == "ladder" else 0
    points = max(10, 100 * par // (par + min(tries)) - 15 * hints)
    return min(tries), points, slips, not (min(tries) or hints or slips)


def check_recap(recap, entries, day):
    today = [entry for entry in entries if entry.day == day]
    assert recap.title.startswith(f"Recap of #{day} ")
    assert re.search(rf"^{len({entry.name for entry in today})} player", recap.text, re.M)
    streak = last_run({entry.day for entry in entries if entry.points}, day)
    assert f"Server streak: {streak} day" in recap
    _, *sections = re.split("^[🪜🔐] ", recap.text, flags=re.M)
    for game, section in zip(("ladder", "shift"), sections, strict=True):
        played = [entry for entry in today if entry.game == game]
        labels = {0: "Par", 4: "+3 or more", None: "Gave up"}
        named = [
            (name, label, mark == "👑")
            for mark, label, names in re.findall(r"^(👑|🎯|🔷|🏳️) (.+?) · ([^·\n]+)", section, re.M)
            for name in re.findall(r"\w+", names.replace(" and ", " "))
        ]
        top = max((entry.points for entry in played), default=0)
        crowned = {n for n, (rank, *_) in table(played, "slips").items() if top and rank == 1}
        assert Counter(named) == Counter(
            (e.name, "Ace" if e.ace else labels[e.over_par], e.name in crowned) for e in played
        )
        if top and not any(entry.ace for entry in played):
            assert f" · {top} points" in section


@pytest.fixture
def daily_timers(monkeypatch, idle_timers):
    """Even hourly ticks, beats and sweeps would take longer than all the play."""
    monkeypatch.setattr("cogs.posting.scheduler.LONGEST_SLEEP", DAY)
    monkeypatch.setattr("cogs.upkeep.heartbeat.BEAT_SECONDS", DAY)
    monkeypatch.setattr("bot.core.posting.uptime.LONGEST_SILENCE", 2 * DAY)
    monkeypatch.setattr("cogs.upkeep.housekeeping.SECONDS_BETWEEN_ROUNDS", DAY)


@pytest.mark.long
async def test_thirty_five_days_across_a_months_end(daily_timers, new_server):
    server, rng, entries = new_server, Random(35), []
    members = {name: server.member(name) for name in NAMES.split()}
    role = await server.plain_role("Champion")
    await server.set_up(timezone="Pacific/Auckland", time="00:30")
    await server.configure(champion_role=role)
    for day in range(1, 36):
        today = date(2026, 1, 5) + timedelta(day)
        puzzles = {puzzle["game"]: puzzle for puzzle in server.export()["puzzles"]}
        assert puzzles["ladder"]["date"] == today.isoformat()
        for keenness, (name, member) in enumerate(members.items()):
            for game in ("ladder", "shift"):
                if day != QUIET_DAY and rng.random() < 0.8 - keenness * 0.06:
                    outcome = await play(member, puzzles[game], rng)
                    entries.append(Entry(day, today, name, game, *outcome))
        monday = today - timedelta(today.weekday())
        firsts = {"today": today, "week": monday, "month": today.replace(day=1), "all": date.min}
        for period, first in firsts.items():
            game = rng.choice(["both", "ladder", "shift"])
            counted = [e for e in entries if e.date >= first and game in ("both", e.game)]
            viewer = rng.choice(list(members.values()))
            tiebreak = "slips" if period == "today" else "ace"
            shown = await shown_table(viewer, tiebreak.rstrip("s"), game=game, period=period)
            assert shown == table(counted, tiebreak)
        await server.next_day()
        if day == QUIET_DAY:
            assert not server.public(f"Recap of #{day} ")
        else:
            check_recap(server.latest("Recap"), entries, day)
        if day % 12 == 0:
            await server.restart()

    assert (len(server.dailies()), len(server.public("Recap"))) == (36, 34)
    january = table(entry for entry in entries if entry.date.month == 1)
    [(champion, points)] = [(name, p) for name, (rank, p, _) in january.items() if rank == 1]
    titles = [seen.title for seen in server.public()]
    at = titles.index("🏆 The January 2026 season is over")
    assert titles[at - 1].startswith("Recap of #26") and titles[at + 1].endswith(
        "Sunday 1 February"
    )
    [finale] = server.public("season is over")
    assert f"Champion\n{champion} · {points:,} points" in finale
    assert f"January 2026: {champion}" in await members["Lou"].slash("champions")
    assert server.holders(role) == {members[champion].id}

    for name, member in members.items():
        own = [entry for entry in entries if entry.name == name]
        solved = [entry.over_par for entry in own if entry.points]
        played = {entry.day for entry in own if entry.points}
        streak, best, _ = by_the_manual("".join("-x"[day in played] for day in range(1, 36)))
        rank, points, aces = table(entries)[name]
        stats = await member.slash("stats")
        assert f"Played {len(own)} · Solved {len(solved)} · Aces {aces}\n" in stats
        assert f"Par rate {solved.count(0) / len(solved):.0%}" in stats
        assert f"Average over par {sum(solved) / len(solved):.1f}" in stats
        assert re.search(rf"Streak {streak} days? · Best {best}\n", stats.text)
        assert f"All time rank {rank} of 12 · {points:,} points" in stats
        assert (await stats.attachment()).startswith(b"\x89PNG")


async def test_a_tie_goes_to_aces_and_the_role_follows_the_title(server, alice):
    hatter, dodo = server.member("Hatter"), server.member("Dodo")
    role = await server.plain_role("Champion")
    await server.configure(champion_role=role)
    await alice.slash("shift", word="dog")
    await alice.solve("shift")
    await dodo.solve("shift")
    # Passing DOG on the way to DOH is only looking around.
    lock = await hatter.slash("shift")
    for label in ("3 ▼", "2 ▼", "3 ▲"):
        lock = await hatter.click(lock, label)
    await server.restart(down_for=30 * DAY)
    finale = server.latest("January 2026 season")
    assert "Dodo and Hatter · 100 points" in finale and "had the most aces" in finale
    assert " 1 Hatter · 100 🥇 · 1 ace\n 3 Alice · 100 🥉\n" in finale
    assert server.holders(role) == {hatter.id, dodo.id}

    await hatter.slash("privacy hide")
    assert server.holders(role) == {dodo.id} and "Hatter" not in await alice.slash("champions")
    for cheat in (dodo, hatter):
        await server.moderator.slash("puzzles void", member=cheat.actor, game="shift", number=1)
    assert server.holders(role) == {alice.id}
    await dodo.solve("ladder")
    await server.restart(down_for=30 * DAY)
    assert server.holders(role) == {dodo.id}
    assert "February 2026: Dodo · 100 points\nJanuary 2026: Alice" in await alice.slash("champions")
    await server.configure(clear="champion_role")
    assert not server.holders(role)


async def test_a_season_in_which_nobody_scored_has_no_champion(server, alice):
    await alice.review("ladder")
    await server.restart(down_for=30 * DAY)
    assert not server.public("season is over")
    assert "No past season has a champion" in await alice.slash("champions")


async def test_the_title_and_role_pass_over_those_who_have_left(server, alice):
    role = await server.plain_role("Champion")
    await server.configure(champion_role=role)
    first, second, cheat = map(server.member, ("First", "Second", "Cheat"))
    for over_par, member in enumerate((first, second, cheat, alice)):
        await member.solve("ladder", over_par)
    for leaver in (first, second):
        server.guild.remove_member(leaver.actor)
    await server.restart(down_for=30 * DAY)
    finale = server.latest("season is over")
    assert "Champion\nCheat" in finale and "still in the server" in finale and " 1 First" in finale
    assert server.holders(role) == {cheat.id}
    await server.moderator.slash("puzzles void", member=cheat.actor, game="ladder", number=1)
    assert server.holders(role) == {alice.id}
    assert "January 2026: Alice" in await alice.slash("champions")


async def test_a_champion_who_hides_keeps_the_title_through_a_recount(server, alice):
    cheat = server.member("Cheat")
    await alice.solve("ladder")
    await server.member("Hatter").solve("ladder", over_par=1)
    await cheat.solve("ladder", over_par=2)
    await server.restart(down_for=30 * DAY)
    await alice.slash("privacy hide")
    await server.moderator.slash("puzzles void", member=cheat.actor, game="ladder", number=1)
    await alice.slash("privacy hide", hidden=False)
    assert "January 2026: Alice" in await alice.slash("champions")
