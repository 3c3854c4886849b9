"""The first release stopped in mid-play, and this one carries on. See `make_busy_1`."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from discord.utils import time_snowflake

from bot.core.servers import guilds
from bot.db.postgres.transfer import transfer
from bot.db.sqlite import migrate
from bot.i18n import ENGLISH
from tests.support.released import FORMATS, Scene, record_of
from tests.support.server import ladder_route, lock_word

BEFORE = record_of("1-busy")
BUSY, LATE = (BEFORE["servers"][name][0] for name in ("busy", "late"))
DEE = BEFORE["members"]["Dee"][1]


@pytest.fixture
def changes():
    """SQL that is run on the file before the upgrade."""
    return ""


@pytest.fixture
def unconfirmed():
    """Posts that Discord has, though the bot never heard so."""
    return ()


@pytest.fixture
async def world(new_server, changes, unconfirmed, tmp_path):
    """Discord as the first release left it, five minutes later. PostgreSQL gets a transfer."""
    await new_server.stop()
    scene = Scene(new_server, BEFORE)
    scene.with_id(BEFORE["old_channel"], scene.moved.guild.create_text_channel, "old")
    scene.champion = scene.with_id(
        BEFORE["champion_role"], scene.late.guild.create_role, "Champion"
    )
    for message in BEFORE["messages"].values():
        scene.post(message)
    for stale in tmp_path.glob("backups/*"):  # They are of the database that this one replaces.
        stale.unlink()
    file = Path(shutil.copy(FORMATS / "1-busy.sqlite", tmp_path / "doublets.db"))
    with closing(sqlite3.connect(file)) as db:
        db.executescript(changes)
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
    results = [each | {"slips": 0} for each in BEFORE["export"]["results"]]
    assert busy.export() == BEFORE["export"] | {"results": results}
    await busy.restart(down_for=60)
    assert busy.query("SELECT kind, subject LIKE '%end%' FROM deliveries") == [("redraw", 1)] * 4
    posted = world.everything_posted()
    titles = [embed["title"] for message in posted for embed in message.embeds]
    for once in ("Cy solved Ladder #1", "Challenge #2", "Thanks for adding", "can't post"):
        assert sum(once in title for title in titles) == 1, once
    embeds = (embed for message in posted for embed in message.embeds)
    [card] = (embed["description"] for embed in embeds if "Cy solved" in embed["title"])
    assert "\n" + "🟩" * busy.today("ladder")["par"] + "\n⭐ **Ace**" in card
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


@pytest.mark.parametrize(
    ("unconfirmed", "sent_now"),
    [(SENT, 7 - len(SENT)), (LOOKALIKES, 7)],
    ids=["sent", "lookalikes"],
)
async def test_unconfirmed_posts_are_known_by_their_buttons(world, unconfirmed, sent_now):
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


async def test_a_boards_button_that_is_not_understood_redraws_the_board(world):
    boards = "SELECT route, hints FROM boards ORDER BY puzzle_id, user_id"
    before = world.busy.query(boards)
    for person, game, labels in [
        (world.Ann, "ladder", ["Undo", "Restart", "Hint (−15)"]),
        (world.Bob, "shift", ["▲ I", "Reset", "Hint (−15)"]),
    ]:
        now = await person.slash(game)
        for label in labels:
            shown = await world.press(person, BEFORE["messages"][game]["components"], label)
            assert (shown.text, shown.labels) == (now.text, now.labels)
    assert world.busy.query(boards) == before


@pytest.mark.parametrize("changes", ["UPDATE boards SET note = '⚠️ Refused.', unknown_word = 'x'"])
async def test_a_note_in_english_is_dropped(world):
    board = await world.Ann.slash("ladder")
    assert "Refused" not in board and "WATER" in board.text.replace(" ", "")


SUMMARIES = [
    "The bundled English dictionary",
    "Uploaded 12,345 words",
    "Added and, more, and and 1,003 more",
    "Blocked café, and, more",
    "Added wold",
    "Switched to this list",
    "Rolled back to version 12",
]
HISTORY = "".join(
    f"INSERT INTO revisions VALUES ({BUSY}, {n}, 'Club', NULL, NULL, '{text}', NULL, 0, 0, NULL);"
    for n, text in enumerate(SUMMARIES, 1)
)


@pytest.mark.parametrize("changes", [HISTORY], ids=["history"])
async def test_the_history_reads_as_it_did_and_can_be_translated(world):
    history = await world.busy.moderator.slash("dictionary history")
    assert all(text in history for text in SUMMARIES), history.text
    await world.busy.configure(language="de")
    history = await world.busy.moderator.slash("dictionary history")
    assert "wold" in history and not any(text in history for text in SUMMARIES)


FORMER_ADVICE = " with /puzzles setup"
FAULTS = [
    f"The puzzle channel no longer exists. Choose another{FORMER_ADVICE}.",
    "I need these permissions in the puzzle channel: Send Messages, Embed Links.",
    "Discord answered with error 50001.",
    "AutoMod blocked the post. Exempt my role from its rules.",
    "I couldn't reach Discord.",
    "Something went wrong on my side.",
    "Something went wrong on my side while making the puzzles.",
]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_reads_as_it_did(tmp_path, fault):
    file = Path(shutil.copy(FORMATS / "1-busy.sqlite", tmp_path))
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE guilds SET fault = ?", (fault,))
    with migrate.snapshot(file) as db:
        assert guilds.get(db, BUSY).fault.render(ENGLISH) == fault.replace(FORMER_ADVICE, "")


def uploaded(fold, language):
    spelling = json.dumps({"alphabet": "aäb", "fold_accents": fold, "language": language})
    return f"""INSERT INTO word_lists VALUES (9, 'digest', '{spelling}', 0);
        INSERT INTO revisions VALUES
            ({BUSY}, 2, 'Club', 9, NULL, 'Uploaded 7 words', NULL, 0, 0, NULL),
            ({BUSY}, 3, 'English', NULL, NULL, 'Switched to this list', NULL, 0, 0, NULL)"""


@pytest.mark.parametrize(
    ("changes", "kept"),
    [
        (uploaded(True, "la"), ["language: la", "accents: fold"]),
        (uploaded(True, None), ["accents: fold"]),
        (uploaded(False, "en"), []),
    ],
    ids=["both", "accents", "neither"],
)
async def test_an_update_of_a_list_keeps_its_language_and_accents(world, kept):
    file = ("club.txt", b"cold cord card ward warm word worm".replace(b" ", b"\n"))
    preview = await world.busy.moderator.slash("dictionary upload", file=file, name="Club")
    assert re.findall(r"(?:language|accents): \w+", preview.text) == kept


# The first release left hidden players out of the running.
RIVALS = f"""INSERT INTO members VALUES ({LATE}, 1, 'Shy', 1);
    INSERT INTO totals VALUES ({LATE}, '2026-01', 1, 'ladder', 900, 9, 9);
    DELETE FROM deliveries"""


@pytest.mark.parametrize("changes", [RIVALS], ids=["rivals"])
async def test_a_recount_gives_no_title_to_one_who_was_out_of_the_running(world):
    moderator, titles = world.late.moderator, "SELECT user_id FROM champions WHERE present = 1"
    assert "Dee" in await moderator.slash("champions")
    await moderator.slash("puzzles ban", member=world.Dee.actor)
    assert "hidden" not in await moderator.slash("champions")
    await moderator.slash("puzzles unban", member=world.Dee.actor)
    await world.late.wait(10)
    assert "Dee" in await moderator.slash("champions") and world.late.query(titles) == [(DEE,)]
