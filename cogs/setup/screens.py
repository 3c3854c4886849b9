"""What moderators see of the daily post and their settings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from bot.core.days.days import Day
from bot.core.days.schedule import Schedule
from bot.core.posting.clock import LEEWAY
from bot.core.servers.guilds import Guild
from bot.core.servers.setting import Changes, GivenRole, Setting, Typed
from bot.core.setup.settings import Overview
from bot.hooks import Hook
from bot.i18n import Language, Message, Phrase, Text, joined, labelled, layout, long_date
from cogs.framework.screens.screen import (
    BLUE,
    PRIMARY,
    RED,
    Button,
    Screen,
    Section,
    back,
    button,
    card,
)
from cogs.framework.screens.text import plain, when
from cogs.panel import parts
from cogs.posting.posts import set_up_button
from cogs.setup.diagnosis import Health
from cogs.setup.fields import Group

_DAILY_POST = Message("Daily post")
_SETTINGS, _ADVANCED = Message("Settings"), Message("Advanced")
_NOT_YET = Message("Nothing is posted yet. One form starts the daily puzzles.")
_PAUSE = button(Message("Pause"), "pause")
_RESUME = button(Message("Resume"), "resume", style=PRIMARY)
_POST_AGAIN = button(Message("Post again"), "postagain", style=PRIMARY)

daily_buttons = Hook[[Overview], Button | None]()
"""What else a moderator can do about the daily post. Its screen's Back is `back("dailypost")`."""


class _Weekday(Phrase):
    def __init__(self, day: date) -> None:
        self._day = day

    def render(self, language: Language) -> str:
        # Translators: a CLDR date pattern, for Monday.
        return language.date(self._day, Message("EEEE").render(language))


def summary(overview: Overview, health: Health) -> parts.Part:
    """For the panel's home."""
    guild = overview.guild
    if not guild.channel_id:
        waiting = [Section(_NOT_YET, set_up_button())]
        return parts.Part(_DAILY_POST, "dailypost", position=1, state=None, waiting=waiting)
    state = layout("<#{channel}> · {next}", channel=guild.channel_id, next=_next_post(overview))
    waiting = [Section(_flagged(each)) for each in _problems(overview, health)]
    if health.deleted:
        waiting.append(Section(_flagged(_deleted(health.deleted)), _POST_AGAIN))
    return parts.Part(
        _DAILY_POST,
        "dailypost",
        position=1,
        state=state,
        waiting=waiting,
        urgent=bool(health.fault),
    )


def _next_post(overview: Overview) -> Text:
    due_at = overview.guild.next_day_at
    if not due_at:
        return Message("Paused")
    return Message("Next post {when}", when=when(max(due_at, overview.now)))


def daily_post(overview: Overview, health: Health, heading: Text | None) -> Screen:
    guild, day = overview.guild, overview.day
    pages = [button(_SETTINGS, "settings"), button(_ADVANCED, "advanced")]
    if not guild.channel_id:
        return Screen(card(_DAILY_POST, _NOT_YET), [[set_up_button()], pages, [back()]])
    lines: list[Text | None] = [None if health.fault and not guild.paused else _posting(overview)]
    if day:
        latest = Message("#{number}, {date}", number=day.number, date=long_date(day.date))
        lines.append(_row(Message("Latest post"), latest))
    if guild.next_day_at:
        lines.append(_row(Message("Next post"), _instant(guild.next_day_at)))
    if day and day.closes_at != guild.next_day_at:
        lines.append(_closing(overview))
    lines.append(_row(Guild.language.label, Guild.language.show(guild.language)))
    lines.append(_row(Message("Dictionary"), plain(overview.dictionary)))
    lines.append(_about_sharing(overview))
    problems, remedies = _problems(overview, health), role_offers(health.roles_to_make)
    if health.deleted:
        problems.append(_deleted(health.deleted))
        remedies.insert(0, _POST_AGAIN)
    lines += map(_warning, problems)
    if not problems:
        lines.append(layout("\n✅ {text}", text=Message("No problems.")))
    rows = [
        remedies,
        [_edit(Guild.channel_id, Message("Channel and time")), _RESUME if guild.paused else _PAUSE],
        pages,
        [*filter(None, daily_buttons(overview)), back()],
    ]
    return Screen(card(heading or _DAILY_POST, *lines, colour=RED if health.fault else BLUE), rows)


def _problems(overview: Overview, health: Health) -> list[Text]:
    found = [*_clock_trouble(overview), *health.warnings]
    if health.fault:
        found.insert(0, joined(" ", [health.fault, Message("I keep trying by myself.")]))
    return found


def _deleted(day: Day) -> Message:
    return Message("The post of #{number} has been deleted.", number=day.number)


def noting_no_zone(screen: Screen, before: Guild, changes: Changes) -> Screen:
    """A command, unlike the form, can choose a channel without a zone."""
    has_zone = Guild.timezone in changes or before.timezone != Guild.timezone.default
    follows = changes.get(Guild.source, before.source) == "shared"
    if Guild.channel_id not in changes or has_zone or follows:
        return screen
    note = Message(
        "🕘 You gave no time zone, so posts come at {time} **UTC**. "
        "That may be night where you are.",
        time=changes.get(Guild.post_time, before.post_time),
    )
    offer = _edit(Guild.timezone, Message("Choose a time zone"))._replace(style=PRIMARY)
    return replace(screen, text=note, rows=[[offer], *screen.rows])


def settings(
    overview: Overview,
    groups: Sequence[Group],
    warnings: Sequence[Text],
    lacking: Iterable[GivenRole],
    heading: Text | None,
    back_to: str,
) -> Screen:
    only_advanced = all(each.advanced for each in groups)
    shown = [each for group in groups for each in group.settings]
    return Screen(
        card(
            heading or (_ADVANCED if only_advanced else _SETTINGS),
            _closing(overview) if Guild.post_time in shown else None,
            _about_sharing(overview),
            *map(_warning, warnings),
            footer=Message("Changes to the puzzles apply from the next one."),
        ),
        [role_offers(each for each in lacking if each in shown), [back(back_to)]],
        sections=[_section(overview, each, only_advanced) for each in groups],
    )


def _section(overview: Overview, group: Group, only_advanced: bool) -> Section:
    title = _ADVANCED if group.advanced and not only_advanced else group.title
    lines = [layout("**{title}**", title=title), *_setting_rows(overview, group)]
    first = group.settings[0]
    starts_posts = first is Guild.channel_id and not overview.guild.channel_id
    opener = set_up_button() if starts_posts else _edit(first, Message("Edit"))
    return Section(joined("\n", lines), opener, ruled=True)


def _setting_rows(overview: Overview, group: Group) -> Iterator[Text]:
    for each in group.settings:
        value = each.show(overview.guild[each])
        if each is Guild.post_time:  # It shares a line with the zone.
            value = Message("{time} {zone}, where it is now {weekday} {clock}", **_times(overview))
        elif isinstance(each, Typed):
            value = plain(value)
        if each is not Guild.timezone:
            yield labelled(each.label, value)
        if each is Guild.language:  # Which brings its own dictionary.
            yield labelled(Message("Dictionary"), plain(overview.dictionary))


def _edit(setting: Setting[Any], label: Text) -> Button:
    """Opens the form that has this setting."""
    return button(label, "editsettings", setting.option)


def status_by_dm(guild: Guild, warnings: Sequence[Text]) -> Screen:
    """Only what is stored."""
    posting = guild.fault or Message("No daily post is failing.")
    more = Message("In the server, `/help` opens the panel, which checks everything else.")
    lines: tuple[Text, ...] = (posting, *map(_warning, warnings), "", more)
    return Screen(card(Message("Status"), *lines, colour=RED if guild.fault else BLUE))


def role_offers(roles: Iterable[GivenRole]) -> list[Button]:
    return [button(each.make_button, "makerole", each.purpose) for each in roles]


def role_refused(cause: Text, setting: GivenRole) -> Screen:
    return Screen(text=plain(cause), rows=[role_offers([setting])])


def _row(label: Text, value: Text) -> Phrase:
    # Translators: a setting and its value.
    return Message("**{label}:** {value}", label=label, value=value)


def _flagged(text: Text) -> Phrase:
    return layout("⚠️ {text}", text=text)


def _warning(text: Text) -> Phrase:
    return layout("\n{text}", text=_flagged(text))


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
        return Message("⏸️ Paused. Streaks are safe, and **Resume** starts the posts again.")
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
