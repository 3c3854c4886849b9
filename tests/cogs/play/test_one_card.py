"""A player has one card a day, which covers both games and stays true."""

import pytest

from tests.cogs.play.test_skill import ONE_OVER, PAR
from tests.support import databases
from tests.support.privacy import delete
from tests.support.sends import spoil_first_sends

BOTH = "Alice solved Ladder #1 and Shift #1"
WITHDRAWN = "This result no longer counts here"


def titles(server, channel=None):
    posts = (each.title for each in server.public(channel=channel))
    return [title for title in posts if "solved" in title or title == WITHDRAWN]


async def share(member, game):
    return await member.click(await member.solve(game), "Share")


@pytest.mark.parametrize(("first", "second"), [("ladder", "shift"), ("shift", "ladder")])
async def test_the_other_games_finish_joins_the_card(server, alice, first, second):
    await share(alice, first)
    assert titles(server) == [f"Alice solved {first.title()} #1"]
    await server.restart(down_for=60)
    board = await alice.solve(second)
    assert "Shared" in [each.label for each in board.buttons] and "Share" not in board.labels
    assert titles(server) == [BOTH]
    card = server.latest("solved")
    assert card.text.count("⭐ Ace") == 2 and "200 points" in card
    assert "Shift #1" in await server.member("Bob").click(card, "Play shift")
    await server.next_day()
    await share(alice, second)
    assert titles(server) == [BOTH, f"Alice solved {second.title()} #2"]


async def test_sharing_either_of_two_finishes_posts_both(server, alice):
    ladder = await alice.solve("ladder")
    await share(alice, "shift")
    assert "already shared" in await alice.click(ladder, "Share")
    assert titles(server) == [BOTH]


async def test_share_posts_no_second_card_while_the_first_is_in_doubt(
    server, alice, monkeypatch, simulated_retries
):
    monkeypatch.setattr("cogs.play.sharing.PATIENCE", 0)
    with monkeypatch.context() as outage:
        spoil_first_sends(outage, arrives=True)
        await share(alice, "ladder")
    await share(alice, "shift")
    await server.wait(30)
    assert titles(server) == [BOTH] and not server.query("SELECT * FROM deliveries")


async def test_a_card_follows_voids_bans_and_hiding(server, alice):
    async def after(command, **options):
        await server.moderator.slash(f"puzzles {command}", member=alice.actor, **options)
        return titles(server)

    await share(alice, "ladder")
    await alice.solve("shift")
    assert await after("void", game="ladder") == ["Alice solved Shift #1"]
    assert await after("void", game="shift") == [WITHDRAWN]
    assert await after("unvoid", game="ladder") == ["Alice solved Ladder #1"]
    assert await after("unvoid", game="shift") == [BOTH]
    assert await after("ban") == [WITHDRAWN] and server.latest(WITHDRAWN).text == WITHDRAWN
    assert await after("unban") == [BOTH]
    await alice.slash("privacy hide")
    assert titles(server) == [BOTH.replace("Alice", "A hidden player")]
    await alice.slash("privacy hide", hidden=False)
    assert titles(server) == [BOTH]


async def test_a_card_outlasts_the_puzzle_that_it_was_posted_for(server, alice):
    await share(alice, "ladder")
    await server.moderator.slash("puzzles replace", game="ladder")
    assert titles(server) == [WITHDRAWN]
    assert "Share" not in (await alice.solve("ladder", over_par=1)).labels
    await alice.solve("shift")
    assert titles(server) == [BOTH] and "1 over par" in server.latest("solved")


async def test_a_cards_button_opens_the_replacement(server, alice):
    await share(alice, "shift")
    await server.moderator.slash("puzzles replace", game="ladder")
    board = await server.member("Bob").click(server.latest("solved"), "Play ladder")
    assert "Ladder #1" in board and "Type" in board.labels and "WARM" not in board


async def test_nothing_joins_the_card_of_someone_who_deleted_their_data(server, alice):
    await share(alice, "ladder")
    await delete(alice)
    assert not server.query("SELECT * FROM boards WHERE card_message_id IS NOT NULL")
    await alice.solve("shift")
    assert titles(server) == ["Alice solved Ladder #1"]


async def test_a_card_in_a_thread_is_joined_there(server, alice):
    await server.configure(threads=True)
    await server.next_day()
    await share(alice, "shift")
    await alice.solve("ladder")
    [thread] = server.channel.threads
    assert titles(server, thread) == [BOTH.replace("#1", "#2")] and not titles(server)


async def test_a_finish_that_was_left_off_the_card_is_added_by_share(server, alice):
    await share(alice, "ladder")
    await alice.solve("shift")
    with databases.connect(server.database) as db:
        db.execute(
            """UPDATE boards SET card_channel_id = NULL, card_message_id = NULL
            WHERE puzzle_id IN (SELECT id FROM puzzles WHERE game = 'shift')"""
        )
    answer = await alice.click(await alice.slash("shift"), "Share")
    assert titles(server) == [BOTH] and f"/{server.latest('solved').message.id}" in answer
    assert "Share" not in (await alice.slash("shift")).labels


async def test_each_following_servers_card_follows_play_anywhere(home, away):
    alice = home.member("Alice")
    abroad, alone = away.admit(alice), alice.in_dm()
    await alice.click(await alice.slash("ladder", chain=ONE_OVER), "Share")
    await abroad.click(await abroad.slash("ladder"), "Share")
    assert "Share" not in (await abroad.slash("shift", word="dog")).labels
    assert "Share" not in (await alice.slash("shift")).labels
    await alone.slash("ladder", chain=f"cold {PAR}")
    await home.wait(1)
    for server in (home, away):
        assert titles(server) == [BOTH] and "150 points" in server.latest("solved")
    await away.moderator.slash("puzzles void", member=abroad.actor, game="shift")
    assert (titles(home), titles(away)) == ([BOTH], ["Alice solved Ladder #1"])

    await alone.click(await alone.slash("shift"), "Share")
    assert alone.messages()[-1].title == BOTH
