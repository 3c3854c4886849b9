"""Peak memory of all the bot's processes: on a small host, in an upload, and with many servers."""

import shutil
from datetime import timedelta
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import networkx

from bot.words.bundled import bundled
from tests.loopback import ECHO_BOT, BotProcess, Discord, until
from tests.support.databases import query
from tests.support.words import oracle_graph

from . import crowd
from .figures import MIB, Figure, mebibytes, memory_limit
from .history import NOW, todays_answer
from .resident import peak_during

ROOT = Path(__file__).parents[2]
LANGUAGES = ("en", "de", "es", "fr", "pt")
PLAYERS = 3
UPLOADED_WORDS = 200_000
SERVERS, SHARDS, INTERACTIONS = 10_000, 4, 6000
_IN_FLIGHT = 32
_DEFAULT_POST_HOUR = 9
_LADDER = "SELECT start, goal FROM puzzles WHERE series_id = ? AND game = 'ladder' AND number = 1"


@cache
def _common_graph(language, length):
    return oracle_graph([word for word in bundled(language).common if len(word) == length])


async def _shown(interaction):
    reply = await interaction
    assert crowd.is_card(reply), reply.text
    return reply


async def _play_a_day(discord, bot, guild, language):
    moderator = discord.moderator(guild)
    await _shown(moderator.slash("puzzles setup", channel=guild.channel, language=language))
    await until(lambda: guild.channel.posts)
    [(start, goal)] = query(bot.database, _LADDER, guild.id)
    route = networkx.shortest_path(_common_graph(language, len(start)), start, goal)
    for difficulty in islice(cycle(("easy", "normal", "hard")), PLAYERS):
        slash = discord.player(guild).slash
        for game in ("ladder", "shift"):
            await _shown(slash(game))
            await _shown(slash("hint", game=game))
        await _shown(slash("ladder", chain=" ".join(route)))
        await _shown(slash("review", game="ladder"))
        await slash("define", word=goal)
        await _shown(slash("leaderboard"))
        assert (await slash("stats")).attachments
        for game in ("ladder", "shift"):
            await _shown(slash("practice", game=game, difficulty=difficulty))


async def _live_a_day(discord, bot, languages):
    guilds = list(discord.guilds.values())
    for guild, language in zip(guilds, languages, strict=True):
        await _play_a_day(discord, bot, guild, language)
    await crowd.reach(discord, NOW.replace(hour=_DEFAULT_POST_HOUR) + timedelta(days=1))
    await until(lambda: all(len(guild.channel.posts) >= 3 for guild in guilds))
    for guild in guilds:
        assert any(post.attachments for post in guild.channel.posts), "no recap has a picture"
    assert (await discord.moderator(guilds[-1]).slash("puzzles export")).attachments


async def _peak_of_a_day(languages, **env):
    async with Discord(now=NOW) as discord:
        for _ in languages:
            discord.add_guild()
        async with BotProcess(discord, env=env) as bot:
            return await peak_during(bot, _live_a_day(discord, bot, languages))


async def five_languages():
    work = "Five servers in five languages, for a day with pictures and an export"
    return [memory_limit(work, await _peak_of_a_day(LANGUAGES), 160)]


async def english_only():
    """Both bots are copies of this one, but the peer has no file of another language."""
    peaks = []
    for left_out in ((), LANGUAGES[1:]):
        with TemporaryDirectory() as folder:
            for package in ("bot", "cogs", "data"):
                ignore = shutil.ignore_patterns(*left_out)
                shutil.copytree(ROOT / package, Path(folder, package), ignore=ignore)
            peaks.append(await _peak_of_a_day(["en"], PYTHONPATH=folder))
    ours, peer = map(mebibytes, peaks)
    peer = f"other languages deleted, {peer}"
    return [Figure("That day, in one English server", ours, peer, peaks[0] / peaks[1], "≤ 1.05")]


async def upload():
    async def upload_and_play(moderator):
        sent = moderator.slash("dictionary upload", file=file, name="Big")
        await until(lambda: crowd.is_read(sent), 120)
        assert f"{UPLOADED_WORDS:,}" in sent.result.text, sent.result.text
        await moderator.click(sent.result, "Use")
        await _shown(moderator.slash("practice", game="ladder", length=5))

    file = crowd.upload_of(UPLOADED_WORDS)
    async with Discord(now=NOW) as discord:
        guild = discord.add_guild()
        moderator = discord.moderator(guild)
        async with BotProcess(discord) as bot:
            await _shown(moderator.slash("puzzles setup", channel=guild.channel))
            peak = await peak_during(bot, upload_and_play(moderator))
    return [memory_limit(f"Uploading and using {UPLOADED_WORDS:,} words", peak, 256)]


def _visits(discord, servers):
    rng = Random(0)
    for server in cycle(servers):
        slash = discord.player(discord.guilds[server.id]).slash
        game = rng.choice(("ladder", "shift"))
        yield partial(slash, game)
        yield partial(slash, "hint", game="shift")
        yield partial(slash, "ladder", chain=todays_answer(server, "ladder"))
        yield partial(slash, "practice", game=game, difficulty="normal")
        yield partial(slash, "leaderboard")
        if rng.random() < 0.05:
            yield partial(slash, "stats")


def _is_answered(reply):
    assert crowd.is_card(reply), reply.text


async def many_servers():
    async def peak_of(bot, actions, check):
        async with bot:
            await crowd.settled(bot)
            play = crowd.flat_out(discord, islice(actions, INTERACTIONS), check, _IN_FLIGHT)
            return await peak_during(bot, play)

    async with Discord(now=NOW, shards=SHARDS) as discord:
        servers = crowd.add_servers(discord, SERVERS)
        answers = crowd.first_answers(discord, servers)
        echo = await peak_of(BotProcess(discord, ECHO_BOT), answers, lambda _: None)
        bot = crowd.doublets(discord, servers)
        ours = await peak_of(bot, _visits(discord, servers), _is_answered)
    sizes = mebibytes(ours), f"echo bot, {mebibytes(echo)}"
    work = f"{SERVERS:,} servers at play"
    return [Figure(work, *sizes, (ours - echo) / MIB, "≤ 150", " MiB more")]
