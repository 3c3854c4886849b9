"""A post is found again by its id, whatever has become of its words."""

import pytest

from bot.core.days.subjects import PostDaily
from bot.core.outbox import deliveries
from bot.features.seasons.subjects import AnnounceNewTitle
from bot.i18n import ENGLISH
from cogs.framework.bot_base import BotBase
from cogs.posting.daily import daily_on
from tests.support import databases
from tests.support.sends import REWORDED, spoil_first_sends
from tests.support.server import DAY, HOUR

pytestmark = pytest.mark.usefixtures("simulated_retries")


@pytest.mark.parametrize("arrives", [True, False], ids=["answer lost", "request lost"])
async def test_a_change_of_language_before_a_retry_leaves_one_post(
    server, alice, monkeypatch, arrives
):
    await server.restart(down_for=26 * DAY)
    board = await alice.solve("shift")
    spoil_first_sends(monkeypatch, arrives=arrives)
    monkeypatch.setattr("cogs.play.sharing.PATIENCE", 0)
    await alice.click(board, "Share")
    await server.wait(10)
    await alice.slash("coop")
    await server.wait(10)
    await server.next_day()
    await server.wait(30)
    titles = ("Alice solved", "Co-op", "Recap", "season is over", "Doublets #3")
    assert [len(server.public(title)) for title in titles] == [1] * 5
    assert not server.query("SELECT kind FROM deliveries WHERE kind != 'redraw'")


async def test_a_backup_restored_in_another_language_finds_edited_posts(
    server, alice, monkeypatch, tmp_path
):
    await alice.solve("shift")
    databases.back_up(server.database, tmp_path / "copy.db")
    monkeypatch.setattr(BotBase, "language", REWORDED)
    await server.next_day()
    await server.configure(time="10:00")
    await server.stop()
    databases.restore(
        tmp_path / "copy.db", server.database, server.env.now().timestamp(), monkeypatch
    )
    monkeypatch.setattr(BotBase, "language", ENGLISH)
    await server.restart(down_for=600)
    assert len(server.public("Recap")) == 1 and len(server.dailies()) == 2
    assert server.today("shift")["start"].upper() in server.dailies()[-1].text.replace(" ", "")


async def test_another_bots_post_with_the_same_id_swallows_nothing(server, alice, monkeypatch):
    spoil_first_sends(monkeypatch, arrives=False)
    await server.restart(down_for=21 * HOUR - 60)
    custom_id = "ranks:both:month:0#post-daily_2_2026-01-06"
    button = {"type": 2, "style": 2, "label": "Leaderboard", "custom_id": custom_id}
    parts = {"embeds": [{"title": "Twin"}], "components": [{"type": 1, "components": [button]}]}
    server.env.backend.create_message(server.channel.id, alice.id, **parts)
    await server.wait(70)
    assert len(server.dailies()) == 2 and server.public("Twin")


async def test_a_second_notice_of_a_new_title_is_not_taken_for_the_first(server, monkeypatch):
    spoil_first_sends(monkeypatch, arrives=False)
    subject = AnnounceNewTitle("2025-12")
    for _ in range(2):
        with server.as_the_bot():
            await server.bot.runtime.db.write(
                lambda db: deliveries.enqueue(db, server.guild.id, subject, 0)
            )
        await server.wait(10)
    assert len(server.public("the title has changed")) == 2


async def test_a_dailys_id_never_changes_and_tells_its_day(server):
    await server.configure(time="10:00")
    [daily] = server.dailies()
    assert daily.buttons[-1].custom_id.endswith("#post-daily_1_2026-01-05")
    assert daily_on(daily.message) == PostDaily(1, "2026-01-05")
