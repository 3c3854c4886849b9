"""Nothing that Discord sends, or fails to send, ends the process or a handler."""

import asyncio
import json

from tests.loopback import DROP, Upload, until
from tests.process.stage import staged, title_of

HALF = "\ud83d"


async def test_half_an_emoji_is_mended_where_it_enters(location):
    async with staged(database=location) as stage:
        [server] = stage.servers
        ann = server.player(f"Q 🪜 \\ud83d{HALF}")
        assert "Ladder" in (await ann.slash("help")).text
        assert "Sorry" not in (await ann.slash("ladder", chain=f"\udc00 co{HALF}ld")).text
        assert "Solved" in (await ann.slash("ladder", chain=stage.solution(server, 1))).text
        mended = "Q 🪜 \\ud83d\ufffd"
        assert stage.rows("SELECT name FROM members WHERE user_id = ?", ann.id) == [(mended,)]
        assert "\ufffd" in (await ann.slash("leaderboard")).text
        assert "Sorry" not in (await ann.slash("privacy export")).text
        assert "Sorry" not in (await ann.ask(f"help {HALF}")).text

        words = Upload("words.json", json.dumps(["cold", "cord", f"wa{HALF}m"]).encode())
        preview = await server.moderator.slash("dictionary upload", file=words, name=HALF)
        assert "Sorry" not in preview.text and HALF not in preview.text
        assert "Traceback" not in stage.bot.log


async def test_an_event_that_cannot_be_read_is_logged_and_skipped():
    async with staged(2) as stage:
        gateway, (server, broken) = stage.discord.gateway, stage.servers
        for event in ("INTERACTION_CREATE", "MESSAGE_CREATE", "GUILD_ROLE_CREATE"):
            gateway.dispatch(server.guild, event, {"id": "no number"})
        gateway.sessions[0].connection.outbox.put_nowait('{"op": 0, "t": ')
        gateway.dispatch(broken.guild, "GUILD_CREATE", broken.guild.payload() | {"roles": [{}]})
        hidden_voice = {"id": "5", "type": 2, "name": "___hidden___", "position": 0}
        whole = server.guild.payload() | {"unavailable": False}
        whole["channels"].append(hidden_voice)
        gateway.dispatch(server.guild, "GUILD_CREATE", whole)
        async with asyncio.timeout(20):
            assert "No problems" in await server.status()
        assert stage.bot.log.count("Skipped") == 5 and gateway.identifies == 1


async def test_a_reply_that_discord_took_without_saying_so_counts_as_answered():
    async with staged() as stage:
        discord, [server] = stage.discord, stage.servers
        players = [server.player(f"P{number}") for number in range(6)]
        solved = [
            await each.slash("ladder", chain=stage.solution(server, 1)) for each in players[:2]
        ]
        board = await players[2].slash("ladder")

        def spoil(interaction, effect=502):
            discord.faults.once(f"POST /interactions/{interaction.id}/*", effect, after=True)
            return interaction

        with stage.holding("workers"):
            deferred = spoil(players[3].slash("practice", game="ladder"))
            pressed = [
                spoil(players[0].click(solved[0], "Share")),
                spoil(players[1].click(solved[1], "Share"), DROP),
                spoil(players[2].click(board, "Type")),
                spoil(players[4].slash("help")),
                spoil(players[5].slash("ladder")),
            ]
            await deferred.acknowledged()
        await until(lambda: all(each.refusals for each in (deferred, *pressed)), timeout=20)
        assert "Par" in (await deferred).text
        await until(lambda: all(press.followups for press in pressed[:2]), timeout=20)
        await until(lambda: sum("solved" in title_of(post) for post in server.channel.posts) == 2)
        assert await stage.bot.stop() == 0 and "ERROR" not in stage.bot.log
