"""One server's trouble is its own: reported once, shown in the status, and soon over."""

from tests.loopback import HANG, ApiError, until
from tests.loopback.guilds import EVERYONE
from tests.process.stage import WATCH_THE_CLOCK, is_daily, staged


async def test_broken_servers_delay_nobody_are_told_once_and_recover():
    patient = WATCH_THE_CLOCK | {"cogs.framework.delivery.dispatcher.SECONDS_FOR_ONE_ATTEMPT": 3600}
    async with staged(5, constants=patient) as stage:
        hanging, deleted, denied, blocked, healthy = stage.servers
        discord, broken = stage.discord, (deleted, denied, blocked)
        hang = discord.faults.once(hanging.posting, HANG)
        deleted.guild.delete_channel(deleted.channel)
        for channel in (denied.channel, denied.guild.channel):
            denied.guild.overwrite(channel, deny=["embed_links"])
        automod = discord.faults.once(blocked.posting, ApiError(200000, status=400), times=1000)
        await healthy.status()  # Events come in order, so the bot now knows all of that.

        discord.clock.advance(days=1)
        await stage.posted(2, healthy)
        await stage.back_off(*broken)
        await until(lambda: hang.hits and all(server.notices for server in broken))
        assert hang.hits and hanging.numbers == [1]
        assert automod.hits == stage.failures(blocked) < 10
        assert not discord.rest.refusals, "permissions are checked before asking Discord"
        assert denied.notices[0].channel.recipient is denied.guild.owner.user
        causes = ("no longer exists", "Embed Links", "AutoMod")
        for server, cause in zip(broken, causes, strict=True):
            assert cause in server.notices[0].text and cause in await server.status()

        hang.stop()
        automod.stop()
        denied.guild.overwrite(denied.channel)
        deleted.channel = deleted.guild.add_channel("new")
        await deleted.set_up()
        discord.clock.advance(minutes=10)
        await stage.posted(2)
        assert [server.numbers for server in stage.servers] == [[1, 2], [2], *[[1, 2]] * 3]
        assert [len(server.notices) for server in stage.servers] == [0, 1, 1, 1, 0]
        for server in stage.servers:
            assert "No problems" in await server.status()


async def test_a_permission_given_back_in_any_way_is_used_at_once():
    async with staged(4) as stage:
        by_overwrite, by_edit, by_gift, unheard = stage.servers
        for server in (by_overwrite, unheard):
            server.guild.overwrite(server.channel, deny=["send_messages"])
        for guild in (by_edit.guild, by_gift.guild):
            guild.set_role_permissions(guild.everyone, "view_channel")
        await unheard.status()
        stage.discord.clock.advance(days=1)
        due_at = await stage.back_off(*stage.servers)

        by_overwrite.guild.overwrite(by_overwrite.channel)
        by_edit.guild.set_role_permissions(by_edit.guild.bot_role, *EVERYONE)
        by_gift.guild.give_bot_role(by_gift.guild.add_role("poster", *EVERYONE))
        await stage.posted(2, by_overwrite, by_edit, by_gift)
        stage.discord.gateway.invalidate()
        unheard.guild.overwrite(unheard.channel)
        await stage.posted(2, unheard)
        assert stage.discord.clock.time() < due_at
        assert [server.numbers for server in stage.servers] == [[1, 2]] * 4


async def test_a_request_that_never_ends_is_given_up_and_not_repeated():
    impatient = WATCH_THE_CLOCK | {"cogs.framework.delivery.dispatcher.SECONDS_FOR_ONE_ATTEMPT": 1}
    async with staged(constants=impatient) as stage:
        [server] = stage.servers
        hang = stage.discord.faults.once(server.posting, HANG, when=is_daily, after=True)
        stage.discord.clock.advance(days=1)
        await until(lambda: hang.hits and stage.failures(server))
        stage.discord.clock.advance(minutes=10)
        await stage.posted(2)
        assert server.numbers == [1, 2]


async def test_a_bug_in_making_puzzles_is_backed_off_from_and_reported():
    async with staged() as stage:
        [server] = stage.servers
        with stage.holding("bug"):
            stage.discord.clock.advance(days=1)
            await until(lambda: server.notices)
            assert "making the puzzles" in await server.status()
        assert stage.bot.log.count("ZeroDivisionError: a planted bug") == 1
        stage.discord.clock.advance(minutes=10)
        await stage.posted(2)
        assert server.numbers == [1, 2] and "No problems" in await server.status()


async def test_posts_owed_to_absent_servers_cost_nothing_and_follow_their_return():
    async with staged(3) as stage:
        removed, unavailable, healthy = stage.servers
        discord, absent = stage.discord, (removed, unavailable)
        with stage.holding(*(f"attempting-{server.id}" for server in absent)) as reached:
            discord.clock.advance(days=1)
            await until(reached)
            await stage.posted(2, healthy)
            stage.bot.kill()
        removed.guild.remove_bot()
        unavailable.guild.begin_outage()
        await stage.bot.start()

        discord.clock.advance(days=1)
        await stage.posted(3, healthy)
        assert not discord.rest.refusals and not any(map(stage.failures, absent))
        assert stage.rows("SELECT id FROM guilds WHERE removed_at") == [(removed.id,)]

        removed.guild.add_bot()
        unavailable.guild.end_outage()
        await stage.posted(2, *absent)
        for server in absent:
            assert server.numbers == [1, 2] and "6 January" in server.dailies[-1].text
        assert "Traceback" not in stage.bot.log
