"""What moderators see of their settings."""

from bot.services.daily.clock import LEEWAY
from bot.services.daily.schedule import Schedule
from bot.services.servers.settings import NOT_SET_UP, Overview
from cogs.ui.screen import BLUE, RED, Screen, card
from cogs.ui.text import long_date, plain, when


def _role(role_id: int | None) -> str:
    return f"<@&{role_id}>" if role_id else "none"


def _switch(on: bool) -> str:
    return "on" if on else "off"


def _posting_time(overview: Overview) -> str:
    guild = overview.guild
    there = Schedule.of(guild).local(overview.now)
    return f"{guild.post_time} {plain(guild.timezone)}, where it is now {there:%A %H:%M}"


def _closing(overview: Overview) -> list[str]:
    day = overview.day
    if not day or day.closes_at <= overview.now:
        return []
    return [f"**#{day.number} closes:** {when(day.closes_at, 'f')} ({when(day.closes_at)})"]


def _clock_trouble(overview: Overview) -> list[str]:
    day = overview.day
    if day and day.opens_at > overview.now + LEEWAY:
        return [
            f"#{day.number} is dated in the future, so the clock on my host was or is wrong. "
            "Posts go on within five minutes once it is right. If not, tell whoever runs me."
        ]
    if day and day.redated:
        return [
            f"The clock on my host was ahead when #{day.number} was posted. "
            "I've corrected its date, and streaks are safe."
        ]
    return []


def settings(overview: Overview, warnings: list[str], *, changed: bool) -> Screen:
    guild = overview.guild
    rows = {
        "Channel": f"<#{guild.channel_id}>" if guild.channel_id else "none yet",
        "Time": _posting_time(overview),
        "Games": guild.games,
        "Difficulty": guild.difficulty,
        "Ladder length": guild.ladder_length or "by difficulty",
        "Shift length": guild.shift_length or "by difficulty",
        "Wrap-around": _switch(guild.wrap),
        "Dictionary": plain(overview.dictionary),
        "Sharing": _switch(guild.share),
        "Daily thread": _switch(guild.threads),
        "Races": _switch(guild.races),
        "Co-op": _switch(guild.coop),
        "Challenges": _switch(guild.challenges),
        "Moderator role": _role(guild.moderator_role_id),
        "Champion role": _role(guild.champion_role_id),
        "Reminder role": _role(guild.reminder_role_id),
    }
    return Screen(
        card(
            "Settings saved" if changed else "Settings",
            *(f"**{label}:** {value}" for label, value in rows.items()),
            *_closing(overview),
            *(f"\n⚠️ {warning}" for warning in warnings),
            footer="Changes to the puzzles apply from the next one.",
        )
    )


def status(overview: Overview, fault: str | None, warnings: list[str], heading: str) -> Screen:
    guild, day = overview.guild, overview.day
    if not guild.channel_id:
        return Screen(card(heading, NOT_SET_UP))
    lines = [f"Posting in <#{guild.channel_id}> at {_posting_time(overview)}."]
    if guild.paused:
        lines = ["⏸️ Paused. Streaks are safe, and `/puzzles resume` starts the posts again."]
    if day:
        lines.append(f"**Latest post:** #{day.number}, {long_date(day.date)}")
    lines += _closing(overview)
    if guild.next_day_at:
        lines.append(f"**Next post:** {when(guild.next_day_at, 'f')} ({when(guild.next_day_at)})")
    lines.append(f"**Dictionary:** {plain(overview.dictionary)}")
    warnings = _clock_trouble(overview) + warnings
    problems = [f"{fault} I keep trying by myself.", *warnings] if fault else warnings
    lines += [f"\n⚠️ {problem}" for problem in problems] or ["\n✅ No problems."]
    return Screen(card(heading, *lines, colour=RED if fault else BLUE))
