import re
from gettext import NullTranslations

from bot.i18n import Language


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
    for copy in (await alice.more(board), await alice.more(await alice.slash("ladder"))):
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
        hint = await alice.turn(hint, int(place) - 1, 1 if way == "up" else -1)
    assert re.search(r"([A-Z]+) · \d+ move", hint.text)[1][int(place) - 1] == letter
    assert "70 points with 2 hints" in await alice.solve("shift")


async def test_review_warns_and_marks_each_move(server, alice):
    await alice.slash("ladder", chain="cord core care card ward")
    warning = await alice.slash("review", game="ladder")
    assert "makes your score final" in warning and "keep your 66 points" in warning
    assert "CARE" in await alice.click(warning, "Keep playing")
    review = await alice.review("ladder")
    assert review.private
    assert review.text.count("📖") == 3 and "📖 CORD · thick string" in review
    assert re.findall(r"^[A-Z]{4} ([✓+]\d?)", review.text, re.M) == ["✓", "+1", "✓", "+1", "✓", "✓"]
    assert re.search(r"At move 2, CORE cost 1 extra move. (CARD|WORD|CORM) would", review.text)
    assert re.search(r"^You +Par\nCOLD +COLD", review.text, re.M)
    assert "final" in await alice.slash("ladder", chain="cold cord card ward")
    assert "final" in await alice.slash("hint", game="ladder")
    assert "At move 2" in await alice.slash("review", game="ladder")
    assert [result["points"] for result in server.export()["results"]] == [66]


async def test_a_shift_review_lists_the_nearest_and_the_near_misses(server, alice):
    await server.moderator.slash("dictionary block", words="cog")
    await alice.slash("shift", word="dog")
    review = await alice.review("shift")
    assert "DOG took 2 moves, 1 over par" in review and "Near misses, at 2 moves: DOG" in review
    assert "COG" not in review


class Shouted(NullTranslations):
    def gettext(self, message):
        return message if "{" in message else message.upper()


async def test_a_review_offers_no_second_review_in_another_language(server, alice):
    server.bot.language = Language("en", Shouted())
    board = await alice.solve("ladder")
    assert board.labels == ["Play SHIFT", "SHARE", "REVIEW"]
    review = await alice.click(board, "REVIEW")
    assert review.labels == ["Play SHIFT", "SHARE"]
