"""What a board shows in tiles, and which buttons and help it has."""

from tests.cogs.play.test_limits import check_limits
from tests.support.server import ladder_route
from tests.support.tiles import WITH_TILES, spelled, upload

pytestmark = WITH_TILES

EMPTY = "[•]" * 4
PAR_ROUTE = "[C][O][L][D]\n[C][O]{R}[D]\n[C]{A}{R}[D]\n{W}{A}{R}[D]\n{W}{A}{R}{M}"


def rows(seen):
    return [[each.label for each in row.children] for row in seen.message.components[1:]]


async def test_a_ladder_its_keyboard_and_its_review_are_in_tiles(server, alice):
    await upload(server)
    board = await alice.slash("ladder", chain="cord")
    assert board.title == "🪜 Ladder #1 · Par 4"
    rungs = ("[C][O][L][D]", "[C][O]{R}[D]", EMPTY, EMPTY, "{W}{A}{R}{M}")
    assert "\n".join(rungs) in spelled(board.raw)
    assert "[C][O]{R}[D]\n[C][•]{R}[D]\n" in spelled((await alice.tap_letter(board, 1)).raw)
    await alice.slash("ladder", chain="core care card ward")
    review = spelled((await alice.review("ladder")).raw)
    assert "[C][O]{R}[D] ✓\n[C][O]{R}[E] +1" in review and f"**Par**\n{PAR_ROUTE}" in review
    assert f"**Solution**\n{PAR_ROUTE}" in spelled((await alice.slash("ladder")).raw)


async def test_the_longest_ladder_keeps_its_tiles_and_fits_a_phone(server, alice):
    await upload(server)
    chain = ladder_route("cold", "warm", 95)
    board = check_limits(await alice.slash("ladder", chain=" ".join(chain[:-3])))
    assert "⋮" in board and sum(line.startswith("<:") for line in board.raw.splitlines()) == 10


async def test_a_lock_marks_the_word_in_hand_even_beyond_its_reels(server, alice):
    await upload(server)
    lock = await alice.turn(await alice.slash("shift"), 0)
    assert "{E}(Q)(I) ▲1\n[D]{P}{H}\n(C)(O)(G) ▼1" in spelled(lock.raw)
    for _ in range(3):
        lock = await alice.turn(lock, 0)
    assert "[D]{P}{H}\n" in spelled(lock.raw) and "{H}{P}{H} · 4 moves" in spelled(lock.raw)
    await alice.slash("shift", word="dog")
    assert "[D][O][G]" in spelled((await alice.review("shift")).raw)


async def test_a_coop_is_in_tiles(server, alice):
    await upload(server)
    await alice.slash("coop")
    [(goal, par)] = server.query("SELECT goal, par FROM puzzles WHERE mode = 'coop'")
    post = spelled(server.latest("Co-op").raw)
    assert post.count("[•]" * len(goal)) == par - 1
    assert "".join(f"{{{letter}}}" for letter in goal.upper()) in post


async def test_type_comes_first_and_the_rest_is_behind_more(alice):
    board = await alice.slash("ladder", chain="cord")
    assert rows(board) == [["Type", "Undo", "More…"], [*"CORD"]]
    behind = await alice.more(board)
    assert rows(behind) == [["Hint (−15)", "Restart", "Plain text"], ["Back", "Give up"]]
    assert "CORD" in behind and "Every step must be a word" in behind
    assert rows(await alice.slash("shift"))[0] == ["Type", "Try it", "More…"]
    over_par = await alice.slash("shift", word="dog")
    assert rows(over_par)[2] == ["1 ▲", "2 ▲", "3 ▲"]
    assert rows(await alice.more(over_par)) == [["Restart", "Plain text"], ["Back"]]


async def test_more_on_a_board_that_has_since_ended_shows_the_end(alice):
    board = await alice.slash("ladder")
    await alice.solve("ladder")
    assert "Share" in (await alice.more(board)).labels


async def test_a_typed_ladder_takes_three_round_trips_from_the_post(server, alice):
    transcript = server.env.backend.transcript
    began = len(transcript)
    board = await alice.click(server.dailies()[-1], "Play ladder")
    assert "Ace" in await alice.type(board, "cord card ward")
    assert [event for _, event, _ in transcript[began:]].count("INTERACTION_CREATE") == 3


async def test_a_games_help_goes_once_the_player_has_finished_it(server, alice):
    async def has_help(member):
        ladder, lock = await member.slash("ladder"), await member.slash("shift")
        return "tap a letter" in ladder, "each column" in lock

    assert await has_help(alice) == (True, True)
    await alice.solve("ladder")
    await alice.review("shift")
    await server.next_day()
    assert await has_help(alice) == (False, True)
    assert await has_help(server.member("Bob")) == (True, True)


async def test_a_review_asks_only_if_the_score_could_still_improve(server, alice):
    await alice.slash("ladder", chain="cord word wore ware")
    assert "Show review" in (await alice.slash("review", game="ladder")).labels
    assert "Flawless" in await alice.click(await alice.solve("ladder"), "Review")
    await server.configure(scoring="strict")
    await server.next_day()
    assert "strict" in await alice.slash("ladder")
    await alice.solve("ladder", over_par=2)
    assert "score is final" in await alice.slash("review", game="ladder")
