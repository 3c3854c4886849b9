"""Weeks of play, with every figure worked out here from the rules."""

import re
from collections import Counter
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from tests.support.server import DAY

NAMES = "Ann Bob Cy Dee Eve Flo Gus Hal Ivy Jo Kit Lou"
QUIET_DAY = 9


class Entry(NamedTuple):
    day: int
    date: date
    name: str
    game: str
    over_par: int | None
    points: int
    first_at_par: bool


def table(entries):
    points = Counter()
    for entry in entries:
        points[entry.name] += entry.points
    return {n: (1 + sum(p > own for p in points.values()), own) for n, own in points.items()}


def runs(days, through):
    marks = "".join("x" if day in days else " " for day in range(1, through + 1))
    return len(marks) - len(marks.rstrip("x")), max(map(len, marks.split()), default=0)


async def shown_table(member, **options):
    page, rows = await member.slash("leaderboard", **options), {}
    while True:
        found = re.findall(r"^ ?(\d+) (\w+) · ([\d,]+)", page.text, re.M)
        rows |= {name: (int(rank), int(points.replace(",", ""))) for rank, name, points in found}
        if "Next" not in page.labels:
            return rows
        page = await member.click(page, "Next")


async def play(server, member, game, rng):
    """Moves over par, points, and whether the first finish was at par."""
    style, par = rng.random(), server.today(game)["par"]
    if style < 0.05:
        await member.click(await member.slash("review", game=game), "Lock and review")
        return None, 0, False
    hints = int(style < 0.15)
    if hints:
        await member.slash("hint", game=game)
    tries = rng.choice([[0], [0], [4], [4, 0], [0, 4]])
    for over_par in tries:
        await member.solve(game, over_par)
    return min(tries), max(10, 100 * par // (par + min(tries)) - 15 * hints), tries[0] == 0


def check_recap(recap, entries, day):
    today = [entry for entry in entries if entry.day == day]
    assert recap.title.startswith(f"Recap of #{day} ")
    assert re.search(rf"^{len({entry.name for entry in today})} player", recap.text, re.M)
    streak, _ = runs({entry.day for entry in entries if entry.points}, day)
    assert f"Server streak: {streak} day" in recap
    for game, section in zip(("ladder", "shift"), recap.text.split("###")[1:], strict=True):
        played = [entry for entry in today if entry.game == game]
        labels = {0: "Par", 4: "+3 or more", None: "Gave up"}
        bars = re.findall(r"^(.+?) +█+ (\d+)", section, re.M)
        assert {label: int(n) for label, n in bars} == Counter(labels[e.over_par] for e in played)
        if top := max((entry.points for entry in played), default=0):
            crowned = sorted(entry.name for entry in played if entry.points == top)
            line = re.search(rf"👑 (.*) · {top} points", section)[1]
            more = [str(len(crowned) - 6), "more"] * (len(crowned) > 6)
            assert re.findall(r"\w+", line.replace(" and ", " ")) == crowned[:6] + more


async def test_thirty_five_days_across_a_months_end(new_server):
    server, rng, entries = new_server, Random(35), []
    members = {name: server.member(name) for name in NAMES.split()}
    role = await server.plain_role("Champion")
    await server.set_up(timezone="Pacific/Auckland", time="00:30")
    await server.configure(champion_role=role)
    for day in range(1, 36):
        today = date(2026, 1, 5) + timedelta(day)
        assert server.today("ladder")["date"] == today.isoformat()
        for keenness, (name, member) in enumerate(members.items()):
            for game in ("ladder", "shift"):
                if day != QUIET_DAY and rng.random() < 0.8 - keenness * 0.06:
                    outcome = await play(server, member, game, rng)
                    entries.append(Entry(day, today, name, game, *outcome))
        monday = today - timedelta(today.weekday())
        firsts = {"today": today, "week": monday, "month": today.replace(day=1), "all": date.min}
        for period, first in firsts.items():
            game = rng.choice(["both", "ladder", "shift"])
            expected = table(e for e in entries if e.date >= first and game in ("both", e.game))
            viewer = rng.choice(list(members.values()))
            assert await shown_table(viewer, game=game, period=period) == expected
        await server.next_day()
        if day == QUIET_DAY:
            assert not server.public(f"Recap of #{day} ")
        else:
            check_recap(server.latest("Recap"), entries, day)
        if day % 12 == 0:
            await server.restart()

    assert (len(server.dailies()), len(server.public("Recap"))) == (36, 34)
    january = table(entry for entry in entries if entry.date.month == 1)
    [(champion, points)] = [(name, p) for name, (rank, p) in january.items() if rank == 1]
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
        streak, best = runs({entry.day for entry in own if entry.points}, 35)
        rank, points = table(entries)[name]
        stats = await member.slash("stats")
        assert f"Played {len(own)} · Solved {len(solved)}" in stats
        assert f"Par rate {solved.count(0) / len(solved):.0%}" in stats
        assert f"Average over par {sum(solved) / len(solved):.1f}" in stats
        assert re.search(rf"Streak {streak} days? · Best {best}\n", stats.text)
        assert f"All time rank {rank} of 12 · {points:,} points" in stats
        assert (await stats.attachment()).startswith(b"\x89PNG")


async def test_a_tie_goes_to_first_tries_and_the_role_follows_the_title(server, alice):
    hatter, dodo = server.member("Hatter"), server.member("Dodo")
    role = await server.plain_role("Champion")
    await server.configure(champion_role=role)
    await alice.slash("shift", word="dog")
    await alice.solve("shift")
    await dodo.solve("shift")
    # Passing DOG on the way to DOH is only looking around.
    lock = await hatter.slash("shift")
    for label in ("▼ G", "▼ O", "▲ H"):
        lock = await hatter.click(lock, label)
    await server.restart(down_for=30 * DAY)
    finale = server.latest("January 2026 season")
    assert "Dodo and Hatter · 100 points" in finale and "The tie went" in finale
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
    await alice.click(await alice.slash("review", game="ladder"), "Lock and review")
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
