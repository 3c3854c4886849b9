"""What moderators are told about tournaments."""

from collections import Counter
from collections.abc import Sequence

from bot.features.tournaments.organising import Unfinished
from bot.features.tournaments.scores import BEST
from bot.features.tournaments.tournaments import Team, Tournament
from bot.i18n import Message, Text, joined, layout, listed, long_date
from cogs.framework.screens.confirming import confirmation
from cogs.framework.screens.screen import GOLD, Screen, back, button, card
from cogs.framework.screens.text import name, plain
from cogs.panel.calendar import BACK

_IN_A_ROW = 3
HEADING = Message("🏆 Tournaments")
PAUSED = Message(
    "Days that the pause covers don't count. If it covers them all, nothing is posted."
)

HELP = (
    Message("Tournaments"),
    Message(
        "When one is on, just play the dailies. `/leaderboard` has its table, "
        "and if there are teams, your role puts you in one."
    ),
)


def dates(tournament: Tournament) -> Text:
    first, last = long_date(tournament.first), long_date(tournament.last)
    if tournament.first == tournament.last:
        return first
    return Message("{first} to {last}", first=first, last=last)


def headline(tournament: Tournament) -> Text:
    return Message("**{name}** · {dates}", name=plain(tournament.name), dates=dates(tournament))


def details(found: Unfinished, teams: Sequence[Team], heading: Text, *, paused: bool) -> Screen:
    tournament = found.tournament
    lines: list[Text] = [summary(found), Message("Every daily of those dates counts.")]
    if not found.has_begun:
        lines.append(Message("I'll announce it on its first day."))
    if paused:
        lines += [
            Message("⚠️ The daily posts are paused. Resume them in time, under Daily post."),
            PAUSED,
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
    footer = Message("/leaderboard period:tournament shows the table.")
    stop = Message("End it early") if found.has_begun else Message("Cancel it")
    choices = [
        # Translators: a button, to change a tournament's name, days or teams.
        button(Message("Change"), "retourney", tournament.id, int(found.has_begun)),
        button(stop, "endwhich", tournament.id),
    ]
    return Screen(card(heading, *lines, colour=GOLD, footer=footer), [choices, [BACK]])


def summary(found: Unfinished) -> Text:
    state = Message("under way") if found.has_begun else Message("planned")
    return joined(" · ", (headline(found.tournament), state))


def which(found: Sequence[Unfinished]) -> Screen:
    uses = Counter(each.tournament.name for each in found)
    choices = [
        button(
            layout("{name} · {first}", name=each.name, first=each.first)
            if uses[each.name] > 1
            else each.name,
            "endwhich",
            each.id,
        )
        for each in (each.tournament for each in found)
    ]
    rows = [choices[at : at + _IN_A_ROW] for at in range(0, len(choices), _IN_A_ROW)]
    footer = Message("Nothing ends until you confirm.")
    heading = Message("Which tournament do you want to end?")
    return Screen(card(heading, *map(summary, found), colour=GOLD, footer=footer), [*rows, [BACK]])


def confirm_end(found: Unfinished) -> Screen:
    tournament, called = found.tournament, plain(found.tournament.name)
    if found.has_begun:
        heading = Message("End {name} now?", name=called)
        yes = Message("End {name}", name=tournament.name)
        effect = Message("I'll freeze its table and post its finale.")
    else:
        heading = Message("Cancel {name}?", name=called)
        yes = Message("Cancel {name}", name=tournament.name)
        effect = Message("It hasn't begun, so I'll delete it and post nothing.")
    return confirmation(
        heading,
        summary(found),
        effect,
        yes=button(yes, "endit", tournament.id, int(found.has_begun)),
        no=back("tourney", tournament.id),
    )


def ended(found: Unfinished) -> Text:
    called = plain(found.tournament.name)
    if found.has_begun:
        return Message("**{name}** is over. I'll post its finale now.", name=called)
    return Message("**{name}** hadn't begun, and is cancelled.", name=called)
