"""Each server gets exactly one daily post a day."""

from datetime import timedelta

import pytest

from tests.loopback import DROP, HANG, until
from tests.process.stage import MONDAY_NOON, is_daily, staged, title_of

STEPS = ("open_next_day", "attempting", "record_post", "settle")


async def kill_at_every_point(stage):
    """Hold each server at another point of tomorrow's post, and kill the bot once."""
    *at_steps, unsent, unanswered = stage.servers
    faults = stage.discord.faults
    on_its_way = faults.once(unsent.posting, HANG, when=is_daily)
    taken = faults.once(unanswered.posting, HANG, when=is_daily, after=True)
    points = [f"{step}-{server.id}" for step, server in zip(STEPS, at_steps, strict=True)]
    with stage.holding(*points) as reached:
        stage.discord.clock.advance(days=1)
        await until(lambda: reached() and on_its_way.hits and taken.hits)
        stage.bot.kill()
    assert [len(server.dailies) for server in stage.servers] == [1, 1, 2, 2, 1, 2]
    return on_its_way


@pytest.mark.parametrize("minutes_down", [0, 60], ids=["nonce remembered", "nonce forgotten"])
async def test_a_kill_at_any_point_leaves_one_post(minutes_down, location):
    async with staged(6, database=location) as stage:
        discord = stage.discord
        on_its_way = await kill_at_every_point(stage)
        discord.clock.advance(minutes=minutes_down)
        discord.nonce_seconds = 3600  # For new messages only.
        await stage.bot.start()
        await stage.posted(2)

        # The dead bot's request arrives after its successor has looked in the history and posted.
        accepted = discord.rest.statuses[200]
        on_its_way.stop()
        await until(lambda: discord.rest.statuses[200] > accepted)

        assert [server.numbers for server in stage.servers] == [[1, 2]] * 6
        recorded = stage.rows("SELECT message_id FROM days WHERE number = 2 ORDER BY series_id")
        assert recorded == [(server.dailies[-1].id,) for server in stage.servers]
        assert "Traceback" not in stage.bot.log


async def test_after_a_long_outage_only_the_current_day_is_posted(location):
    async with staged(6, database=location) as stage:
        await kill_at_every_point(stage)
        before = [len(server.dailies) for server in stage.servers]
        stage.discord.clock.advance(days=9)
        await stage.bot.start()
        for server, count in zip(stage.servers, before, strict=True):
            await stage.posted(count + 1, server)
            assert server.numbers == list(range(1, count + 2))
            assert "14 January" in title_of(server.dailies[-1])


async def test_start_up_settles_a_post_that_was_backing_off(location):
    async with staged(database=location) as stage:
        [server], clock = stage.servers, stage.discord.clock
        stage.discord.faults.once(server.posting, 503, when=is_daily, after=True)
        unreadable = stage.discord.faults.once(server.reading, 503, times=1000)
        clock.advance(days=1)
        due_at = await stage.back_off(server)
        stage.bot.kill()
        unreadable.stop()
        await stage.bot.start()
        await stage.posted(2)
        assert server.numbers == [1, 2] and clock.time() < due_at


async def test_errors_and_dropped_connections_leave_one_post():
    effects = (429, 500, 502, 503, DROP)
    spoilers = [(effect, after) for effect in effects for after in (False, True)]
    async with staged(len(spoilers)) as stage:
        faults = [
            stage.discord.faults.once(server.posting, effect, when=is_daily, after=after)
            for server, (effect, after) in zip(stage.servers, spoilers, strict=True)
        ]
        stage.discord.clock.advance(days=1)
        await stage.posted(2)
        assert all(fault.hits for fault in faults)
        for server in stage.servers:
            assert server.numbers == [1, 2] and not server.notices
            assert "No problems" in await server.status()
        assert "Traceback" not in stage.bot.log


async def test_gateway_reconnects_in_the_middle_of_a_post_leave_one():
    async with staged() as stage:
        [server], gateway = stage.servers, stage.discord.gateway
        for number, cut in enumerate((gateway.reconnect, gateway.drop, gateway.invalidate), 2):
            logins = gateway.identifies + gateway.resumes
            reply = stage.discord.faults.once(server.posting, HANG, after=True, hook=cut)
            stage.discord.clock.advance(days=1)
            await until(lambda: gateway.identifies + gateway.resumes > logins)  # noqa: B023
            if cut == gateway.invalidate:  # A new session makes the scheduler look again.
                await until(lambda: stage.bot.log.count("Ready in") == 2)
            await server.status()
            reply.stop()
            await stage.posted(number)
        assert server.numbers == [1, 2, 3, 4]
        assert not stage.discord.rest.requests["get_history"], "no second attempt was even begun"


async def test_the_real_timer_posts_on_time_after_the_clock_has_jumped():
    async with staged(constants=None) as stage:
        [server] = stage.servers
        nine = MONDAY_NOON + timedelta(hours=21)
        stage.discord.clock.set(nine - timedelta(seconds=1))
        await server.moderator.slash("puzzles resume")  # Makes the scheduler look at the time.
        await stage.posted(2)
        assert server.numbers == [1, 2] and server.dailies[-1].created_at >= nine
