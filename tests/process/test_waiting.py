"""When Discord makes the bot wait, the right things wait and nothing is lost."""

import asyncio

from tests.loopback import HANG, until
from tests.loopback.errors import ApiError
from tests.loopback.faults import CALLBACK
from tests.process.stage import WATCH_THE_CLOCK, staged, title_of


def recaps(server):
    return [post for post in server.channel.posts if title_of(post).startswith("Recap")]


async def test_a_ban_a_bad_token_or_a_global_wait_stops_every_server_and_drops_nothing():
    one_at_a_time = WATCH_THE_CLOCK | {"cogs.posting.scheduler.SERVERS_AT_ONCE": 1}
    async with staged(3, constants=one_at_a_time) as stage:
        discord, first = stage.discord, stage.servers[0]
        troubles = {
            "blocking my address": lambda: discord.throttle.ban(3600),
            "accepting my token": lambda: setattr(discord.rest, "accepts_token", False),
            "told me to wait": lambda: discord.throttle.hold_all(3600),
        }
        alice = first.player("Alice")
        for number, (cause, begin) in enumerate(troubles.items(), 1):
            await alice.slash("ladder", chain=stage.solution(first, number))
            before = discord.rest.invalid_requests
            with stage.holding(*(f"open_next_day-{server.id}" for server in stage.servers)):
                discord.clock.advance(hours=23 if number == 1 else 22.9)
                begin()
            await until(lambda: cause in stage.bot.log)  # noqa: B023
            discord.clock.advance(seconds=45)
            await asyncio.sleep(0.2)
            assert discord.rest.invalid_requests == before + 1
            discord.rest.accepts_token = True
            discord.clock.advance(hours=1.1)
            await stage.posted(number + 1)
        assert [server.numbers for server in stage.servers] == [[1, 2, 3, 4]] * 3
        assert len(recaps(first)) == 3 and "Traceback" not in stage.bot.log


async def test_many_refusals_of_any_kind_stop_the_bot_short_of_a_ban():
    few = WATCH_THE_CLOCK | {
        "cogs.framework.limits.rate_limiter.MOST_INVALID": 2,
        "cogs.posting.scheduler.SERVERS_AT_ONCE": 1,
    }
    async with staged(4, constants=few) as stage:
        refusal = stage.discord.faults.once("POST /channels/*/messages", 403, times=1000)
        stage.discord.clock.advance(days=1)
        await until(lambda: "refused many" in stage.bot.log)
        await asyncio.sleep(0.2)
        assert refusal.hits == 2
        refusal.stop()
        stage.discord.clock.advance(minutes=11)
        await stage.posted(2)


async def test_refused_boards_count_towards_that_too():
    async with staged(constants={"cogs.framework.limits.rate_limiter.MOST_INVALID": 2}) as stage:
        [server] = stage.servers
        stage.discord.faults.once(CALLBACK, 403, times=2, when=lambda call: "Par" in str(call.body))
        for name in ("Alice", "Hatter"):
            server.player(name).slash("ladder")
        await until(lambda: "refused many" in stage.bot.log)


async def test_a_limited_or_slow_edit_holds_up_only_itself():
    one_place = WATCH_THE_CLOCK | {
        "cogs.posting.scheduler.SERVERS_AT_ONCE": 1,
        "cogs.framework.delivery.sender.SLOW_AFTER": 0.1,
    }
    async with staged(3, constants=one_place) as stage:
        discord, (limited, slow, _) = stage.discord, stage.servers
        ladders = []
        for server in (limited, slow):
            await server.player("Alice").slash("coop")
            ladders.append(server.channel.posts[-1])
        unedited = [ladder.text for ladder in ladders]
        discord.throttle.hold_old_edits(limited.channel, 40 * 24 * 3600)
        hang = discord.faults.once(f"PATCH /channels/{slow.channel.id}/messages/*", HANG)
        [(closes_at,)] = stage.rows("SELECT max(closes_at) FROM puzzles WHERE mode = 'coop'")
        discord.clock.advance(seconds=closes_at - discord.clock.time() + 1)
        await until(lambda: hang.hits and discord.rest.invalid_requests)
        await stage.posted(2)

        discord.clock.advance(days=1)
        await stage.posted(3)
        assert "is on!" in (await slow.player("Hatter").slash("race", game="shift")).text
        assert [ladder.text for ladder in ladders] == unedited
        assert hang.hits == discord.rest.invalid_requests == 1

        hang.stop()
        discord.clock.advance(days=40)
        await until(lambda: not {ladder.text for ladder in ladders} & set(unedited))


async def test_a_card_that_discord_has_not_taken_is_not_called_shared():
    async with staged(constants=WATCH_THE_CLOCK | {"cogs.play.sharing.PATIENCE": 0.1}) as stage:
        [server] = stage.servers
        alice = server.player("Alice")
        board = await alice.slash("ladder", chain=stage.solution(server, 1))
        hang = stage.discord.faults.once(server.posting, HANG)
        for _ in range(2):
            press = alice.click(board, "Share")
            [answer] = await until(lambda: press.followups)  # noqa: B023
            assert "hasn't taken your card" in answer.text
        hang.stop()
        await stage.posted(1)
        assert sum("solved" in title_of(post) for post in server.channel.posts) == 1


async def test_a_season_that_could_not_be_announced_for_days_is_announced_late():
    async with staged(2) as stage:
        denied, refused = stage.servers
        for server in stage.servers:
            await server.player("P1").slash("ladder", chain=stage.solution(server, 1))
        denied.guild.overwrite(denied.channel, deny=["send_messages"])
        refusal = stage.discord.faults.once(refused.posting, ApiError(50013), times=1000)
        await denied.status()
        stage.discord.clock.advance(days=28)
        failing = "SELECT id FROM deliveries WHERE kind = 'season' AND failures > ?"
        await until(lambda: len(stage.rows(failing, 0)) == 2)
        stage.discord.clock.advance(days=3)
        await until(lambda: len(stage.rows(failing, 1)) == 2)
        denied.guild.overwrite(denied.channel)
        refusal.stop()
        stage.discord.clock.advance(minutes=11)
        await stage.posted(2)
        for server in stage.servers:
            season, daily = server.channel.posts[-2:]
            assert "January" in season.text and "P1" in season.text
            assert "4 February" in title_of(daily)
