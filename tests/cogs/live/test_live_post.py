"""The daily post follows the day's play."""

import json

import pytest

from tests.support import databases
from tests.support.server import DAY, HOUR
from tests.support.tiles import WITH_TILES, spelled, upload

MINUTE = 65


def edits(server):
    return [
        each
        for each in server.env.http_requests
        if each.method == "PATCH" and each.path.startswith(f"/channels/{server.channel.id}/")
    ]


def refuse_edits(server, status, code, times=1):
    server.env.inject_error(
        "PATCH", "/channels/*/messages/*", status=status, code=code, times=times
    )


@pytest.fixture
async def leading(server, alice):
    await alice.solve("ladder")
    await server.wait(20)
    assert "1 has played\n🪜 ⭐ Alice" in server.dailies()[0]
    return alice


async def test_it_counts_players_and_names_each_games_leaders(server, alice):
    [before] = server.dailies()
    assert "played" not in before
    await alice.solve("shift", over_par=2)
    for name in ("Bob", "*Cy*", "Di", "Ed"):
        await server.member(name).solve("ladder")
        await server.wait(3)
    await alice.solve("ladder", over_par=1)
    await server.wait(MINUTE)
    [post] = server.dailies()
    assert "5 have played\n🪜 ⭐ Bob, *Cy*, Di and 1 more\n🔐 33 points · Alice" in post
    assert (post.title, post.buttons[-1].custom_id) == (before.title, before.buttons[-1].custom_id)
    assert post.labels == before.labels
    for edit in edits(server):
        assert "content" not in edit.json and not edit.json["allowed_mentions"]["parse"]


async def test_it_is_edited_once_a_minute_and_only_for_a_change(server, leading):
    bob = server.member("Bob")
    await bob.solve("ladder", over_par=3)
    await server.restart()
    await server.wait(40)
    assert len(edits(server)) == 1 and not server.query("SELECT * FROM deliveries")
    await server.wait(20)
    assert len(edits(server)) == 2 and "2 have played" in server.dailies()[0]
    await bob.solve("ladder", over_par=1)
    await server.configure(threads=False)
    await server.restart()
    await server.wait(HOUR)
    assert len(edits(server)) == 2


async def test_edits_wait_for_posts(server, alice, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(type(server.bot.scheduler), "is_busy", True)
        await alice.solve("ladder")
        await server.wait(20)
        assert not edits(server)
    await server.wait(5)
    assert "Alice" in server.dailies()[0]


async def test_a_nickname_spoils_nothing(server):
    await server.member("cord card ward").solve("ladder")
    await server.wait(20)
    assert "name withheld" in server.dailies()[0] and "card" not in server.dailies()[0]


async def remove(server, member, how):
    if how == "hide":
        await member.slash("privacy hide")
    elif how == "delete":
        await member.click(await member.slash("privacy delete"), "Yes, delete")
    else:
        which = {"game": "ladder", "number": 1} if how == "void" else {}
        await server.moderator.slash(f"puzzles {how}", member=member.actor, **which)


@pytest.mark.parametrize("how", ["hide", "delete", "ban", "void"])
async def test_a_name_comes_off_at_once(server, leading, how):
    await server.member("Bob").solve("ladder", over_par=1)
    await remove(server, leading, how)
    shown = "2 have played\n🪜 ⭐ A hidden" if how == "hide" else "1 has played\n🪜 80 points · Bob"
    assert shown in server.dailies()[0] and "Alice" not in server.dailies()[0]


@pytest.mark.parametrize("how", ["hide", "delete", "ban", "void"])
async def test_a_name_comes_off_a_closed_post_whatever_is_in_the_way(server, leading, how):
    await server.restart(down_for=2 * DAY)
    await server.configure(live=False)
    assert "Alice" in server.dailies()[0]
    refuse_edits(server, 403, 50013)
    await remove(server, leading, how)
    assert "Alice" in server.dailies()[0]
    await server.restart()
    assert "Alice" not in server.dailies()[0]
    assert not server.query("SELECT * FROM live_names")


async def test_a_restore_takes_off_names_that_the_backup_lacks(
    server, alice, tmp_path, monkeypatch
):
    databases.back_up(server.database, tmp_path / "copy.db")
    await alice.solve("ladder")
    await server.wait(20)
    await server.stop()
    now = server.env.now().timestamp()
    databases.restore(tmp_path / "copy.db", server.database, now, monkeypatch)
    await server.restart()
    assert len(edits(server)) == 2 and "Alice" not in server.dailies()[0]


async def test_it_can_be_turned_off_and_on(server, leading):
    assert "Live post: off" in await server.configure(live=False)
    await server.wait(MINUTE)
    await leading.solve("shift")
    await server.wait(2 * MINUTE)
    assert "played" not in server.dailies()[0] and len(edits(server)) == 2
    await server.configure(live=True)
    await server.wait(20)
    assert "🔐 ⭐ Alice" in server.dailies()[0]
    exported = json.loads(await (await leading.slash("privacy export")).attachment())
    assert exported["guilds"][0]["named_on_posts"] == [{"number": 1}]


async def test_a_deleted_post_is_tried_once_and_its_successor_is_live(server, leading):
    await server.dailies()[0].message.delete()
    for name in ("Bob", "Cy"):
        await server.member(name).solve("shift")
        await server.wait(20 * MINUTE)
    assert len(edits(server)) == 2 and server.query("SELECT fault FROM guilds") == [(None,)]
    await server.set_up()
    await server.wait(20)
    assert "3 have played" in server.dailies()[0]


async def test_too_many_edits_means_a_long_wait(server, alice):
    refuse_edits(server, 400, 30046)
    for game in ("ladder", "shift"):
        await alice.solve(game)
        await server.wait(4 * MINUTE)
    assert len(edits(server)) == 1 and "No problems" in await server.moderator.slash(
        "puzzles status"
    )
    await server.wait(2 * MINUTE)
    assert "🔐 ⭐ Alice" in server.dailies()[0]


async def test_a_replaced_puzzle_loses_its_leaders_and_the_other_keeps_them(server, leading):
    await server.member("Bob").solve("shift")
    await server.moderator.slash("puzzles replace", game="ladder")
    await server.wait(2 * MINUTE)
    assert "1 has played\n🔐 ⭐ Bob" in server.dailies()[0] and len(edits(server)) == 2


async def test_a_following_server_shows_its_own_players_wherever_they_play(home, away):
    alice = home.member("Alice")
    await alice.solve("ladder")
    await alice.in_dm().solve("shift")
    await away.member("Bob").solve("ladder", over_par=1)
    await home.wait(20)
    assert "1 has played\n🪜 ⭐ Alice\n🔐 ⭐ Alice" in home.dailies()[0]
    assert "1 has played\n🪜 80 points · Bob" in away.dailies()[0]


@WITH_TILES
async def test_its_words_are_tiles_from_the_start_and_after_an_edit(new_server, first_puzzles):
    server, ends = new_server, "[C][O][L][D] → {W}{A}{R}{M}"
    await upload(server)
    await server.set_up()
    assert ends in spelled(server.dailies()[0].raw) and not edits(server)
    await server.member("Alice").solve("ladder")
    await server.wait(20)
    assert ends in spelled(server.dailies()[0].raw) and "Alice" in server.dailies()[0]
