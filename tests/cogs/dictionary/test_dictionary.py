from functools import cache
from itertools import product

import networkx
import pytest
import wordfreq

from bot.words.bundled import bundled_tier
from tests.support.server import DAY, lock_word
from tests.support.uploading import SMALL, count_rows, exported, switch_to, upload
from tests.support.words import oracle_graph

GERMAN_DIAL = "abcdefghijklmnopqrstuvwxyzäöüß"


@cache
def german():
    words = wordfreq.top_n_list("de", 12_000)
    return [word for word in words if 3 <= len(word) <= 8 and set(word) <= set(GERMAN_DIAL)]


def german_from_excel():
    """Windows-1252 with semicolons, a header, counts, and nouns' capitals."""
    rows = (
        f"{word.title() if rank % 2 else word};{1_000_000 // rank}"
        for rank, word in enumerate(german(), 1)
    )
    return "\r\n".join(["Wort;Anzahl", *rows]).encode("cp1252")


async def test_from_a_german_upload_to_an_appeal_and_its_rollback(server, alice):
    moderator = server.moderator
    options = {"language": "German", "capitalised": "keep", "alphabet": GERMAN_DIAL}
    preview = await upload(server, german_from_excel(), "Deutsch", **options)
    kept = set(german()) - bundled_tier("offensive", "de")
    assert preview.private and f"{len(kept):,} words kept" in preview
    assert "z ä ö ü ß" in preview and "count" in preview and "Ladder: about" in preview
    assert "Now using Deutsch" in await moderator.click(preview, "Use")
    assert "100 points" in await alice.slash("ladder", chain="cord card ward")

    await server.next_day()
    ladder, shift = server.today("ladder"), server.today("shift")
    assert (
        "Y Z Ä Ö Ü ß" in server.dailies()[-1] and "ß and A are neighbours" in server.dailies()[-1]
    )
    route = networkx.shortest_path(oracle_graph(kept), ladder["start"], ladder["end"])
    assert "100 points" in await alice.slash("ladder", chain=" ".join(route).title())
    word = lock_word(shift["start"], words=kept, alphabet=GERMAN_DIAL)
    assert "100 points" in await alice.slash("shift", word=word)

    unknown = "äöüß"[: len(shift["start"])].ljust(len(shift["start"]), "x")
    hatter = server.member("Hatter")
    await hatter.click(await hatter.slash("shift", word=unknown), "This is a word")
    queue = await moderator.slash("dictionary appeals")
    assert "https://de.wiktionary.org/wiki/%C3%A4" in queue
    assert "No words are waiting" in await moderator.click(queue, index=0)
    assert "is accepted" in await moderator.slash("dictionary check", word=unknown)
    assert "Rolled back to version 2" in await moderator.slash("dictionary rollback")
    assert "not accepted" in await moderator.slash("dictionary check", word=unknown)
    assert await exported(server) == sorted(kept)


async def test_edits_wait_for_the_next_puzzle_and_copy_no_list(server, alice):
    moderator = server.moderator
    added = await moderator.slash("dictionary add", words="Corm, cqrd\nzzyzx no it's")
    assert "Added: CQRD and ZZYZX" in added and "Already accepted: CORM" in added
    assert "NO and IT'S" in added
    await moderator.slash("dictionary block", words="card")
    assert "not a word" in await alice.slash("ladder", chain="cord cqrd")
    assert "100 points" in await alice.slash("ladder", chain="card ward")
    await server.next_day()
    assert "Solved" in await alice.slash("shift", word="cqrd")
    assert "not a word" in await alice.slash("shift", word="card")
    words = await exported(server)
    assert "zzyzx" in words and "card" not in words
    assert count_rows(server, "word_lists") == 1
    history = await moderator.slash("dictionary history")
    assert f"3 English: Blocked card by <@{moderator.id}>, <t:" in history


async def test_a_word_blocked_since_is_left_out_of_the_solution(server, alice):
    await server.moderator.slash("dictionary block", words="card")
    board = await alice.click(await alice.slash("ladder"), "Give up")
    board = await alice.click(board, "Yes, give up")
    assert "CORD → WORD" in board and "CARD" not in board


async def test_check_says_why_and_add_overrides_the_offensive_list(server):
    async def check(word):
        return await server.moderator.slash("dictionary check", word=word)

    assert "accepted and common" in await check("CAFÉ")
    assert "accepted but not common" in await check("wold")
    assert "isn't in English" in await check("qqqq")
    assert "has 9 letters" in await check("elephants")
    assert "offensive list" in await check("dyke")
    await server.moderator.slash("dictionary add", words="dyke")
    assert "a moderator added it" in await check("dyke")
    await server.moderator.slash("dictionary block", words="cold")
    assert "a moderator blocked it" in await check("cold")
    await server.moderator.slash("dictionary add", words="cold")
    assert "accepted and common" in await check("cold")


async def test_appeals_merge_and_a_rejection_is_final(server, alice):
    hatter, moderator = server.member("Hatter"), server.moderator

    async def appeal(member, word):
        return await member.click(await member.slash("shift", word=word), "This is a word")

    for member, word in ((alice, "qqa"), (alice, "qqb"), (alice, "qqb"), (hatter, "qqb")):
        assert (await appeal(member, word)).private
    queue = await moderator.slash("dictionary appeals")
    assert queue.labels == ["Accept QQB", "Reject QQB", "Accept QQA", "Reject QQA", "Back"]
    assert "2 requests" in queue and "for moderators" in await _as_outsider(server, queue)
    assert "QQB" not in (await moderator.click(queue, "Reject QQB")).labels
    assert "decided against" in await appeal(hatter, "qqb")
    for word in ("qqc", "qqd", "qqe"):
        await appeal(alice, word)
    assert "5 words a day" in await appeal(alice, "qqf")
    assert "This is a word" not in (await alice.slash("shift", word="fag")).labels
    await server.restart(down_for=DAY)
    assert "with the moderators" in await appeal(alice, "qqqq")


async def _as_outsider(server, screen):
    """Press a moderator's button just after losing the role."""
    member = server.bot.get_guild(server.guild.id)
    role = server.guild.roles["Moderators"]
    with server.env.time_context():
        await server.bot.http.remove_role(member.id, server.moderator.id, role.id)
        reply = await server.moderator.click(screen, index=0)
        await server.bot.http.add_role(member.id, server.moderator.id, role.id)
    return reply


async def test_every_moderator_command_checks_at_run_time(server, alice):
    values = {"file": ("a.txt", SMALL), "channel": server.channel, "member": alice.actor}
    commands = [c for c in server.bot.tree.walk_commands() if c.parent]
    commands = [c for c in commands if c.parent.name in ("puzzles", "dictionary")]
    for command in commands:
        options = {p.name: values.get(p.name, "ladder") for p in command.parameters if p.required}
        assert "for moderators" in await alice.slash(command.qualified_name, **options)
    assert len(commands) >= 16
    assert "for moderators" in await _as_outsider(server, await upload(server, SMALL))


async def test_a_preview_changes_nothing_until_used_and_outlives_a_restart(server):
    cancelled = await server.moderator.click(await upload(server, SMALL), "Cancel")
    assert "Nothing changed" in cancelled and count_rows(server, "word_lists") == 1
    preview = await upload(server, SMALL)
    assert "Club" not in await server.moderator.slash("dictionary list")
    await server.restart()
    await server.moderator.click(preview, "Use")
    assert "Club · 7 words · ✅ in use" in await server.moderator.slash("dictionary list")


async def test_lists_that_serve_no_game_or_one(server):
    useless = await upload(server, b"apple\nzebra\nmountain\n")
    assert "can make no puzzle" in useless and "Use" not in useless.labels
    only_shift = await upload(server, b"bat\ncat\n")
    assert "serves only shift" in only_shift
    await server.configure(games="ladder")
    assert "no fair ladder puzzle" in await server.moderator.click(only_shift, "Use")
    await server.configure(games="both")
    await server.moderator.click(only_shift, "Use")
    assert "nothing was changed" in await server.moderator.slash("dictionary block", words="cat")
    await server.next_day()
    assert server.dailies()[-1].labels[:2] == ["Play shift", "Leaderboard"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"PK\x03\x04" + bytes(200), "archive"),
    ],
    ids=["empty", "archive"],
)
async def test_a_file_that_cannot_be_used_says_why(server, content, cause):
    assert cause in await upload(server, content)


async def test_a_list_of_every_string_can_be_played(server, alice):
    await switch_to(server, "\n".join(map("".join, product("abcdefghijk", repeat=4))).encode())
    await server.next_day()
    start, end = (server.today("ladder")[key] for key in ("start", "end"))
    chain = dict.fromkeys(end[:changed] + start[changed:] for changed in range(5))
    assert "100 points" in await alice.slash("ladder", chain=" ".join(chain))
    assert "Ladder practice" in await alice.slash("practice", game="ladder", difficulty="hard")


async def test_lists_are_private_to_a_server_and_stored_once(server):
    other = await server.another()
    await switch_to(server, SMALL, "Secret")
    assert "Secret" not in await other.moderator.slash("dictionary list")
    assert "no list of that name" in await other.moderator.slash("dictionary use", name="Secret")
    await switch_to(other, SMALL.upper(), "Mine")
    assert count_rows(server, "word_lists") == 2
    outsider = server.member("Alice")
    outsider.be_shown("dictionary")
    assert await outsider.actor.autocomplete(server.channel, "dictionary use", "name", "") == []


async def test_each_list_keeps_its_edits_and_deleting_one_breaks_no_puzzle(server, alice):
    moderator = server.moderator
    await moderator.slash("dictionary add", words="zzyzx")
    await switch_to(server, SMALL)
    assert "zzyzx" not in await exported(server)
    await server.next_day()
    assert "in use" in await moderator.slash("dictionary delete", name="club")
    await moderator.slash("dictionary use", name="english")
    assert "Deleted Club" in await moderator.slash("dictionary delete", name="club")
    assert "moderator added it" in await moderator.slash("dictionary check", word="zzyzx")
    assert "has been deleted" in await moderator.slash("dictionary rollback", version=3)
    assert "no version 9" in await moderator.slash("dictionary rollback", version=9)
    await server.restart()
    ladder = server.today("ladder")
    route = networkx.shortest_path(
        oracle_graph(SMALL.decode().split()), ladder["start"], ladder["end"]
    )
    assert "100 points" in await alice.slash("ladder", chain=" ".join(route))


async def test_a_server_keeps_ten_lists(server):
    for number in range(10):
        await switch_to(server, b"bat\ncat\n", f"List {number}")
    assert "can keep 10 lists" in await upload(server, SMALL, "Eleventh")
    assert "updates your list" in await upload(server, SMALL, "list 3")


async def test_replace_edits_the_post_drops_points_and_keeps_streak_credit(server, alice):
    board = await alice.solve("ladder")
    await server.moderator.slash("puzzles replace", game="ladder")
    [post], new = server.dailies(), server.today("ladder")
    assert new["number"] == 1 and f"{new['start']} → {new['end']}".upper() in post
    assert "COLD → WARM" not in post and server.export()["results"] == []
    assert "Nobody" in await alice.slash("leaderboard", period="all")
    assert "replaced Ladder #1" in await alice.click(board, "Share")
    await server.next_day()
    await alice.click(await alice.solve("ladder"), "Share")
    assert "2-day streak" in server.public("solved")[0]


async def test_a_blocked_word_stays_hidden_after_a_switch_of_lists(server, alice):
    assert "Still on today's post: WARM" in await server.moderator.slash(
        "dictionary block", words="1. card, warm."
    )
    await switch_to(server, SMALL)
    refused = await alice.slash("ladder", chain="colx")
    assert "switched to another dictionary" in await alice.click(refused, "This is a word")
    shown = await alice.click(await alice.click(refused, "Give up"), "Yes, give up")
    assert "Solution: COLD" in shown and "CARD" not in shown


async def test_edits_follow_a_list_that_comes_to_fold_its_accents(server):
    words = SMALL + "töten\n".encode()
    await switch_to(server, words)
    await server.moderator.slash("dictionary block", words="töten")
    await server.moderator.slash("dictionary add", words="öööl")
    await switch_to(server, words, accents="fold")
    assert set(await exported(server)) == {*SMALL.decode().split(), "oool"}


async def test_each_rollback_goes_one_change_further_back(server):
    moderator = server.moderator
    for word in ("card", "cord"):
        await moderator.slash("dictionary block", words=word)
    assert "to version 2" in await moderator.slash("dictionary rollback")
    assert "to version 1" in await moderator.slash("dictionary rollback")
    assert "nothing to undo" in await moderator.slash("dictionary rollback")
    assert "is accepted" in await moderator.slash("dictionary check", word="card")
