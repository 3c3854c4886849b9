"""What moderators are told about tournaments."""

from collections.abc import Sequence

from bot.i18n import Message, Text, listed, long_date
from bot.storage.tables.tournament_scores import BEST
from bot.storage.tables.tournaments import Team, Tournament
from cogs.ui.screen import GOLD, Screen, card
from cogs.ui.text import name, plain


def dates(tournament: Tournament) -> Text:
    first, last = long_date(tournament.first), long_date(tournament.last)
    if tournament.first == tournament.last:
        return first
    return Message("{first} to {last}", first=first, last=last)


def created(tournament: Tournament, teams: Sequence[Team]) -> Screen:
    lines: list[Text] = [
        Message("**{name}** · {dates}", name=plain(tournament.name), dates=dates(tournament)),
        Message("Every daily of those dates counts. I'll announce it on its first day."),
    ]
    if teams:
        lines += [
            "",
            Message(
                "Teams: {teams}", teams=listed([name(team.name) for team in teams], len(teams))
            ),
            Message("A team's day is the sum of its best {count} players.", count=BEST),
            Message(
                "Roles are read when a member finishes a puzzle, and set their team for that day. "
                "Someone with two of them plays for the one listed first."
            ),
        ]
    footer = Message("/leaderboard period:tournament shows the table. /tournament end stops it.")
    return Screen(card(Message("🏆 Tournament created"), *lines, colour=GOLD, footer=footer))


def ended(tournament: Tournament) -> Text:
    called = plain(tournament.name)
    if tournament.stopped_at:
        return Message("**{name}** is over. I'll post its finale now.", name=called)
    return Message("**{name}** hadn't begun, and is cancelled.", name=called)
