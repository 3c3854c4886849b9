"""The daily DM against real rate limits, refusals and kills."""

from tests.loopback import HANG, until
from tests.loopback.errors import ApiError
from tests.process.stage import DAILY, WATCH_THE_CLOCK, staged, title_of

QUICK = WATCH_THE_CLOCK | {
    "cogs.reminders.sending.HEAD_START": 0.2,
    "cogs.reminders.sending.LONGEST_SLEEP": 0.05,
    "cogs.reminders.sending.SECONDS_BETWEEN": 0.05,
    "cogs.reminders.sending.WAIT_FOR_SERVERS": 0.05,
    "cogs.reminders.dms.REST_AFTER_A_FAILURE": 0,
}


def received(people):
    return [sum(bool(DAILY.match(title_of(dm))) for dm in each.dms) for each in people]


async def test_one_each_after_the_servers_through_a_kill_and_refusals(location):
    async with staged(2, constants=QUICK, database=location) as stage:
        discord, faults = stage.discord, stage.discord.faults
        players = [stage.servers[0].player(f"P{index}") for index in range(5)]
        people = [each.at(discord.dm_channel(each.user)) for each in players]
        for person in people:
            assert "is on" in (await person.slash("remind")).text
        unsent, unanswered, limited, closed, _ = (
            f"POST /channels/{each.channel.id}/messages" for each in people
        )
        on_its_way = faults.once(unsent, HANG)
        taken = faults.once(unanswered, HANG, after=True)
        faults.once(limited, 429, seconds=0.1)
        refusal = faults.once(closed, ApiError(50007), times=9)

        discord.clock.advance(days=1)
        put_off = "SELECT 1 FROM daily_dms WHERE due_at IS NULL OR due_at > ?"
        await until(lambda: on_its_way.hits and taken.hits)
        await until(lambda: len(stage.rows(put_off, discord.clock.time())) == 3)
        stage.bot.kill()
        assert received(people) == [0, 1, 0, 0, 1]
        assert max(each.dailies[1].id for each in stage.servers) < people[1].dms[-1].id

        discord.clock.advance(hours=1)  # Discord forgets the nonces.
        await stage.bot.start()
        await until(lambda: len(stage.rows(put_off, discord.clock.time() + 3600)) == 5)
        assert received(people) == [1, 1, 1, 0, 1]
        assert refusal.hits == 1 and not discord.rest.requests["open_dm"]
        assert "Traceback" not in stage.bot.log
