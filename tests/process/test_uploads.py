import asyncio
from random import Random
from string import ascii_lowercase

from tests.loopback import Discord, Upload
from tests.process.stage import ForkedBot


async def test_other_servers_are_answered_during_a_big_upload_and_a_huge_one_is_refused():
    rng = Random(0)
    words = "\n".join("".join(rng.choices(ascii_lowercase, k=7)) for _ in range(100_000))
    async with Discord(answer_deadline=60) as discord:
        uploading, playing = discord.add_guild(), discord.add_guild()
        moderator, ann = discord.moderator(uploading), discord.player(playing, "ann")
        async with ForkedBot(discord):
            await discord.moderator(playing).slash("puzzles setup", channel=playing.channel)
            file = Upload("big.txt", words.encode())
            upload = asyncio.ensure_future(
                moderator.slash("dictionary upload", file=file, name="Big")
            )
            answered = 0
            while not upload.done() or "Reading your list" in upload.result().text:
                assert "Step 1" in (await ann.slash("ladder", chain="zzzz")).text
                answered += 1
                await asyncio.sleep(0.02)
            assert "words kept" in upload.result().text and answered > 5

            huge = Upload("huge.txt", bytes(10 * 2**20 + 1))
            assert (
                "10 MiB" in (await moderator.slash("dictionary upload", file=huge, name="H")).text
            )
