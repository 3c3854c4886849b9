from tests.support.server import DAY


async def test_insights_count_who_plays_and_name_nobody(server, alice, monkeypatch):
    async def described():
        seen = await server.moderator.slash("puzzles insights")
        assert seen.private and (await seen.attachment()).startswith(b"\x89PNG")
        words = seen.text + seen.message.attachments[0].description
        assert not any(each in words.lower() for each in ("alice", "hare", "cold", "warm"))
        return words

    assert not (await alice.slash("puzzles insights")).message.embeds
    assert "Nobody has played" in await server.moderator.slash("puzzles insights")
    hare, hatter = server.member("Hare"), server.member("Hatter")
    await alice.solve("ladder")
    await alice.solve("shift", 2)
    await hare.slash("ladder", chain="cord")
    words = await described()
    assert "2 on 5 Jan. New players in all: 2" in words and "50% finished" in words
    assert "at par" not in words
    await server.restart(down_for=DAY)
    for member in (hare, hatter):
        await member.solve("shift")
    words = await described()
    assert "2 on 6 Jan. New players in all: 3" in words and "75% finished" in words
    assert "Ladder, easy: 1 at par, 0 over par, 1 unsolved." in words
    assert "Shift, easy: 0 at par, 1 over par, 0 unsolved." in words
    monkeypatch.setattr("bot.features.insights.insights.DAYS_SHOWN", 1)
    assert "New players in all: 1" in await described()


async def test_an_export_names_its_span_and_the_sixth_must_wait(server, alice):
    await alice.solve("ladder")
    await server.next_day()
    first, last = {"first": "2020-01-01"}, {"last": "2099-01-01"}
    for span, words in (
        ({}, "days."),
        (first, "days from 2020-01-01."),
        (last, "days up to 2099-01-01."),
        (first | last, "days from 2020-01-01 up to 2099-01-01."),
        ({"first": "soon"}, "can't read that date"),
        ({}, "days."),
        ({}, "a lot at once"),
    ):
        assert words in await server.moderator.slash("puzzles export", **span)
