"""Resident memory with 10,000 servers, over a long stretch of every kind of play."""

from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from random import Random

from bot.i18n import ENGLISH
from bot.storage.tables import revisions, word_lists
from bot.storage.tables.revisions import Revision
from bot.storage.tables.word_lists import LexiconKey
from bot.words.edits import Edits
from bot.words.packing import pack
from cogs.framework.replies import APOLOGY
from tests.loopback import ECHO_BOT, BotProcess, Discord, until
from tests.support.words import english

from . import crowd, posting, resident
from .figures import MIB, Figure, mebibytes, note
from .history import NOW, bundled_key, todays_answer
from .uploads import made_up_words

SERVERS, EDITED, UPLOADED, SHARDS = 10_000, 500, 50, 4
POSTING = 500
"""Of the servers, these have a recap and a new day. A tenth of them have their own words too."""
INTERACTIONS = 100_000
_READINGS = 10
_IN_FLIGHT = 32


def _give_dictionaries(servers, db):
    """Each is different from every other, and each upload is as large as the bundled list."""
    rng, bundled, words = Random(0), bundled_key(db), english()
    rare = sorted(word for word in words.accepted - words.common if len(word) in (5, 6))
    invented = made_up_words(5000, lengths=(4, 5))
    for server in servers[:EDITED] + servers[-POSTING::20]:
        edits = Edits(frozenset(rng.sample(invented, 20)), frozenset(rng.sample(rare, 20)))
        server.lexicon_key = LexiconKey(bundled.list_id, word_lists.store_edits(db, edits))
        revisions._table.put(db, Revision(server.id, edits_id=server.lexicon_key.edits_id))
    for server in servers[EDITED : EDITED + UPLOADED] + servers[1 - POSTING :: 20]:
        own = replace(words, accepted=words.accepted - set(rng.sample(rare, 100)))
        server.lexicon_key = LexiconKey(word_lists.store_list(db, pack(own)))
        revisions._table.put(
            db, Revision(server.id, name="Ours", list_id=server.lexicon_key.list_id)
        )


def _visit(discord, server, rng):
    """Ten things that one new player does."""
    slash = discord.player(discord.guilds[server.id]).slash
    chain = todays_answer(server, "ladder")
    game, difficulty = rng.choice(("ladder", "shift")), rng.choice(("easy", "normal", "hard"))
    yield partial(slash, "ladder")
    yield partial(slash, "ladder", chain="zzzz")
    yield partial(slash, "ladder", chain=chain.split()[0])
    yield partial(slash, "hint", game=game)
    yield partial(slash, "ladder", chain=chain)
    yield partial(slash, "shift")
    yield partial(slash, "shift", word=todays_answer(server, "shift"))
    yield partial(slash, "practice", game=game, difficulty=difficulty)
    yield partial(slash, "leaderboard")
    yield partial(slash, "stats" if rng.random() < 0.1 else "champions")


def _play(discord, servers):
    """Three visits in five go to servers with their own words, so each reading sees them all."""
    rng, special = Random(0), EDITED + UPLOADED
    own_words, others = cycle(servers[:special]), cycle(servers[special:])
    for group in cycle((own_words, others, own_words, others, own_words)):
        yield from _visit(discord, next(group), rng)


def _is_answered(reply):
    assert reply.text != APOLOGY.render(ENGLISH)


def _size(bot):
    return resident.resident(resident.with_workshop(bot.pid))


async def _readings(discord, bot, actions, count):
    sizes = []
    for _ in range(count):
        some = islice(actions, INTERACTIONS // _READINGS)
        await crowd.flat_out(discord, some, _is_answered, _IN_FLIGHT)
        sizes.append(_size(bot))
    assert len(discord.gateway.sessions) == SHARDS
    return sizes


async def measure():
    async with Discord(now=NOW, shards=SHARDS) as discord:
        playing = crowd.add_servers(discord, SERVERS - POSTING)
        due = crowd.add_servers(discord, POSTING, players=8, post_hour=NOW.hour + 1)
        servers = playing + due
        async with BotProcess(discord, ECHO_BOT) as echo:
            [bare] = await _readings(discord, echo, crowd.first_answers(discord, servers), 1)
        async with crowd.doublets(discord, servers, partial(_give_dictionaries, servers)) as bot:
            await crowd.settled(bot)
            await posting.begin_posting(discord)
            await until(lambda: posting.posts_made(discord) >= 2 * POSTING, timeout=600)
            posted = _size(bot)
            sizes = await _readings(discord, bot, _play(discord, playing), _READINGS)
            # Drawing players' charts has kept the workshop alive, with all that it had loaded.
            own, workshop = (each.memory_info().rss for each in resident.with_workshop(bot.pid))
    most, warm, last = max(posted, *sizes), sizes[1], sizes[-1]
    extra, growth = (most - bare) / MIB, 100 * (last / warm - 1)
    return [
        Figure("most resident", *map(mebibytes, (most, bare)), "echo bot", extra, "<= 150", " MiB"),
        Figure(
            f"after {INTERACTIONS:,} interactions",
            *map(mebibytes, (last, warm)),
            *("after 20,000", growth, "<= 5", "%"),
        ),
        note(f"MiB after posting and every 10,000: {[size // MIB for size in (posted, *sizes)]}"),
        note(f"apart, at the end: the bot {mebibytes(own)}, its workshop {mebibytes(workshop)}"),
    ]
