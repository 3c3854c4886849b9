"""Bans, unvoids, audits and whoever queued the puzzle."""

from tests.support import databases
from tests.support.server import DAY


def rewrite(server, sql, *values):
    with databases.connect(server.database) as db:
        db.execute(sql, values)


async def moderate(server, command, member, **options):
    seen = await server.moderator.slash(f"puzzles {command}", member=member.actor, **options)
    assert seen.private
    await server.wait(1)
    return seen


async def test_a_ban_or_a_void_takes_everything_and_undoing_it_gives_it_back(server, alice):
    hatter, role = server.member("Hatter"), await server.plain_role("Champion")
    await server.configure(champion_role=role)
    before_ban = await alice.solve("ladder")
    await hatter.solve("ladder", 1)
    for command in ("ban", "unban", "audit"):
        assert "for moderators" in await hatter.slash(f"puzzles {command}", member=alice.actor)
    assert "isn't banned" in await moderate(server, "unban", alice)
    await moderate(server, "ban", alice)
    assert "already banned" in await moderate(server, "ban", alice)
    assert "can't share" in await alice.click(before_ban, "Share")
    board = await alice.solve("shift")
    assert "banned you" in board and "unranked" in board and "Share" not in board.labels
    for period in ("today", "week", "month", "all"):
        table = await hatter.slash("leaderboard", period=period)
        assert "1 Hatter" in table and "Alice" not in table
    own = await alice.slash("stats")
    assert own.private and "banned you" in own and "rank 1" not in own
    assert "aren't shown" in await hatter.slash("stats", member=alice.actor)

    await server.restart(down_for=27 * DAY)
    assert not any("Alice" in each for each in server.public())
    assert server.holders(role) == {hatter.id}
    assert "hold 1 season's title" in await moderate(server, "unban", alice)
    assert server.holders(role) == {alice.id}
    assert "Alice, with 200 points" in server.latest("the title has changed")
    assert "lose 1 season's title" in await moderate(server, "ban", alice)
    assert server.holders(role) == {hatter.id} and "Alice" not in await hatter.slash("champions")
    await moderate(server, "unban", alice)

    def record():
        return [
            set(server.query(f"SELECT * FROM {each}"))
            for each in ("results", "totals", "champions")
        ]

    whole = record()
    for command, holder in (("void", hatter), ("unvoid", alice)):
        for game in ("ladder", "shift"):
            await moderate(server, command, alice, game=game, number=1)
        assert server.holders(role) == {holder.id}
    assert record() == whole
    assert "isn't voided" in await moderate(server, "unvoid", alice, game="shift", number=1)
    assert "nothing to restore" in await moderate(server, "unvoid", hatter, game="shift", number=1)


async def test_a_setter_and_an_unvoided_player_of_a_replaced_puzzle_keep_the_streak(server, alice):
    setter = server.moderator
    await setter.click(await setter.slash("queue shift", date="tomorrow", word="star"), "Queue")
    await server.next_day()
    board = await setter.solve("shift")
    assert "unranked" in board and "Share" not in board.labels
    for period in ("today", "all"):
        assert "Nobody" in await alice.slash("leaderboard", period=period)
    stats = await setter.slash("stats")
    assert "Streak 1 day" in stats and "1 puzzle after seeing its answer" in stats

    await alice.solve("ladder")
    await moderate(server, "void", alice, game="ladder")
    await server.moderator.slash("puzzles replace", game="ladder")
    assert "Streak 1 day" not in await alice.slash("stats")
    assert "streak again" in await moderate(server, "unvoid", alice, game="ladder")
    assert "Streak 1 day" in await alice.slash("stats")


async def test_an_audit_states_the_facts_of_closed_days(server, alice, monkeypatch):
    monkeypatch.setattr("bot.features.corrections.audit.PAGE_SIZE", 1)
    hatter, hare, late = map(server.member, ("Hatter", "Hare", "Late"))
    route = server.answer("ladder").upper().split()
    await alice.slash("ladder", chain=route[1])
    for member in (hatter, hare, alice, late):
        await server.wait(30)
        await member.solve("ladder")
    await alice.solve("shift")
    await hare.slash("privacy hide")
    assert "no result on a day that has closed" in await moderate(server, "audit", alice)
    await server.restart(down_for=DAY)
    await moderate(server, "void", hatter, game="ladder", number=1)
    assert "Voided" in await moderate(server, "audit", hatter)
    assert "private" in await moderate(server, "audit", hare)

    page = await moderate(server, "audit", alice)
    assert " → ".join(route) in page and "0 slips · 0 hints" in page
    assert "3 other players" in page and "Hatter" in page and "hidden player" in page
    assert "Hare" not in page and "Late" not in page
    began, ended = (int(each.split(":")[0]) for each in page.raw.split("<t:")[1:])
    assert 90 <= ended - began < 100
    assert "Nobody else had this route" in await server.moderator.click(page, "Earlier")

    rewrite(server, "UPDATE results SET began_at = NULL, finished_at = NULL")
    rewrite(server, "UPDATE puzzles SET start = 'cold', goal = 'warm' WHERE game = 'ladder'")
    page = await moderate(server, "audit", alice)
    assert "times aren't on record" in page and "order isn't known" in page
    assert "withheld" in page and route[1] not in page
