"""The release of format 2 stopped in mid-play, and this one carries on. See `make_busy_2`."""

import gzip
import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import discord
import pytest

from tests.support import databases
from tests.support.postgres import program
from tests.support.released import FORMATS, Scene, record_of
from tests.support.server import DAY, lock_word

BEFORE = record_of("2-busy")
RECAP_NONCE = "c9f09a7b6ffa5a934269fe714"  # As that release made it.
V2 = discord.MessageFlags(components_v2=True).value


def put_in_place(location):
    if isinstance(location, Path):
        for stale in location.parent.glob("backups/*"):
            stale.unlink()
        shutil.copy(FORMATS / "2-busy.sqlite", location)
        return
    dump = gzip.decompress((FORMATS / "2-busy.sql.gz").read_bytes())
    script = b"DROP SCHEMA public CASCADE; CREATE SCHEMA public;\n" + dump
    command = [program("psql"), "-q", "-v", "ON_ERROR_STOP=1", location.secret]
    subprocess.run(command, input=script, check=True, capture_output=True)
    # It stands for the database itself, not for a copy that was restored.
    stamp = "UPDATE doublets_format SET stamp = tableoid || ' ' || pg_current_xact_id()::xid"
    databases.query(location, f"{stamp} RETURNING 1")


@pytest.fixture
def nonces(monkeypatch):
    sent, send = [], discord.PartialMessageable.send

    async def noted(channel, **message):
        sent.append(message.get("nonce"))
        return await send(channel, **message)

    monkeypatch.setattr(discord.PartialMessageable, "send", noted)
    return sent


@pytest.fixture
def changes():
    """Statements that are run on the database before the upgrade."""
    return []


@pytest.fixture
async def world(new_server, nonces, changes):
    await new_server.stop()
    scene = Scene(new_server, BEFORE)
    for channel_id, guild_id in BEFORE["channels"].items():
        if int(channel_id) != (server := scene.by_id[guild_id]).channel.id:
            scene.old_channel = scene.with_id(
                int(channel_id), server.guild.create_text_channel, "a"
            )
    roles = BEFORE["roles"]
    scene.champion = scene.with_id(roles["champion"], scene.late.guild.create_role, "Champion")
    scene.with_id(roles["team"], scene.busy.guild.create_role, "Hearts")
    for message in BEFORE["posts"]:
        scene.post(message)
    put_in_place(new_server.database)
    with databases.connect(new_server.database) as db:
        for change in changes:
            db.execute(change)
    await scene.start()
    return scene


def titles(server, channel=None):
    return Counter(each.title for each in server.public(channel=channel))


async def test_every_result_is_kept_and_every_waiting_delivery_goes_out_once(world, nonces):
    await world.busy.wait(60)
    await world.busy.restart(down_for=60)
    for name, before in BEFORE["exports"].items():
        now = getattr(world, name).export()
        assert now["results"] == before["results"], name
        assert now["puzzles"][: len(before["puzzles"])] == before["puzzles"], name
    assert {kind for (kind,) in world.busy.query("SELECT kind FROM deliveries")} == {"redraw"}
    twice = [title for each in world.by_id.values() for title, n in titles(each).items() if n > 1]
    # Its unconfirmed recap has no id, so only the nonce stops a second. SimCord ignores nonces.
    assert RECAP_NONCE in nonces
    assert twice == [world.recapped.latest("Recap").title]

    *_, recap, season, finale, announcement, daily = world.late.public()
    assert "Recap" in recap.title and "Doublets #2" in daily.title
    assert "Dee" in season and "Dee" in finale and "New" in announcement.title
    assert world.late.holders(world.champion) == {world.Dee.id}
    assert len(world.unsure.dailies()) == len(world.recapped.dailies()) == 2
    assert len(world.moved.dailies()) == 1
    assert list(titles(world.moved, world.old_channel)) == ["🪜 Gus solved Ladder #1"]
    assert "100 points" in world.busy.latest("Cy solved")
    assert world.busy.public("Challenge #2") and world.new.public("Thanks for adding")
    cards = [e["title"] for each in world.everything_posted() for e in each.embeds if "title" in e]
    assert sum("hidden player solved" in title for title in cards) == 1


async def test_half_played_boards_carry_on_by_their_old_buttons(world):
    ann, bob, cy, busy = world.Ann, world.Bob, world.Cy, world.busy
    lock = busy.today("shift")
    form = await world.press(ann, BEFORE["boards"]["ladder"], "Add words", flags=V2)
    await ann.submit(form, "card ward")
    form = await world.press(bob, BEFORE["boards"]["shift"], "Type a word", flags=V2)
    await bob.submit(form, lock_word(lock["start"]))
    scores = {(r["user_id"], r["moves"], r["hints"]) for r in busy.export()["results"]}
    assert {(str(ann.id), 4, 1), (str(bob.id), lock["par"], 1)} <= scores

    await bob.type(
        await bob.click(busy.latest("race #"), "Play"), " ".join(BEFORE["routes"]["race"])
    )
    await cy.slash("coop", word=BEFORE["routes"]["coop"][2])
    await busy.wait(10)
    assert "Cy" in busy.latest("Co-op")
    query = "SELECT user_id FROM results JOIN puzzles ON id = puzzle_id WHERE mode = 'race'"
    assert busy.query(query) == [(bob.id,)]
    assert busy.query("SELECT minutes FROM matches WHERE minutes IS NOT NULL") == [(30,)]

    # At par on the words that FIBER → TASTE was made with. PASTS is no longer common.
    await world.Eve.in_dm().chat("fines pines pints pants pasts paste taste")
    results = world.follower.export()["results"]
    assert [r["points"] for r in results if r["user_id"] == str(world.Eve.id)] == [100, 100]


async def test_who_ranks_and_who_is_named_stay_as_they_were(world):
    busy = world.busy
    for person in (world.Setter, world.Cheat, world.Gone):
        await person.solve("ladder")
    assert busy.export()["results"] == BEFORE["exports"]["busy"]["results"]
    assert "Zoe" in await world.Eve.slash("leaderboard", scope="world")

    await busy.moderator.slash("puzzles unvoid", member=world.Cheat.actor, game="ladder")
    assert str(world.Cheat.id) in {each["user_id"] for each in busy.export()["results"]}

    await busy.wait(DAY)
    await world.Setter.slash("shift", word="star")
    await world.Ann.slash("shift", word="star")
    second = [(r["user_id"], r["points"]) for r in busy.export()["results"] if r["number"] == 2]
    assert second == [(str(world.Ann.id), 100)]


LATE = BEFORE["servers"]["late"][0]
LEFT_BY_FORMAT_1 = [
    "UPDATE revisions SET summary = 'Blocked warm, café and 1,003 more' WHERE number = 2",
    "UPDATE revisions SET list_id = 1, options = NULL WHERE number = 1",
    "UPDATE boards SET note = '⚠️ Refused.'",
    "UPDATE results SET slips = NULL",
    "UPDATE puzzles SET spent = NULL",
    "UPDATE guilds SET last_old_season = closed_season",
    f"INSERT INTO members (guild_id, user_id, name, hidden) VALUES ({LATE}, 1, 'Shy', 1)",
    f"INSERT INTO totals VALUES ({LATE}, '2026-01', 1, 'ladder', 900, 9, 9, 9)",
]


@pytest.mark.parametrize("changes", [LEFT_BY_FORMAT_1], ids=["rows"])
async def test_rows_that_it_kept_from_format_1_are_brought_up_to_date(world):
    busy, late = world.busy, world.late
    [(guild_id, options)] = busy.query("SELECT guild_id, options FROM revisions WHERE number = 1")
    assert json.loads(options) == {"accents": "fold", "language": None}
    history = await world.by_id[guild_id].moderator.slash("dictionary history")
    assert "Blocked warm, café and 1,003 more" in history
    assert "Refused" not in await world.Ann.slash("ladder")
    assert {each["slips"] for each in busy.export()["results"]} == {0}
    for command in ("puzzles ban", "puzzles unban"):
        await late.moderator.slash(command, member=world.Dee.actor)
    assert "Dee" in await late.moderator.slash("champions")
    await busy.wait(DAY)
    assert len(busy.dailies()) == 2


COPIES = f"SELECT id FROM puzzles WHERE series_id = {BEFORE['servers']['follower'][0]} AND game ="
RESULT = """puzzle_id, user_id, series_id, moves, hints, points, first_at_par, route, slips, ace,
    played, began_at, finished_at"""
ON_COPIES = [
    f"""UPDATE boards SET card_channel_id = 7, card_message_id = 8
    WHERE puzzle_id IN ({COPIES} 'ladder')""",
    f"UPDATE boards SET final = 1 WHERE puzzle_id IN ({COPIES} 'shift')",
    f"""INSERT INTO voided_results ({RESULT})
    SELECT {RESULT} FROM results WHERE puzzle_id IN ({COPIES} 'shift')""",
    f"DELETE FROM results WHERE puzzle_id IN ({COPIES} 'shift')",
]
ERASED = [*ON_COPIES, f"DELETE FROM voided_results WHERE puzzle_id IN ({COPIES} 'shift')"]


@pytest.mark.parametrize(("changes", "erased"), [(ON_COPIES, 0), (ERASED, 1)], ids=["void", "gone"])
async def test_a_following_server_keeps_its_cards_voids_and_erasures(world, erased):
    eve, follower = world.Eve, world.follower
    [mine] = json.loads(await (await eve.slash("privacy export")).attachment())["guilds"]
    keys = ("game", "shared", "card_message_id", "locked", "voided", "erased")
    assert [tuple(each[key] for key in keys) for each in mine["boards"]] == [
        ("ladder", 1, "8", 0, 0, 0),
        ("shift", 0, None, 1, 1, erased),
    ]
    assert all(each["trail"] == each["start"] and each["began_at"] for each in mine["boards"])
    await eve.slash("shift")
    assert not follower.export()["results"]
    await follower.moderator.slash("puzzles unvoid", member=eve.actor, game="shift")
    assert len(follower.export()["results"]) == 1 - erased
