"""The first release stopped in mid-play, and this one carries on. See `make_busy_1`."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from discord.utils import time_snowflake

from bot.storage.postgres.transfer import transfer
from cogs.framework.bot_base import BotBase
from tests.support.released import FORMATS, Scene, record_of
from tests.support.sends import REWORDED
from tests.support.server import ladder_route, lock_word

BEFORE = record_of("1-busy")


@pytest.fixture
def unconfirmed():
    """Posts that Discord took, though the first release never heard so."""
    return []


@pytest.fixture
async def world(new_server, unconfirmed, tmp_path):
    """Discord as the first release left it, five minutes later. PostgreSQL gets a transfer."""
    await new_server.stop()
    scene = Scene(new_server, BEFORE)
    scene.with_id(BEFORE["old_channel"], scene.moved.guild.create_text_channel, "old")
    scene.champion = scene.with_id(
        BEFORE["champion_role"], scene.late.guild.create_role, "Champion"
    )
    for message in BEFORE["messages"].values():
        scene.post(message)
    shutil.rmtree(tmp_path / "backups")  # They are of the database that this one replaces.
    file = Path(shutil.copy(FORMATS / "1-busy.sqlite", tmp_path / "doublets.db"))
    sent_at = BEFORE["stopped_at"]
    for index, (name, kind, styles) in enumerate(unconfirmed):
        guild_id, channel_id = BEFORE["servers"][name]
        buttons = [
            {"type": 2, "style": style, "label": "Play", "custom_id": custom_id}
            for custom_id, style in styles.items()
        ]
        parts = {
            "embeds": [{"title": "Unconfirmed", "description": "Unconfirmed"}],
            "components": [{"type": 1, "components": buttons}] if buttons else [],
        }
        message_id = time_snowflake(datetime.fromtimestamp(sent_at, UTC)) + index
        scene.post({"id": message_id, "channel": channel_id, **parts})
        with closing(sqlite3.connect(file)) as db, db:
            db.execute(
                """UPDATE deliveries SET attempted_at = ?, attempted_in = ?
                WHERE guild_id = ? AND kind = ?""",
                (sent_at, channel_id, guild_id, kind),
            )
    if new_server.database != file:
        transfer(file, new_server.database)
    await scene.start()
    return scene


async def test_every_waiting_delivery_goes_out_once(world):
    busy, late, moved = world.busy, world.late, world.moved
    results = [each | {"slips": None} for each in BEFORE["export"]["results"]]
    assert busy.export() == BEFORE["export"] | {"results": results}
    await busy.restart(down_for=60)
    assert busy.query("SELECT kind, subject LIKE '%end%' FROM deliveries") == [("redraw", 1)] * 4
    posted = world.everything_posted()
    titles = [embed["title"] for message in posted for embed in message.embeds]
    for once in ("Cy solved Ladder #1", "Challenge #2", "Thanks for adding", "can't post"):
        assert sum(once in title for title in titles) == 1, once
    embeds = (embed for message in posted for embed in message.embeds)
    [card] = (embed["description"] for embed in embeds if "Cy solved" in embed["title"])
    assert card.startswith("🟩" * busy.today("ladder")["par"] + "\n⭐ **Ace**")
    recap, season, daily = late.public()
    assert "Recap" in recap.title and "Dee" in season and "Doublets #2" in daily.title
    assert late.holders(world.champion) == {world.Dee.id}
    assert len(moved.dailies()) == len(busy.dailies()) == 1
    assert BEFORE["messages"]["misplaced"]["id"] not in {message.id for message in posted}
    assert "Before the upgrade" not in busy.dailies()[0]
    assert "Bob" in busy.latest("Challenge #1")
    assert len(busy.bot.get_guild(busy.guild.id).threads) == 1


PRIMARY, SECONDARY = 1, 2
SENT = [
    ("late", "season", {"champions:0": SECONDARY}),
    ("late", "daily", {"play:13": PRIMARY, "play:14": PRIMARY, "ranks:both:month:0": SECONDARY}),
    ("busy", "gathering", {"play:12": PRIMARY}),
]
LOOKALIKES = [
    ("late", "recap", {}),
    ("late", "season", {}),
    ("late", "daily", {"play:1": PRIMARY, "play:2": PRIMARY, "ranks:both:month:0": SECONDARY}),
    ("busy", "share", {"play:3": PRIMARY}),
    ("busy", "gathering", {"play:13": PRIMARY}),
]


@pytest.fixture
def reworded(monkeypatch):
    monkeypatch.setattr(BotBase, "language", REWORDED)


@pytest.mark.parametrize(
    ("unconfirmed", "sent_now"),
    [(SENT, 7 - len(SENT)), (LOOKALIKES, 7)],
    ids=["sent", "lookalikes"],
)
async def test_unconfirmed_posts_are_known_by_their_buttons(reworded, world, unconfirmed, sent_now):
    await world.busy.wait(60)
    assert not world.busy.query("SELECT kind FROM deliveries WHERE kind != 'redraw'")
    upgraded = time_snowflake(datetime.fromtimestamp(BEFORE["stopped_at"] + 1, UTC))
    since = [each for each in world.everything_posted() if each.id > upgraded and each.embeds]
    assert len(world.moved.dailies()) == len(world.stuck.dailies()) == 1
    assert len(since) == sent_now + 2


async def test_old_buttons_carry_on_every_game(world):
    def press(person, name, label):
        return world.press(person, BEFORE["messages"][name]["components"], label)

    ann, bob, cy = world.Ann, world.Bob, world.Cy
    ladder, lock = (world.busy.today(game) for game in ("ladder", "shift"))
    [(route,)] = world.busy.query(
        "SELECT route FROM boards WHERE user_id = ? AND hints != ''", ann.id
    )
    assert route.split()[-1].upper() in (await press(ann, "daily", "Play ladder")).text.replace(
        " ", ""
    )
    rest = ladder_route(route.split()[-1], ladder["end"])[1:]
    await ann.submit(await press(ann, "ladder", "Add words"), " ".join(rest))
    await press(bob, "shift", "Reset")
    await bob.submit(await press(bob, "shift", "Type a word"), lock_word(lock["start"]))
    scores = {(r["user_id"], r["moves"], r["hints"]) for r in world.busy.export()["results"]}
    assert {(str(ann.id), ladder["par"], 1), (str(bob.id), lock["par"], 1)} <= scores

    await bob.type(await press(bob, "race", "Play"), " ".join(BEFORE["routes"]["race"]))
    await ann.type(await press(ann, "challenge", "Play"), "cot dot")
    word = BEFORE["routes"]["coop"][2]
    assert "You made the last move" in await press(bob, "coop", "Add a word")
    await cy.submit(await press(cy, "coop", "Add a word"), word)
    await world.busy.wait(10)
    assert "Cy" in world.busy.latest("Co-op") and "Ann" in world.busy.latest("Challenge #1")
    query = "SELECT user_id FROM results JOIN puzzles ON id = puzzle_id WHERE mode = 'race'"
    assert world.busy.query(query) == [(bob.id,)]
