"""Nothing in any server or DM spoils the open shared daily, which here is COLD to WARM."""

from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from tests.cogs.play.test_spoilers import give_up
from tests.cogs.results.test_names import WITHHELD, rename
from tests.support.server import HOUR


def tells(seen):
    return (
        any(word in seen for word in ("CORD", "WORD", "WARD", "WORM")) or seen.message.attachments
    )


async def test_a_second_server_gives_no_help_until_the_score_is_locked(home):
    own = await home.another()
    alice, dodo = home.member("Alice"), own.member("Dodo")
    abroad, preview = own.admit(alice), {"date": "tomorrow", "start": "cold", "end": "warm"}
    assert "Today's ladder has 4-letter" in await alice.slash("solve", start="pink", end="wink")

    # Looking at the post stores nothing, so even a stranger is refused what crosses the answer.
    for stranger in (abroad, dodo):
        assert "crosses it" in await stranger.slash("solve", start="bold", end="warm")
        assert "the fewest" in await stranger.slash("solve", start="pink", end="wink")
    hidden = await own.moderator.slash("queue ladder", **preview)
    assert "left out the route" in hidden and not tells(hidden) and "Queue" in hidden.labels
    other = {"date": "tomorrow", "start": "head", "end": "tail"}
    assert "HEAD → HE" in await own.moderator.slash("queue ladder", **other)
    assert "today's shared ladder" in await dodo.slash("challenge", start="warm", end="cold")
    await dodo.slash("challenge", start="bold", end="warm")
    board = await abroad.click(own.latest("Challenge"), "Play")
    assert "crosses it" in await abroad.click(board, "Hint (−15)")
    assert not tells(await give_up(abroad, board))

    # For those who play, a refusal says nothing of the answer.
    for player in (alice.in_dm(), own.moderator.in_dm()):
        await player.slash("ladder", chain="bold")
    assert "shared ladder has 4-letter" in await abroad.slash("solve", start="pink", end="wink")
    assert "left out the route" in await own.moderator.slash("queue ladder", **other)
    await give_up(alice, await alice.slash("ladder"))
    assert "the fewest" in await abroad.slash("solve", start="cold", end="warm")


async def test_replacing_voiding_or_pausing_reveals_nothing_while_the_original_is_open(home):
    moderator, alice, hatter = home.moderator, home.member("Alice"), home.member("Hatter")
    await alice.solve("ladder")
    await hatter.solve("ladder", over_par=3)
    await moderator.slash("puzzles void", member=hatter.actor, game="ladder")
    assert "Solution" not in await hatter.slash("ladder")
    await moderator.slash("puzzles replace", game="ladder")
    await moderator.slash("puzzles pause")
    await give_up(moderator, await moderator.slash("ladder"))
    assert "crosses it" in await moderator.slash("solve", start="cold", end="warm")
    assert not tells(await hatter.slash("solve", start="cold", end="warm"))
    assert not tells(await moderator.slash("puzzles audit", member=alice.actor))
    assert not tells(await hatter.slash("archive", game="ladder", number=1))
    await home.wait(19 * HOUR)
    assert not any(map(tells, home.public())) and not home.public("Recap")


async def test_leaving_for_an_earlier_hour_brings_no_early_answer(home):
    alice = home.member("Alice")
    await alice.solve("ladder")
    await home.configure(source="own", time="01:00")
    await home.wait(19 * HOUR)
    assert not any(map(tells, home.public("Recap")))
    assert not tells(await home.moderator.slash("puzzles audit", member=alice.actor))
    assert "Type" not in (await alice.slash("archive", game="ladder", number=1)).labels
    await home.wait(2 * HOUR)
    assert home.public("Recap")


async def test_a_servers_own_puzzle_that_is_the_same_keeps_its_answer(home, monkeypatch):
    own = await home.another()
    with monkeypatch.context() as patched:
        patched.setattr(GAMES["ladder"], "generate", lambda *_: Puzzle("ladder", "cold", "warm", 4))
        await own.set_up(time="01:00")
    moderator, alice, dodo = own.moderator, own.member("Alice"), own.member("Dodo")
    assert "100 points" in await alice.solve("ladder")
    assert "also today's shared" in await dodo.slash("hint", game="ladder")
    final = await give_up(dodo, await dodo.slash("ladder"))
    assert "also today's shared" in final and not tells(final)

    await own.wait(14 * HOUR)
    assert "COLD" in own.latest("Recap") and not tells(own.latest("Recap"))
    audit = await moderator.slash("puzzles audit", member=alice.actor)
    assert "#1" in audit and not tells(audit)
    sheet = await (await moderator.slash("puzzles export")).attachment()
    assert b"cold,warm" in sheet and b"cord" not in sheet
    assert "today's shared puzzle" in await dodo.slash("archive", game="ladder", number=1)

    await own.wait(7 * HOUR)
    assert tells(await moderator.slash("puzzles audit", member=alice.actor))
    assert "Type" in (await dodo.slash("archive", game="ladder", number=1)).labels


async def test_an_archive_copy_of_a_shared_daily_has_a_board_of_its_own(home):
    alice = home.member("Alice")
    await alice.solve("ladder", over_par=1)
    await home.wait(20 * HOUR + 60)
    before = home.query("SELECT * FROM results WHERE series_id < 0")
    board = await alice.slash("archive", game="ladder", number=1)
    assert "par" in (await alice.type(board, "cord card ward warm")).text.lower()
    assert home.query("SELECT * FROM results WHERE series_id < 0") == before


async def test_a_name_that_could_answer_waits_wherever_it_could_come_from_the_puzzle(home):
    own = await home.another()
    alice, dodo = home.member("Alice"), own.member("Dodo")
    abroad = own.admit(alice)
    await alice.solve("shift")
    await home.moderator.slash("puzzles replace", game="shift")
    await rename(home, alice, "DOH")
    assert WITHHELD in await alice.slash("stats")
    for member in (abroad, dodo):
        await rename(own, member, "DOH")
        await member.slash("challenge", start="cat" if member is dodo else "pig", end="hen")
    by_alice, by_dodo = own.public("Challenge")
    assert WITHHELD in by_alice and "DOH" in by_dodo
