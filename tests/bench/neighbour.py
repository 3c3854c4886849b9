"""What one server's players notice while another does the worst that the limits allow."""

import asyncio
import time
from collections import Counter
from functools import partial
from itertools import islice, product
from random import Random
from string import ascii_lowercase

import psutil

from bot.i18n import ENGLISH
from bot.puzzles.games import GAMES
from bot.storage.tables import revisions, word_lists
from bot.storage.tables.revisions import Revision
from bot.words.edits import Edits
from bot.words.packing import pack
from bot.words.wordlist import WordList
from cogs.framework.replies import APOLOGY
from tests.loopback import Discord, Upload, until

from . import crowd, posting, resident
from .figures import MIB, Figure, mebibytes, note, slow_down
from .history import NOW, todays_answer
from .uploads import is_read, largest_upload, made_up_words

SECONDS = 20
DENSEST, LONGEST = 115_000, 800_000
_EDITS = 5000
_IN_FLIGHT = 40
_MOST_MIB = 500


def _give_the_worst_list(server, dense, db):
    """Just inside the limit on links, with as many longer words as a file has room for."""
    words = frozenset((*dense, *made_up_words(LONGEST, lengths=(6,))))
    added = islice(map("".join, product(ascii_lowercase, repeat=5)), 0, None, 37)
    edits = Edits(frozenset(islice(added, _EDITS // 2)), frozenset(dense[-_EDITS // 2 :]))
    list_id = word_lists.store_list(db, pack(WordList(words, words, words)))
    edits_id = word_lists.store_edits(db, edits)
    revisions._table.put(db, Revision(server.id, name="Dense", list_id=list_id, edits_id=edits_id))


def _floods(discord, guild, dense):
    """Each kind of request, with how many of it are always waiting."""
    rng, file = Random(0), Upload("big.txt", largest_upload())

    # A new person each time, since one person's requests are rationed.
    def member(command, **options):
        return discord.player(guild).slash(command, **options)

    def moderator(command, **options):
        return discord.moderator(guild).slash(command, **options)

    def practise():
        game, length = rng.choice(("ladder", "shift")), rng.choice((4, 4, 5, 6))
        return member("practice", game=game, difficulty="hard", length=length)

    def solve():
        start, end = rng.sample(dense[:-_EDITS], 2)
        return member("solve", start=start, end=end)

    return {
        "practice": (practise, _IN_FLIGHT),
        "solve": (solve, _IN_FLIGHT),
        "upload": (partial(moderator, "dictionary upload", file=file, name="Big"), 2),
        "export": (partial(moderator, "dictionary export"), 2),
    }


async def _keep_sending(name, send, answered):
    while True:
        request = send()
        reply = await request.answer(timeout=600)
        await until(partial(is_read, request), 600, every=0.1)
        assert reply.text != APOLOGY.render(ENGLISH)
        answered[name] += 1
        await asyncio.sleep(2)


async def _play(discord, server, waits):
    """A wait lasts until the answer itself, not until a deferral."""
    while True:
        slash = discord.player(discord.guilds[server.id]).slash
        for name, options in (
            ("hint", {"game": "ladder"}),
            ("hint", {"game": "shift"}),
            ("ladder", {"chain": todays_answer(server, "ladder")}),
        ):
            began = time.perf_counter()
            reply = await slash(name, **options)
            waits[name].append(time.perf_counter() - began)
            assert ("💡" if name == "hint" else "points") in reply.text, reply.text
        await asyncio.sleep(0.1)


async def measure():
    dense = Random(0).sample(list(map("".join, product(ascii_lowercase, repeat=4))), DENSEST)
    async with Discord(now=NOW, answer_deadline=60) as discord:
        [playing] = crowd.add_servers(discord, 1)
        worst, due = crowd.add_servers(discord, 2, post_hour=NOW.hour + 1)
        floods = _floods(discord, discord.guilds[worst.id], dense)
        prepare = partial(_give_the_worst_list, worst, dense)
        async with crowd.doublets(discord, [playing, worst, due], prepare) as bot:
            await crowd.settled(bot)
            # A bot that has posted before has the bundled list's search structures built.
            for game in GAMES:
                await discord.player(discord.guilds[playing.id]).slash("hint", game=game)
            # So the puzzles that were made ahead won't do, and both are made at the hour.
            for server in (worst, due):
                moderator = discord.moderator(discord.guilds[server.id])
                await moderator.slash("puzzles settings", wrap=False)
            waits, answered = {"ladder": [], "hint": []}, Counter()
            with crowd.steady_stand_in():
                async with asyncio.TaskGroup() as group:
                    tasks = [group.create_task(_play(discord, playing, waits))]
                    for name, (send, count) in floods.items():
                        senders = (_keep_sending(name, send, answered) for _ in range(count))
                        tasks += map(group.create_task, senders)
                    await asyncio.sleep(SECONDS / 2)
                    hour = await posting.begin_posting(discord)
                    await until(lambda: discord.guilds[due.id].channel.posts, timeout=120)
                    late = time.perf_counter() - hour
                    await asyncio.sleep(SECONDS / 2)
                    for task in tasks:
                        task.cancel()
            lasting = resident.with_workshop(bot.pid)
            peaks = [resident.peak(each.pid) for each in lasting]
            peak = sum(peaks)
            others = set(psutil.Process(bot.pid).children()) - set(lasting)
            readers = sum(resident.peak(each.pid) for each in others)
            began = time.perf_counter()
            assert await bot.stop() == 0
            stopping = time.perf_counter() - began
    return [
        slow_down("slowest answer next door", max(waits["ladder"]), 1, "bound", "< 1"),
        slow_down("slowest hint next door", max(waits["hint"]), 1, "bound", "< 1"),
        slow_down("lateness of the post next door", late, 5, "bound", "< 1"),
        Figure(
            "peak resident",
            *(mebibytes(peak), f"{_MOST_MIB} MiB", "bound", peak / MIB / _MOST_MIB, "< 1"),
        ),
        slow_down("stopping", stopping, 10, "bound", "< 1"),
        note(f"peaks of the bot and its workshop: {', '.join(map(mebibytes, peaks))}"),
        note(f"requests next door: {sum(map(len, waits.values()))}"),
        note(f"the flood's requests answered or refused: {dict(answered)}"),
        note(f"the reader's own process: {mebibytes(readers)}"),
    ]
