import re

from bot.features.practice import practice
from tests.cogs.play.test_spoilers import give_up
from tests.support.server import ladder_route


def ends_of(board):
    return re.search(r"([A-Z]+) → ([A-Z]+) · Par (\d+)", board.text).groups()


async def test_practice_never_repeats_and_counts_for_nothing(server, alice):
    board, seen = await alice.slash("practice", game="ladder", difficulty="easy", length=3), set()
    for _ in range(5):
        start, end, par = ends_of(board)
        assert len(start) == 3 and par in "34" and frozenset((start, end)) not in seen
        seen.add(frozenset((start, end)))
        solved = await alice.type(board, " ".join(ladder_route(start.lower(), end.lower())))
        assert "100 points · ⭐ Ace · unranked" in solved and "Share" not in solved.labels
        board = await alice.click(solved, "Another")
    assert not server.export()["results"]
    assert "No daily puzzles played" in await alice.slash("stats")
    assert "3 to 6 letters" in await alice.slash("practice", game="shift", length=7)


async def test_other_puzzles_keep_off_the_dailys_words_even_in_a_tiny_dictionary(server, alice):
    async def use(name, words):
        file = ("list.txt", b"cold cord card ward warm word worm " + words)
        preview = await server.moderator.slash("dictionary upload", file=file, name=name)
        await server.moderator.click(preview, "Use")

    await use("Only the daily", b"")
    assert "no ladder puzzle to spare" in await alice.slash("practice", game="ladder")
    await use("Tiny", b"pink pint mint mist must")
    shown = [await alice.slash("practice", game="ladder", difficulty="normal") for _ in range(4)]
    for _ in range(4):
        shown.append(await alice.slash("practice", game="ladder"))
        await give_up(alice, shown[-1])
    await alice.slash("coop")
    await alice.slash("race", game="ladder")
    shown += [server.latest("Co-op"), await alice.click(server.latest("race"), "Start now")]
    ends = {word for each in shown for word in ends_of(each) if word.isalpha()}
    assert ends and ends <= {"PINK", "PINT", "MINT", "MIST", "MUST"}


async def test_the_archive_has_closed_days_only_and_is_unranked(server, alice):
    assert "today's puzzle" in await alice.slash("archive", game="ladder", number=1)
    assert "latest day is #1" in await alice.slash("archive", game="ladder", number=2)
    await server.next_day()
    await alice.type(await alice.slash("archive", game="ladder", number=1), "cord")
    board = await alice.slash("archive", game="ladder", number=1)
    assert "Ladder #1 (archive)" in board and "CORD" in board
    assert "100 points" in await alice.type(board, "card ward")
    assert "Nobody" in await alice.slash("leaderboard", period="all")


async def test_only_a_players_latest_unranked_puzzles_are_kept(server, alice, monkeypatch):
    monkeypatch.setattr(practice, "KEPT_PER_PLAYER", 2)
    boards = [await alice.slash("practice", game="shift", length=4) for _ in range(3)]
    assert "is gone" in await alice.click(boards[0], "More…")
    assert "Give up and see" in await alice.click(boards[1], "Give up")


async def test_the_archive_offers_the_closed_days_that_were_missed(server, alice):
    assert "no past puzzle" in await alice.slash("archive")
    await alice.solve("shift")
    await server.next_day()
    await server.next_day()
    offered = await alice.slash("archive")
    assert offered.private and offered.labels == ["Ladder #2", "Shift #2", "Ladder #1"]
    assert (await alice.slash("archive", game="shift")).labels == ["Shift #2"]
    assert (await alice.slash("archive", number=1)).labels == ["Ladder #1", "Shift #1"]
    assert "100 points" in await alice.type(
        await alice.click(offered, "Ladder #1"), "cord card ward"
    )
    assert (await alice.slash("archive", game="ladder")).labels == ["Ladder #2"]
    await server.moderator.slash("dictionary block", words="cold")
    assert (await server.member("Bob").slash("archive", game="ladder")).labels == ["Ladder #2"]
