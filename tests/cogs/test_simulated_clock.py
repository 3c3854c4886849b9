import asyncio
import time


async def test_the_clock_moves_on_when_a_short_timer_has_just_fallen_due(server):
    fired = []
    with server.as_the_bot():
        asyncio.get_running_loop().call_later(0.001, fired.append, True)
    time.sleep(0.01)  # The loop must find the timer overdue.
    for _ in range(2):
        await asyncio.sleep(0)
    before = server.env.now()
    await server.wait(60)
    assert fired and (server.env.now() - before).total_seconds() >= 60
