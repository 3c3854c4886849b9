"""A process that stops owes nobody an answer, and one that starts again angers nobody."""

import asyncio

from bot.i18n import ENGLISH
from cogs.framework.replies.reply import APOLOGY
from tests.loopback import Discord, until
from tests.process.stage import QUICK_START, WATCH_THE_CLOCK, ForkedBot, staged


async def test_answers_in_flight_get_an_apology_at_a_stop():
    async with staged(constants={"cogs.framework.limits.answers.SECONDS_TO_FINISH": 0.1}) as stage:
        [server] = stage.servers
        with stage.holding("workers"):
            asked = [server.player(f"P{n}").slash("practice", game="ladder") for n in range(20)]
            await asyncio.gather(*(each.acknowledged() for each in asked))
            stopping = asyncio.create_task(stage.bot.stop())
            replies = await asyncio.gather(*(each.answer(timeout=10) for each in asked))
        assert {reply.text for reply in replies} == {APOLOGY.render(ENGLISH)}
        assert await stopping == 0 and "Traceback" not in stage.bot.log


async def test_the_last_logins_of_the_day_are_never_used():
    async with Discord(shards=2, answer_deadline=60) as discord:
        gateway = discord.gateway
        gateway.logins_allowed, gateway.logins_reset_after = 3, 0.2
        bot = ForkedBot(discord, env=QUICK_START).spawn()
        try:
            await until(lambda: "logins left" in bot.log or gateway.identifies)
            assert not gateway.identifies
            gateway.logins_allowed = 1000
            await bot.wait_until_ready()

            gateway.logins_allowed = 2
            gateway.invalidate(0)
            await until(lambda: bot.log.count("logins left") == 2 or gateway.identifies > 2)
            gateway.reconnect(1)
            await until(lambda: gateway.resumes, timeout=20)
            assert gateway.identifies == 2
            gateway.logins_allowed = 1000
            await until(lambda: gateway.all_connected)
            assert gateway.identifies == 3 and "Traceback" not in bot.log
        finally:
            bot.kill()
            print(bot.log)


async def test_a_ban_is_waited_out_across_restarts(location):
    async with staged(database=location, constants=WATCH_THE_CLOCK) as stage:
        discord, bot = stage.discord, stage.bot
        bot.kill()
        discord.throttle.ban(3600)
        for starts in (1, 2):
            bot.spawn()
            await until(lambda n=starts: bot.log.count("my address") == n or not bot.running)
            assert bot.running and await bot.stop() == 0
        assert discord.rest.invalid_requests == 1

        bot.spawn()
        await until(lambda: bot.log.count("my address") == 3)
        discord.clock.advance(minutes=61)
        await bot.wait_until_ready()
        assert discord.rest.invalid_requests == 1 and "Traceback" not in bot.log
