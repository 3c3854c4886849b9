"""Limits on how often one person may use a costly command."""

import math
import time

from discord.ext import commands

from bot.errors import Refusal
from bot.puzzles.wording import counted
from cogs.framework.replies import Reply


class Cooldown:
    def __init__(self, uses: int, seconds: float) -> None:
        self._people: commands.CooldownMapping[Reply] = commands.CooldownMapping.from_cooldown(
            uses, seconds, lambda reply: reply.member.id
        )

    def spend(self, reply: Reply) -> None:
        if wait := self._people.update_rate_limit(reply, time.monotonic()):
            raise Refusal(
                f"That's a lot at once. Try again in {counted(math.ceil(wait), 'second')}."
            )
