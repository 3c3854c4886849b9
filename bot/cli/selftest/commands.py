"""The check of the commands. It registers them as a start would, and leaves them."""

from collections.abc import Iterator
from typing import Any

from bot.cli.selftest.report import require
from bot.cli.selftest.trial import Trial
from cogs.framework.commands import registration

# Discord works it out from `contexts`.
_DERIVED = "dm_permission"
_MOST_SHOWN = 5


async def commands(trial: Trial) -> str:
    bot = trial.bot
    sent = await bot.commands_to_register()
    await registration.sync(bot, sent, await registration.fetch(bot))
    registered = await registration.fetch(bot)
    by_name = {each["name"]: each for each in registered}
    changed = [
        place
        for each in sent
        for place in _differences(each, by_name.get(each["name"]), f"/{each['name']}")
    ]
    require(not changed, f"Discord changed or dropped {', '.join(changed[:_MOST_SHOWN])}.")
    require(registration.names(registered) == registration.names(sent), "Old commands stayed.")
    return f"All {len(sent)} are registered as they were sent, with their translations."


def _differences(sent: Any, kept: Any, place: str) -> Iterator[str]:
    """Discord adds keys, leaves out what is empty or false, and writes permissions as text."""
    if isinstance(sent, dict) and isinstance(kept, dict):
        for key in sent:
            if key != _DERIVED:
                yield from _differences(sent[key], kept.get(key), f"{place}.{key}")
    elif isinstance(sent, list) and isinstance(kept, list) and len(sent) == len(kept):
        if all(isinstance(each, int) for each in (*sent, *kept)):
            sent, kept = sorted(sent), sorted(kept)
        for index, (one, other) in enumerate(zip(sent, kept, strict=True)):
            yield from _differences(one, other, f"{place}.{index}")
    elif sent != kept and str(sent) != kept and not (_is_unset(sent) and _is_unset(kept)):
        yield place


def _is_unset(value: object) -> bool:
    """0 is set: as permissions, it hides a command."""
    return value is False or value in (None, "", [], {})
