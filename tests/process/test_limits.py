"""Discord's limits are for the token, however many processes use it."""

import asyncio
from contextlib import asynccontextmanager

from tests.loopback import BotProcess, Discord, until
from tests.process.several import several
from tests.process.stage import MONDAY_NOON, QUICK_START, WATCH_THE_CLOCK, Server, tweaked


@asynccontextmanager
async def running(discord, database, *shard_ids):
    """They all start at once."""
    env = QUICK_START | tweaked(WATCH_THE_CLOCK)
    bots = [BotProcess(discord, database=database, shard_ids=ids, env=env) for ids in shard_ids]
    try:
        await asyncio.gather(*(bot.start() for bot in bots))
        yield bots
        assert not any("Traceback" in bot.log for bot in bots)
    finally:
        for bot in bots:
            bot.kill()
            print(bot.log)


async def test_two_processes_log_in_by_turns_and_post_within_one_limit(postgres):
    async with Discord(now=MONDAY_NOON, shards=4, rate_limit=50, answer_deadline=60) as discord:
        discord.gateway.login_buckets, discord.gateway.login_seconds = 2, 2
        servers = [Server(discord, f"Server {index}") for index in range(80)]
        async with running(discord, postgres.new_database(), "0-1", "2-3") as bots:
            assert (discord.gateway.identifies, discord.gateway.early_logins) == (4, 0)
            # Held until every post is ready, so that even a slow machine could outrun the limit.
            holds = [
                bots[discord.gateway.shard_of(each.guild) // 2].directory / f"attempting-{each.id}"
                for each in servers
            ]
            for hold, server in zip(holds, servers, strict=True):
                hold.touch()
                server.moderator.slash("puzzles setup", channel=server.channel)
            await until(lambda: all(hold.with_suffix(".reached").exists() for hold in holds), 60)
            for hold in holds:
                hold.unlink()
            await until(lambda: all(server.numbers == [1] for server in servers))
        assert not discord.rest.statuses[429]


async def test_the_operator_can_set_the_total_rate(location):
    async with Discord(now=MONDAY_NOON, rate_limit=10, answer_deadline=60) as discord:
        servers = [Server(discord, f"Server {index}") for index in range(15)]
        env = QUICK_START | tweaked(WATCH_THE_CLOCK) | {"DOUBLETS_REQUESTS_PER_SECOND": "10"}
        async with BotProcess(discord, database=location, env=env) as bot:
            holds = [bot.directory / f"attempting-{each.id}" for each in servers]
            for hold, server in zip(holds, servers, strict=True):
                hold.touch()
                server.moderator.slash("puzzles setup", channel=server.channel)
            await until(lambda: all(hold.with_suffix(".reached").exists() for hold in holds), 60)
            for hold in holds:
                hold.unlink()
            await until(lambda: all(server.numbers == [1] for server in servers))
        assert not discord.rest.statuses[429]


async def test_a_global_wait_costs_each_process_one_refusal(postgres):
    async with Discord(now=MONDAY_NOON, shards=2, answer_deadline=60) as discord:
        servers = [Server(discord, name) for name in ("One", "Other")]
        async with running(discord, postgres.new_database(), 0, 1) as bots:
            discord.throttle.hold_all(3600)
            for server in servers:
                bot = bots[discord.gateway.shard_of(server.guild)]
                await server.moderator.slash("puzzles setup", channel=server.channel)
                await until(lambda bot=bot: "told me to wait" in bot.log)
            assert discord.rest.statuses[429] == 2
            discord.clock.advance(minutes=61)
            await until(lambda: all(server.numbers == [1] for server in servers))
        assert discord.rest.statuses[429] == 2


async def test_processes_divide_the_refusals_that_an_address_is_allowed(postgres):
    few = WATCH_THE_CLOCK | {"cogs.framework.limits.rate_limiter.MOST_INVALID_IN_ALL": 2}
    async with several(postgres.new_database(), 2, few) as stage:
        refusal = stage.discord.faults.once("POST /channels/*/messages", 403, times=1000)
        for server in stage.servers:
            await server.moderator.slash("puzzles setup", channel=server.channel)
        await until(lambda: all("refused many" in bot.log for bot in stage.bots))
        assert refusal.hits == 2
