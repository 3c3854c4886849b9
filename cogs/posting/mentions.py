"""Whom the daily post mentions."""

from collections.abc import Awaitable
from dataclasses import dataclass

import discord

from bot.core.days.days import Day
from bot.hooks import Hook
from cogs.framework import roles
from cogs.framework.delivery.attempt import Attempt

people = Hook[[Attempt, Day], Awaitable[list[int]]]()
"""Once the day has been posted, it must give nobody whom that post didn't mention."""


@dataclass(frozen=True)
class Mentions:
    role_ids: list[int]
    user_ids: list[int]

    @property
    def text(self) -> str:
        of_roles = (f"<@&{each}>" for each in self.role_ids)
        return " ".join((*of_roles, *(f"<@{each}>" for each in self.user_ids)))

    @property
    def pinging(self) -> discord.AllowedMentions:
        allowed = discord.AllowedMentions.none()
        allowed.roles = [discord.Object(each) for each in self.role_ids] or False
        allowed.users = [discord.Object(each) for each in self.user_ids] or False
        return allowed


async def of(attempt: Attempt, day: Day) -> Mentions:
    role = roles.pinged(attempt.server, attempt.guild)
    user_ids = [each for found in people(attempt, day) for each in await found]
    return Mentions([role.id] if role else [], user_ids)
