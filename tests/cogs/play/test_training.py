import re
from gettext import NullTranslations

import pytest

from bot.features.practice import practice
from bot.i18n import Language
from tests.support.server import ladder_route
from tests.support.words import english


def ends_of(board):
    return re.search(r"([A-Z]+) → ([A-Z]+) · Par (\d+)", board.text).groups()


async def test_hints_name_the_letter_then_the_word_and_repeat_for_free(alice):
    await alice.slash("ladder", chain="cord card")
    assert "Change the 1st letter of CARD" in await alice.slash("hint", game="ladder")
    for _ in range(3):
        assert "After CARD, play WARD" in await alice.slash("hint", game="ladder")
    assert "70 points with 2 hints" in await alice.slash("ladder", chain="ward")
    assert "at par already" in await alice.slash("hint", game="ladder")


async def test_a_double_click_buys_one_hint_and_a_restart_keeps_it(server, alice):
    board = await alice.slash("ladder", chain="cord")
    # A second copy of the board still has the button as it was before the first click.
    for copy in (board, await alice.slash("ladder")):
        hinted = await alice.click(copy, "Hint (−15)")
        assert "letter of CORD" in hinted
    await alice.click(hinted, "Restart")
    await server.restart()
    assert "85 points with 1 hint" in await alice.slash("ladder", chain="cord card ward")


async def test_a_dead_end_says_how_far_to_undo(alice):
    await alice.slash("ladder", chain="cold bold bolt boat boar soar sour dour doux")
    assert "Undo 1 word, back to DOUR" in await alice.slash("hint", game="ladder")


async def test_shift_hints_name_the_dial_then_the_turn(server, alice):
    await server.configure(difficulty="easy")
    await server.next_day()
    assert re.search(r"Turn the \w+ dial\.", (await alice.slash("hint", game="shift")).text)
    hint = await alice.slash("hint", game="shift")
    place, way, far, letter = re.search(
        r"(\d)\w+ dial (up|down) (\d) places?, to (\w)", hint.text
    ).groups()
    for _ in range(int(far)):
        hint = await alice.click(hint, index=int(place) - 1 + 3 * (way == "down"))
    assert re.findall(r"\[(\w)\]", hint.text)[int(place) - 1] == letter
    assert "70 points with 2 hints" in await alice.solve("shift")


async def test_review_warns_locks_and_marks_each_move(server, alice):
    await alice.slash("ladder", chain="cord core care card ward")
    warning = await alice.slash("review", game="ladder")
    assert "locks your score" in warning and "keep your 66 points" in warning
    assert "CARE" in await alice.click(warning, "Keep playing")
    review = await alice.click(await alice.slash("review", game="ladder"), "Lock and review")
    assert review.private
    assert review.text.count("📖") == 3 and "📖 CORD · a line made of twisted fibers" in review
    assert re.findall(r"^[A-Z]{4} ([✓+]\d?)", review.text, re.M) == ["✓", "+1", "✓", "+1", "✓", "✓"]
    assert re.search(r"At move 2, CORE cost 1 extra move. (CARD|WORD|CORM) would", review.text)
    assert re.search(r"^You +Par\nCOLD +COLD", review.text, re.M)
    assert "locked" in await alice.slash("ladder", chain="cold cord card ward")
    assert "locked" in await alice.slash("hint", game="ladder")
    assert "At move 2" in await alice.slash("review", game="ladder")
    assert [result["points"] for result in server.export()["results"]] == [66]


async def test_a_shift_review_lists_the_nearest_and_the_near_misses(server, alice):
    await server.moderator.slash("dictionary block", words="cog")
    await alice.slash("shift", word="dog")
    review = await alice.click(await alice.slash("review", game="shift"), "Lock and review")
    assert "DOG took 2 moves, 1 over par" in review and "Near misses, at 2 moves: DOG" in review
    assert "COG" not in review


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
    shown = [await alice.slash("practice", game="ladder") for _ in range(8)]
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


async def test_solve_waits_at_the_dailys_length_whatever_the_words(alice):
    pairs = [("cold", "warm"), ("cord", "ward"), ("head", "tail"), ("xxxx", "warm")]
    [refusal] = {(await alice.slash("solve", start=a, end=b)).text for a, b in pairs}
    assert "once your score is locked" in refusal
    assert "3 moves, the fewest" in await alice.slash("solve", start="Cat", end="DOG")
    await alice.solve("ladder")
    assert "locked" in await alice.slash("solve", start="head", end="tail")
    await alice.click(await alice.slash("review", game="ladder"), "Lock and review")
    solved = await alice.slash("solve", start="head", end="tail")
    route = re.search(r"HEAD( → [A-Z]+){2,}", solved.text)[0].lower().split(" → ")
    assert solved.private and set(route) <= english().common and route[-1] == "tail"


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [
        ("cat", "horse", "same length"),
        ("cat", "xqx", "XQX isn't in"),
        ("sushi", "house", "No ladder"),
    ],
)
async def test_solve_names_what_is_wrong(alice, start, end, cause):
    assert cause in await alice.slash("solve", start=start, end=end)


async def test_define_says_whether_a_word_counts_and_links_it(server, alice):
    known = await alice.slash("define", word="Cord")
    assert known.private and "✅" in known and "https://en.wiktionary.org/wiki/cord" in known
    assert "twisted fibers" in known
    assert "plural of cord: a line" in await alice.slash("define", word="cords")
    assert "❌" in await alice.slash("define", word="colx")
    await server.moderator.slash("dictionary block", words="cord")
    blocked = await alice.slash("define", word="cord")
    assert "not today's" in blocked and "wiktionary" not in blocked and "📖" not in blocked
    assert "📖" not in await alice.slash("define", word="cords")


async def test_only_a_players_latest_unranked_puzzles_are_kept(server, alice, monkeypatch):
    monkeypatch.setattr(practice, "_REMEMBERED", 2)
    boards = [await alice.slash("practice", game="shift") for _ in range(3)]
    assert "is gone" in await alice.click(boards[0], "Give up")
    assert "Give up and see" in await alice.click(boards[1], "Give up")


class Shouted(NullTranslations):
    def gettext(self, message):
        return message if "{" in message else message.upper()


async def test_a_review_offers_no_second_review_in_another_language(server, alice):
    server.bot.language = Language("en", Shouted())
    board = await alice.solve("ladder")
    assert board.labels == ["SHARE", "REVIEW"]
    review = await alice.click(await alice.click(board, "REVIEW"), "LOCK AND REVIEW")
    assert review.labels == ["SHARE"]
