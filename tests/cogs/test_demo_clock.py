import asyncio

from bot.cli import demo
from tests.loopback import until


async def test_in_the_demo_a_race_starts_and_ends_as_real_time_passes(server, alice, monkeypatch):
    real_time, steps, shown = [0], asyncio.Queue(), []
    monkeypatch.setattr(demo, "monotonic", lambda: real_time[0])
    monkeypatch.setattr(demo, "_TICK_SECONDS", 0.005)
    await alice.slash("race", game="ladder", minutes=1)
    await server.member("Bob").click(server.public()[-1], "Join")
    lobby = server.public()[-1].text

    async def refresh():
        shown.append(server.public()[-1].text)

    going = asyncio.create_task(demo._keep_going(server, steps, refresh))
    for seconds, refreshes in ((100, 0), (21, 1), (61, 2)):
        await asyncio.sleep(0.02)
        real_time[0] += seconds
        await asyncio.sleep(0.02)
        await until(lambda: len(shown) == refreshes, 5)  # noqa: B023
    steps.put_nowait(None)
    await going
    print(lobby, *shown, sep="\n---\n")
    assert len({lobby, *shown}) == 3
