"""However the app was added, and whatever a server restricts, the bot says what is so."""

from tests.loopback import BotProcess, Discord, until
from tests.process.stage import WATCH_THE_CLOCK, Server, staged, title_of, tweaked


async def test_a_failed_sync_is_retried_and_keeps_the_command_for_activities():
    async with Discord(answer_deadline=60) as discord:
        discord.enable_activities()
        failure = discord.faults.once("PUT /applications/*/commands", 400, times=1000)
        soon = tweaked({"cogs.framework.commands.registration.FIRST_RETRY": 0.05})
        async with BotProcess(discord, env=soon) as bot:
            assert "Couldn't register the commands" in bot.log
            failure.stop()
            await until(lambda: "Registered" in bot.log)
            assert {"launch", "ladder"} <= {command["name"] for command in discord.commands}

            guild = discord.add_guild(with_bot=False)
            moderator = discord.moderator(guild)
            for answer in (
                await moderator.slash("ladder"),
                await moderator.slash("puzzles setup", channel=guild.channel),
            ):
                assert "oauth2/authorize" in answer.text and "scope=bot" in answer.text


async def test_one_shards_new_session_shows_who_left_and_who_came_back(location):
    async with staged(0, shards=2, constants=WATCH_THE_CLOCK, database=location) as stage:
        discord, gateway = stage.discord, stage.discord.gateway
        servers = [Server(discord, f"Server {index}") for index in range(4)]
        back, kicked = (each for each in servers if gateway.shard_of(each.guild) == 1)
        for server in servers:
            await server.set_up()

        def removed():
            return stage.rows("SELECT id FROM guilds WHERE removed_at IS NOT NULL")

        back.guild.remove_bot()
        await until(lambda: removed() == [(back.id,)])
        with gateway.session_lost(1):
            back.guild.add_bot()
            kicked.guild.remove_bot()
        await until(lambda: removed() == [(kicked.id,)], timeout=30)
        discord.clock.advance(days=1)
        await stage.posted(2, *(each for each in servers if each is not kicked))
        assert not discord.rest.refusals


async def test_two_factor_and_limited_uploads_are_named_and_the_recap_goes_out_as_text():
    async with staged() as stage:
        [server] = stage.servers
        guild, alice = server.guild, server.player("P1")
        role = guild.add_role("Puzzlers")
        owner = stage.discord.player(guild, user=guild.owner.user, permissions=["administrator"])
        await owner.slash("puzzles settings", reminder_role=role)
        guild.requires_two_factor = guild.uploads_limited = True
        await alice.slash("ladder", chain=stage.solution(server, 1))
        assert "two-factor" in (await alice.slash("remind")).text
        assert "two-factor" in await server.status()
        assert "limited file uploads" in (await alice.slash("privacy export")).text
        stats = (await alice.slash("stats")).text
        assert "limited file uploads" in stats and "P1" in stats

        stage.discord.clock.advance(days=1)
        await stage.posted(2)
        recap = server.channel.posts[-2]
        assert title_of(recap).startswith("Recap") and not recap.attachments
        assert "limited file uploads" in (await server.moderator.slash("puzzles export")).text
        status = await server.status()
        assert "limited file uploads" in status and "two-factor" not in status
        assert "Traceback" not in stage.bot.log
