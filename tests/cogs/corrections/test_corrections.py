import pytest

from tests.support.server import DAY

pytestmark = pytest.mark.usefixtures("simulated_retries")


async def test_a_void_outlasts_replacements_and_the_channel_hears_of_each(server, alice):
    quitter = server.member("Quitter")
    question = await quitter.click(await quitter.slash("ladder"), "Give up")
    await quitter.click(question, "Yes, give up")
    await alice.solve("ladder")
    await server.moderator.slash("puzzles void", member=alice.actor, game="ladder")
    for _ in range(2):
        await server.moderator.slash("puzzles replace", game="ladder")
        await server.wait(1)
    await alice.solve("ladder")
    await quitter.solve("ladder")
    assert [result["user_id"] for result in server.export()["results"]] == [str(quitter.id)]
    assert not server.query("SELECT * FROM streak_credits")
    await server.restart()
    _, news = server.public("Ladder #1 was replaced")
    assert server.today("ladder")["start"].upper() in await quitter.click(news, "Play ladder")


async def test_voiding_a_champion_tells_the_channel_without_naming_the_hidden(server, alice):
    hatter, hare = server.member("Hatter"), server.member("Hare")
    for member, over_par in ((alice, 0), (hatter, 1), (hare, 2)):
        await member.solve("ladder", over_par)
    await server.restart(down_for=27 * DAY)
    await hatter.slash("privacy hide")
    for member in (hare, alice):
        await server.moderator.slash("puzzles void", member=member.actor, game="ladder", number=1)
        await server.wait(1)
    [news] = server.public("January 2026: the title has changed")
    assert "hidden player" in news and "Hatter" not in news


async def test_status_notices_a_deleted_post(server):
    await server.dailies()[0].message.delete()
    status = await server.moderator.slash("puzzles status")
    assert "has been deleted" in status and "Post again" in status.labels
    assert "No problems" in await server.set_up()


async def test_export_takes_a_span_of_dates(server, alice, monkeypatch):
    for _ in range(3):
        await alice.solve("shift")
        await server.restart(down_for=DAY)

    async def export(**span):
        return await server.moderator.slash("puzzles export", **span)

    async def dates(**span):
        rows = (await (await export(**span)).attachment()).decode().splitlines()
        return [row[8:10] for row in rows[1:]]

    assert await dates(first="6 Jan") == ["06", "07"]
    assert await dates(first="2026-01-06", last="tuesday") == ["06"]
    assert await dates(first="6 Jan", last="31 Jan") == ["06", "07"]
    assert "day from the month" in await export(first="4/1")
    assert "is after the last" in await export(first="yesterday", last="5 Jan")
    monkeypatch.setattr("cogs.framework.screens.screen.LARGEST_ATTACHMENT", 10)
    assert "with `first` and `last`" in await export()


async def test_a_second_change_of_title_is_told_after_a_failed_send(server, alice):
    hatter = server.member("Hatter")
    await alice.solve("ladder")
    await hatter.solve("ladder", 1)
    await server.restart(down_for=27 * DAY)
    for member in (alice, hatter):
        server.env.inject_error("POST", "/channels/*/messages", status=503)
        await server.moderator.slash("puzzles void", member=member.actor, game="ladder", number=1)
        await server.wait(5)
    first, second = server.public("the title has changed")
    assert "Hatter" in first and "no champion" in second
