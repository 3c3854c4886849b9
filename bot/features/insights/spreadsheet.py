"""The spreadsheet of results that a moderator can download."""

from dataclasses import dataclass
from datetime import date

from bot.core.cooldowns import RESULT_EXPORTS
from bot.core.dates.dates import parse_span
from bot.core.days.schedule import today_in
from bot.core.results.export import closed_days_csv
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.core.setup import settings
from bot.errors import Refusal


@dataclass(frozen=True)
class Request:
    guild_id: int
    since: date
    until: date


async def accept(
    runtime: Runtime, moderator: Member, first: str | None, last: str | None
) -> Request:
    """Everything that can be refused at once, before the slow part."""
    overview = await settings.overview(runtime, moderator.guild_id)
    if not overview.day:
        raise Refusal("There is nothing to export: no puzzle has been posted here yet.")
    open_day = await today_in(runtime, moderator.guild_id)
    since, until = parse_span(first, last, open_day)
    if since > open_day:
        raise Refusal(
            "The first day, {first}, is still to come. Choose an earlier one.", first=since
        )
    runtime.cooldowns.spend(RESULT_EXPORTS, moderator.user_id)
    return Request(moderator.guild_id, since, until)


async def sheet(runtime: Runtime, request: Request) -> bytes:
    rows = await runtime.workers.export(
        request.guild_id,
        closed_days_csv,
        runtime.db.location,
        request.guild_id,
        runtime.now(),
        request.since,
        request.until,
    )
    if rows.count(b"\n") == 1:  # Only the heading.
        raise Refusal(
            "There is nothing to export: those days have no results. "
            "A day's results can be exported once it has closed."
        )
    return rows
