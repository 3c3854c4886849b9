"""Every command and button, at first use and warm, in a small server and in a large one."""

import re
from functools import partial
from pathlib import Path
from statistics import median

from tests.loopback import Discord

from . import crowd
from .figures import Figure, duration, time_limit
from .history import NOW
from .tour import Tour

SIZES = {
    "small": {"days": 3, "players": 8},
    "large": {"days": 365, "players": 5000, "one_day_in": 25, "words": 350_000},
}
MOST_MS = 300
WORST_SHOWN = 8
_COGS = Path(__file__).parents[2] / "cogs"
_SUBCOMMAND_OR_GROUP = 1, 2


def _commands(declared, path="/"):
    for each in declared:
        options = each.get("options", ())
        if below := [option for option in options if option["type"] in _SUBCOMMAND_OR_GROUP]:
            yield from _commands(below, f"{path}{each['name']} ")
        else:
            yield path + each["name"]
            if any(option.get("autocomplete") for option in options):
                yield f"typing {path}{each['name']}"


def _buttons():
    """Discord is told of the commands, but not of these."""
    source = "".join(path.read_text("utf-8") for path in _COGS.rglob("*.py"))
    names = re.findall(r'@action\("(\w+)"', source)
    assert names
    return {f"[{name}]" for name in names}


async def _restart(bot):
    if bot.running:
        await bot.stop()
    await bot.start()
    await crowd.settled(bot)


async def _take_tours(past, each_alone):
    """Each chapter has a fresh process. Then a twin server goes through it again, warm."""
    async with Discord(now=NOW, answer_deadline=60) as discord:
        twins = crowd.add_servers(discord, 2, **past)
        bot = crowd.doublets(discord, twins)
        first, warm = (Tour(discord, twin) for twin in twins)
        if each_alone:
            first.before_each = partial(_restart, bot)
        async with bot:
            for chapter in Tour.CHAPTERS:
                await _restart(bot)
                for tour in (first, warm):
                    await chapter(tour)
        return first.times, warm.times, {*_commands(discord.commands), *_buttons()}


async def measure(*, each_alone=False):
    lines, untimed = [], set()
    for size, past in SIZES.items():
        first, warm, offered = await _take_tours(past, each_alone)
        untimed |= offered - first.keys()
        worst = sorted(first, key=first.get, reverse=True)
        slow = sum(1000 * seconds > MOST_MS for seconds in first.values())
        work = f"Slowest first use of {len(first)} commands and buttons, {size} server"
        slowest_warm = max(warm, key=warm.get)
        typical = f"`{slowest_warm}`; median {duration(median(warm.values()))}"
        lines += [
            time_limit(work, first[worst[0]], MOST_MS, f"`{worst[0]}`"),
            time_limit("Warm", warm[slowest_warm], None, typical),
            *(
                f"{size}: {name} {duration(first[name])}, warm {duration(warm[name])}"
                for name in worst[: max(slow, WORST_SHOWN)]
            ),
        ]
    return [*lines, Figure("Not timed", ", ".join(sorted(untimed)), "", len(untimed), "≤ 0", "")]


async def measure_each_alone():
    """A fresh process for every step, so that none gains from what another loaded."""
    return await measure(each_alone=True)
