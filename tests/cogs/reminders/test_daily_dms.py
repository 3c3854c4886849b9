"""The daily DM."""

import asyncio

from bot.core.posting import following
from tests.support.dms import UNTIL_TOMORROW, numbers, refuse, reminders
from tests.support.server import DAY, HOUR


async def test_it_is_opt_in_daily_and_stops_at_the_button(new_server):
    server = new_server
    zoe, early, silent = map(server.stranger, ("Zoe", "Early", "Silent"))
    await silent.slash("ladder")
    for person in (zoe, early):
        assert "daily DM is on" in await person.slash("remind")
    assert not reminders(zoe)

    await server.wait(20 * HOUR + 5)
    await early.solve("shift")
    await server.wait(60)
    assert [numbers(each) for each in (zoe, early, silent)] == [[2], [], []]
    [dm] = reminders(zoe)
    assert dm.labels == ["Play ladder", "Play shift", "Stop daily DMs"]
    start = server.shared_today("ladder")["start"].upper()
    assert start in dm and "Type" in (await zoe.click(dm, "Play ladder")).labels

    assert "is off" in await zoe.slash("remind")
    assert "is on" in await zoe.slash("remind")
    await server.restart()
    await server.wait(HOUR)
    assert numbers(zoe) == [2]

    for _ in range(2):
        assert "is off" in await zoe.click(dm, "Stop daily DMs")
    await server.wait(DAY)
    assert (numbers(zoe), numbers(early)) == ([2], [3])
    assert "daily_dms" not in server.mentions_of(zoe.id)


async def test_closed_dms_are_told_at_once_and_stop_it_later(new_server):
    server, member = new_server, new_server.member("Zoe")
    zoe = member.in_dm()
    refuse(server, zoe, 403, 50278)
    assert "won't let me DM you" in await member.installed().slash("remind")
    server.env.inject_error("POST", "/users/@me/channels", status=400, code=40003)
    assert "still off" in await member.installed().slash("remind")
    assert not server.query("SELECT * FROM daily_dms")

    assert "is on" in await member.installed(in_server=True).slash("remind")
    assert "This is where it will arrive" in zoe.messages()[-1]
    refuse(server, zoe, 403, 50007)
    await server.wait(UNTIL_TOMORROW + DAY)
    assert not reminders(zoe)
    again = await zoe.slash("remind")
    assert "DMs were closed to me" in again and "is on" in again
    await server.wait(DAY)
    assert len(reminders(zoe)) == 1


async def test_an_outage_makes_it_late_but_never_stale(new_server):
    server, zoe = new_server, new_server.stranger("Zoe")
    await zoe.slash("remind")
    await server.restart(down_for=3 * DAY + 6 * HOUR)
    refuse(server, zoe, 404, 10003)
    await server.wait(60)
    assert not reminders(zoe)
    await server.wait(600)
    [dm] = reminders(zoe)
    assert "8 January" in dm.title

    closes_at = server.query("SELECT max(closes_at) FROM days")[0][0]
    await server.restart(down_for=closes_at + DAY - 300 - server.env.now().timestamp())
    await server.wait(600)
    assert [each.title[-10:].strip() for each in reminders(zoe)] == ["8 January", "10 January"]


async def test_it_comes_ten_at_a_time_and_rests_when_told_it_is_too_fast(new_server):
    server = new_server
    people = [server.stranger(f"P{index}") for index in range(21)]
    for person in people:
        await person.slash("remind")
    refuse(server, people[10], 400, 40003)
    sent = []
    for seconds in (20 * HOUR + 20, 500, 200):
        await server.wait(seconds)
        sent.append(sum(len(reminders(each)) for each in people))
    assert sent == [0, 19, 21]
    times = sorted(reminders(each)[0].message.created_at.timestamp() for each in people)
    assert times[10] - times[0] > 0.9


async def test_it_waits_behind_a_long_posting(home, monkeypatch):
    zoe, open_next_day = home.stranger("Zoe"), following.open_next_day
    await zoe.slash("remind")

    async def slowly(runtime, guild, lost):
        await asyncio.sleep(120)
        await open_next_day(runtime, guild)

    monkeypatch.setattr(following, "open_next_day", slowly)
    monkeypatch.setattr("cogs.reminders.sending.WAIT_FOR_SERVERS", 20)
    await home.wait(UNTIL_TOMORROW + 30)
    assert len(home.dailies()) == 1 and not reminders(zoe)
    await home.wait(90)
    assert len(home.dailies()) == 2 and numbers(zoe) == [2]
