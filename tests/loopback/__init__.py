"""A Discord on 127.0.0.1, REST and gateway, for testing the real bot process.

    async with Discord(now=datetime(2027, 1, 4, 9, tzinfo=UTC)) as discord:
        guild = discord.add_guild()
        moderator, ann = discord.moderator(guild), discord.player(guild, "ann")
        async with BotProcess(discord, database=tmp_path / "bot.db") as bot:
            await moderator.slash("puzzles setup", channel=guild.channel)
            [post] = await until(lambda: guild.channel.posts)
            board = await ann.click(post, "Play ladder")
            modal = await ann.click(board, "Type")
            reply = await ann.submit(modal, "cold cord card")
            assert "CARD" in reply.text

            # Kill the bot once Discord has taken tomorrow's post, before it hears so.
            fault = discord.faults.once(CREATE_MESSAGE, DROP, after=True, hook=bot.kill)
            discord.clock.advance(days=1)
            await until(lambda: fault.hits)
            await bot.start()

Thread archiving and expiring attachment URLs are not modelled. A request for a route that the
stand-in lacks fails the test when the `async with` block ends.
"""

from .errors import ApiError
from .faults import CALLBACK, CREATE_MESSAGE, DROP, HANG
from .interactions import NoAnswer
from .players import Upload
from .process import ECHO_BOT, BotProcess
from .stand_in import Discord
from .throttle import ROUTE_LIMITS
from .waiting import until

__all__ = [
    "CALLBACK",
    "CREATE_MESSAGE",
    "DROP",
    "ECHO_BOT",
    "HANG",
    "ROUTE_LIMITS",
    "ApiError",
    "BotProcess",
    "Discord",
    "NoAnswer",
    "Upload",
    "until",
]
