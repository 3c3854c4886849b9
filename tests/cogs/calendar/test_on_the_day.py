from tests.support.queueing import enqueue, notices
from tests.support.server import DAY, HOUR
from tests.support.words import english_graph


async def test_a_themes_last_weekday_counts_on_from_its_first_day(server):
    mod, week = server.moderator, {"first": "friday", "words": "snow"}
    await server.configure(games="shift")
    preview = await mod.slash("queue theme", **week, last="Monday")
    assert "Friday 9 January" in preview and "Monday 12 January" in preview
    offered = await mod.actor.autocomplete(server.channel, "queue theme", "last", "thu", **week)
    assert [each["value"] for each in offered] == ["2026-01-15"]


async def test_a_queued_day_is_secret_and_then_ranks_the_right_players(server, alice):
    mod, cheat = server.moderator, server.member("Cheat")

    async def answers():
        asked = [await alice.slash("solve", start="wheat", end="bread")]
        asked += [await alice.slash("archive", game="ladder", number=2)]
        return [each.text for each in asked]

    async def check_export(who, command):
        sheet = (await (await who.slash(command)).attachment()).lower()
        assert b"bread" not in sheet and b"toss" not in sheet

    before = await answers()
    await enqueue(server, "ladder", "tomorrow", start="wheat", end="bread", title="Coin *toss*")
    assert await answers() == before and "BREAD" in before[0]
    await check_export(alice, "privacy export")
    assert "toss" not in str(server.export())
    assert "still to come" in await mod.slash("puzzles export", first="tomorrow")

    await cheat.solve("ladder")
    await server.next_day()
    await check_export(mod, "puzzles export")
    assert "→" not in await alice.slash("solve", start="wheat", end="bread")
    for member in (mod, cheat, alice):
        await member.solve("ladder", over_par=member is alice)
    await mod.slash("puzzles ban", member=cheat.actor)
    await server.next_day()
    recap = server.latest("Recap of #2")
    shown = recap.text + str(recap.message.attachments[0].description)
    assert "📌 Coin *toss*" in recap and "1 player" in recap and "👑 +1 · Alice" in recap
    assert "Cheat" not in shown and "Moderator" not in shown


async def test_a_zone_skips_no_queued_date_and_a_lost_route_is_told(server):
    await server.configure(timezone="UTC-11", games="ladder")
    await enqueue(server, "ladder", "6 Jan", start="head", end="tail", title="Coins")
    await enqueue(server, "ladder", "7 Jan", start="cold", end="envy", title="Lost")
    await server.moderator.slash("dictionary block", words=" ".join(english_graph(4)["envy"]))
    await server.wait(19 * HOUR)
    await server.configure(timezone="UTC+14")
    await server.wait(2 * HOUR)
    await server.wait(DAY)
    _, tuesday, wednesday, *_ = server.dailies()
    assert "6 January" in tuesday.title and "HEAD → TAIL" in tuesday
    assert "7 January" in wednesday.title and "Lost" not in wednesday and "ENVY" not in wednesday
    (notice,) = notices(server)
    assert "no longer works" in notice
    assert "1 queued puzzle wasn't used" in await server.moderator.slash("puzzles status")
    await server.moderator.slash("queue remove", date="7 Jan")
    assert "No problems" in await server.moderator.slash("puzzles status")
