"""What moderators see of their settings."""

from collections.abc import Iterable, Sequence
from datetime import date

from bot.core.days.schedule import Schedule
from bot.core.play.access import NOT_SET_UP
from bot.core.posting.clock import LEEWAY
from bot.core.servers.guilds import Guild
from bot.core.setup.settings import Overview
from bot.i18n import Language, Message, Phrase, Text, joined, layout, long_date
from bot.puzzles.games import GAMES
from bot.words.language_names import LanguageName
from cogs.framework.screens.screen import BLUE, RED, Button, Screen, button, card
from cogs.framework.screens.text import plain, when
from cogs.posting.posts import DIFFICULTY_NAMES

# Translators: the difficulty that follows the day of the week.
_DIFFICULTIES = {"weekly": Message("weekly"), **DIFFICULTY_NAMES}
_SCORINGS = {
    "best": Message("best (the best finish counts)"),
    "strict": Message("strict (each slip counts as a move)"),
}
_SOURCES = {
    "own": Message("own (made for this server)"),
    "shared": Message("shared (the same for everyone)"),
}
_MAKE_A_ROLE = {
    "champion": Message("Make a champion role"),
    "reminder": Message("Make a reminder role"),
}


class _Weekday(Phrase):
    def __init__(self, day: date) -> None:
        self._day = day

    def render(self, language: Language) -> str:
        # Translators: a CLDR date pattern, for Monday.
        return language.date(self._day, Message("EEEE").render(language))


def settings(overview: Overview, warnings: Sequence[Text], *, changed: bool) -> Screen:
    guild = overview.guild
    # Translators: no channel has been chosen.
    channel = f"<#{guild.channel_id}>" if guild.channel_id else Message("none yet")
    time = Message("{time} {zone}, where it is now {weekday} {clock}", **_times(overview))
    # Translators: every game is posted.
    games = GAMES[guild.games].noun if guild.games in GAMES else Message("both")
    return Screen(
        card(
            Message("Settings saved") if changed else Message("Settings"),
            _row(Message("Channel"), channel),
            _row(Message("Time"), time),
            _row(Message("Language"), _language(guild.language)),
            _row(Message("Source"), _SOURCES[guild.source]),
            _row(Message("Games"), games),
            _row(Message("Difficulty"), _DIFFICULTIES[guild.difficulty]),
            _row(Message("Ladder length"), _length(guild.ladder_length)),
            _row(Message("Shift length"), _length(guild.shift_length)),
            _row(Message("Wrap-around"), _switch(guild.wrap)),
            _row(Message("Scoring"), _SCORINGS[guild.scoring]),
            _row(Message("Dictionary"), plain(overview.dictionary)),
            _row(Message("Sharing"), _switch(guild.share)),
            _row(Message("Daily thread"), _switch(guild.threads)),
            _row(Message("Solvers' room"), _switch(guild.solvers_room)),
            _row(Message("Races"), _switch(guild.races)),
            _row(Message("Co-op"), _switch(guild.coop)),
            _row(Message("Challenges"), _switch(guild.challenges)),
            _row(Message("Moderator role"), _role(guild.moderator_role_id)),
            _row(Message("Champion role"), _role(guild.champion_role_id)),
            _row(Message("Reminder role"), _role(guild.reminder_role_id)),
            _closing(overview),
            _about_sharing(overview),
            *map(_warning, warnings),
            footer=Message("Changes to the puzzles apply from the next one."),
        )
    )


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


def role_offers(purposes: Iterable[str]) -> list[Button]:
    return [button(_MAKE_A_ROLE[each], "makerole", each) for each in purposes]


def role_refused(cause: Text, purpose: str) -> Screen:
    return Screen(text=plain(cause), rows=[role_offers([purpose])])


def role_made(role_id: int, purpose: str) -> Screen:
    role = _role(role_id)
    if purpose == "champion":
        return Screen(text=Message("{role} is the champion role now.", role=role))
    return Screen(
        text=Message(
            "{role} is the reminder role now. Members take it with `/remind`, "
            "including any who had the last one.",
            role=role,
        )
    )


def _row(label: Text, value: Text) -> Phrase:
    # Translators: a setting and its value.
    return Message("**{label}:** {value}", label=label, value=value)


def _warning(text: Text) -> Phrase:
    return layout("\n⚠️ {text}", text=text)


def _role(role_id: int | None) -> Text:
    # Translators: no role has been chosen.
    return f"<@&{role_id}>" if role_id else Message("none")


def _language(code: str | None) -> Text:
    if code:
        return LanguageName(code)
    return Message("not set (posts in English, private replies in each player's language)")


def _switch(on: bool) -> Message:
    # Translators: a setting's value.
    return Message("on") if on else Message("off")


def _length(letters: int | None) -> Text:
    # Translators: the words' length follows the day's difficulty.
    return str(letters) if letters else Message("by difficulty")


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
