"""What moderators see of their settings."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import groupby

from bot.core.days.schedule import Schedule
from bot.core.play.access import NOT_SET_UP
from bot.core.posting.clock import LEEWAY
from bot.core.servers.guilds import Guild
from bot.core.servers.setting import GivenRole, Section, Setting, Typed, declared
from bot.core.setup.settings import Overview
from bot.hooks import Hook
from bot.i18n import Language, Message, Phrase, Text, joined, layout, long_date
from cogs.framework.screens.screen import BLUE, RED, Button, Screen, button, card
from cogs.framework.screens.text import plain, when

daily_buttons = Hook[[Overview], Button | None]()
"""What else a moderator can do about the daily post. Its screen's Back is `back("dailypost")`."""


class _Weekday(Phrase):
    def __init__(self, day: date) -> None:
        self._day = day

    def render(self, language: Language) -> str:
        # Translators: a CLDR date pattern, for Monday.
        return language.date(self._day, Message("EEEE").render(language))


def settings(overview: Overview, warnings: Sequence[Text], *, changed: bool) -> Screen:
    return Screen(
        card(
            Message("Settings saved") if changed else Message("Settings"),
            *_setting_rows(overview),
            _closing(overview),
            _about_sharing(overview),
            *map(_warning, warnings),
            footer=Message("Changes to the puzzles apply from the next one."),
        )
    )


def _setting_rows(overview: Overview) -> Iterator[Phrase]:
    for section, members in groupby(declared(Setting), lambda each: each.place[0]):
        for each in members:
            if each is Guild.post_time:  # It shares a line with the zone.
                time = Message(
                    "{time} {zone}, where it is now {weekday} {clock}", **_times(overview)
                )
                yield _row(each.label, time)
            elif each is not Guild.timezone:
                value = each.show(overview.guild[each])
                yield _row(each.label, plain(value) if isinstance(each, Typed) else value)
        if section is Section.PUZZLES:
            yield _row(Message("Dictionary"), plain(overview.dictionary))


def status(
    overview: Overview, fault: Text | None, warnings: Sequence[Text], heading: Text
) -> Screen:
    guild, day = overview.guild, overview.day
    if not guild.channel_id:
        return Screen(card(heading, NOT_SET_UP))
    lines: list[Text | None] = [_posting(overview)]
    if day:
        latest = Message("#{number}, {date}", number=day.number, date=long_date(day.date))
        lines.append(_row(Message("Latest post"), latest))
    lines.append(_closing(overview))
    if guild.next_day_at:
        lines.append(_row(Message("Next post"), _instant(guild.next_day_at)))
    lines.append(_row(Message("Dictionary"), plain(overview.dictionary)))
    lines.append(_about_sharing(overview))
    problems = [*_clock_trouble(overview), *warnings]
    if fault:
        problems.insert(0, joined(" ", [fault, Message("I keep trying by myself.")]))
    lines += map(_warning, problems)
    if not problems:
        lines.append(layout("\n✅ {text}", text=Message("No problems.")))
    return Screen(card(heading, *lines, colour=RED if fault else BLUE))


def status_by_dm(guild: Guild, warnings: Sequence[Text]) -> Screen:
    """Only what is stored."""
    posting = guild.fault or Message("No daily post is failing.")
    more = Message("`/puzzles status` in the server checks everything else.")
    lines: tuple[Text, ...] = (posting, *map(_warning, warnings), "", more)
    return Screen(card(Message("Status"), *lines, colour=RED if guild.fault else BLUE))


def role_offers(roles: Iterable[GivenRole]) -> list[Button]:
    return [button(each.make_button, "makerole", each.purpose) for each in roles]


def role_refused(cause: Text, setting: GivenRole) -> Screen:
    return Screen(text=plain(cause), rows=[role_offers([setting])])


def role_made(role_id: int, setting: GivenRole) -> Screen:
    return Screen(text=setting.made_reply(setting.show(role_id)))


def _row(label: Text, value: Text) -> Phrase:
    # Translators: a setting and its value.
    return Message("**{label}:** {value}", label=label, value=value)


def _warning(text: Text) -> Phrase:
    return layout("\n⚠️ {text}", text=text)


def _instant(instant: float) -> str:
    return f"{when(instant, 'f')} ({when(instant)})"


def _times(overview: Overview) -> dict[str, Text]:
    guild = overview.guild
    there = Schedule.of(guild).local(overview.now)
    return {
        "time": guild.post_time,
        "zone": plain(guild.timezone),
        "weekday": _Weekday(there.date()),
        "clock": f"{there:%H:%M}",
    }


def _posting(overview: Overview) -> Message:
    if overview.guild.paused:
        return Message("⏸️ Paused. Streaks are safe, and `/puzzles resume` starts the posts again.")
    if overview.guild.follows:
        return Message(
            "Posting the shared daily in {channel} at {time} UTC.",
            channel=f"<#{overview.guild.channel_id}>",
            time=f"{overview.shared_time:%H:%M}",
        )
    return Message(
        "Posting in {channel} at {time} {zone}, where it is now {weekday} {clock}.",
        channel=f"<#{overview.guild.channel_id}>",
        **_times(overview),
    )


def _about_sharing(overview: Overview) -> Phrase | None:
    day, follows, sentences = overview.day, overview.guild.follows, []
    if follows:
        sentences.append(
            Message(
                "The shared daily turns at {time} UTC. This server's time, difficulty, lengths, "
                "wrap-around, scoring, dictionary edits and queue don't apply to it.",
                time=f"{overview.shared_time:%H:%M}",
            )
        )
    if day and overview.now < day.closes_at and overview.day_is_shared != follows:
        sentences.append(
            Message("#{number} is this server's own.", number=day.number)
            if follows
            else Message(
                "#{number} is the shared daily. This server's own puzzles follow when it closes.",
                number=day.number,
            )
        )
    return layout("\n🌍 {text}", text=joined(" ", sentences)) if sentences else None


def _closing(overview: Overview) -> Phrase | None:
    day = overview.day
    if not day or day.closes_at <= overview.now:
        return None
    return Message("**#{number} closes:** {when}", number=day.number, when=_instant(day.closes_at))


def _clock_trouble(overview: Overview) -> list[Text]:
    day = overview.day
    if day and day.opens_at > overview.now + LEEWAY:
        return [
            Message(
                "#{number} is dated in the future, so the clock on my host was or is wrong. "
                "Posts go on within five minutes once it is right. If not, tell whoever runs me.",
                number=day.number,
            )
        ]
    if day and day.redated:
        return [
            Message(
                "The clock on my host was ahead when #{number} was posted. "
                "I've corrected its date, and streaks are safe.",
                number=day.number,
            )
        ]
    return []
