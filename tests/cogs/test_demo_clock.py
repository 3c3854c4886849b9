import asyncio
from random import Random
from types import SimpleNamespace

from bot.cli import demo
from tests.loopback import until


async def test_in_the_demo_a_race_starts_and_ends_as_real_time_passes(server, alice, monkeypatch):
    real_time, steps, shown = [0], asyncio.Queue(), []
    monkeypatch.setattr(demo, "monotonic", lambda: real_time[0])
    monkeypatch.setattr(demo, "TICK_SECONDS", 0.005)
    await alice.slash("race", game="ladder", minutes=1)
    await server.member("Bob").click(server.public()[-1], "Join")

    async def refresh():
        shown.append(server.public()[-1].text)

    page = SimpleNamespace(refresh=refresh)
    going = asyncio.create_task(demo.keep_going(server, steps, page))
    await asyncio.sleep(0)
    real_time[0] += 100
    await asyncio.sleep(0.05)
    assert not shown
    real_time[0] += 21
    assert "Go!" in (await until(lambda: shown)).pop()
    real_time[0] += 61
    assert "ran out of time" in (await until(lambda: shown)).pop()
    assert page.capture_time == server.env.now()
    steps.put_nowait(None)
    await going


async def test_in_the_demo_the_post_fills_up_as_members_play(server, monkeypatch):
    real_time, steps, shown = [0], asyncio.Queue(), [""]
    monkeypatch.setattr(demo, "monotonic", lambda: real_time[0])
    monkeypatch.setattr(demo, "TICK_SECONDS", 0.005)
    members = [server.add_player(name) for name in ("Dodo", "Duchess")]
    company = demo.history.Regulars(server, members, Random(0))

    async def refresh():
        shown.append(server.dailies()[0].text)

    page = SimpleNamespace(refresh=refresh)
    going = asyncio.create_task(demo.keep_going(server, steps, page, company))
    await asyncio.sleep(0)
    real_time[0] += 30
    await until(lambda: "1 has played" in shown[-1])
    real_time[0] += 60
    await until(lambda: "2 have played" in shown[-1])
    steps.put_nowait(None)
    await going
