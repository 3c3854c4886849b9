"""What a tournament says in the puzzle channel: its opening, its part of a recap, its finale."""

from functools import partial

from bot.core.posting.recap import Recap
from bot.core.runtime import Runtime
from bot.features.tournaments.posts import Place, Standing, after_day, day_of
from bot.features.tournaments.scores import BEST
from bot.features.tournaments.tables import TeamRow
from bot.features.tournaments.tournaments import Team, Tournament
from bot.i18n import Language, Message, Plural, Text, joined, layout, listed
from cogs.framework.screens.screen import GOLD, Screen, card
from cogs.framework.screens.text import ace_count, name, plain, player_count, players, point_count
from cogs.posting.posts import leaderboard_button
from cogs.tournaments import podium
from cogs.tournaments.screens import dates

_PLACES_IN_A_RECAP = 5
_PICTURE = Message("podium.png")
_TABLE = leaderboard_button("tournament")


def announcement(tournament: Tournament, teams: list[Team]) -> Screen:
    lines: list[Text] = [
        dates(tournament),
        Message("Play the daily puzzles to take part. The most points win, then the most aces."),
    ]
    if teams:
        lines += [
            Message("### Teams"),
            listed([name(team.name) for team in teams], len(teams)),
            Message(
                "You play for the team whose role you have. Each day, its best {count} count.",
                count=BEST,
            ),
        ]
    title = Message("🏆 {name} has begun", name=plain(tournament.name))
    footer = Message("Follow it with /leaderboard period:tournament.")
    return Screen(card(title, *lines, colour=GOLD, footer=footer), [[_TABLE]])


async def in_recap(runtime: Runtime, recap: Recap) -> list[tuple[Text, Text]]:
    """Fields, which leave the recap's own words all their room."""
    date = recap.day.date
    standing = await after_day(runtime, recap.day.series_id, date) if recap.outcomes else None
    return recap_fields(standing, date) if standing else []


def recap_fields(standing: Standing, date: str) -> list[tuple[Text, Text]]:
    tournament = standing.tournament
    heading = Message(
        "🏆 {name} · day {day} of {days}",
        name=plain(tournament.name),
        day=day_of(tournament, date),
        days=day_of(tournament, tournament.last),
    )
    shown = standing.places[:_PLACES_IN_A_RECAP]
    rows = joined("\n", (*map(_row, shown), _more(standing, len(shown))))
    # A team keeps the points of players who have erased their data.
    nobody = "—" if standing.winning_teams else Message("Nobody has scored.")
    fields: list[tuple[Text, Text]] = [(heading, rows if shown else nobody)]
    if standing.teams:
        fields.append((Message("Teams"), joined("\n", map(_row, standing.teams))))
    return fields


def finale(standing: Standing, language: Language, *, text_only: bool = False) -> Screen:
    """The words say all that the picture does."""
    tournament = standing.tournament
    title = Message("🏆 {name} is over", name=plain(tournament.name))
    lines: list[Text | None] = [dates(tournament)]
    if tournament.stopped_at:
        lines.append(Message("A moderator ended it early. Only points scored before then count."))
    if not standing.places and not standing.winning_teams:
        lines.append(Message("Nobody scored, so nobody wins."))
        return Screen(card(title, *lines, colour=GOLD), [[_TABLE]])
    lines += [*_winners(standing), *_winning_teams(standing)]
    if standing.places:
        lines += [Message("### Final table"), *map(_row, standing.places)]
        lines.append(_more(standing, len(standing.places)))
    if standing.teams:
        lines += [Message("### Teams"), *map(_row, standing.teams)]
    footer = joined(" · ", (player_count(standing.players), Message("Ties go to more aces.")))
    screen = Screen(card(title, *lines, colour=GOLD, footer=footer), [[_TABLE]])
    if standing.places and not text_only:
        draw = partial(podium.draw, standing, language)
        screen.sketch = (_PICTURE, draw, podium.alt_text(standing))
    return screen


def _winners(standing: Standing) -> list[Text]:
    if not (winners := standing.winners):
        return []
    who = players([place.name for place in winners], len(winners))
    if standing.more_winners:
        who = Message("More than {count} players share first place", count=len(winners))
    return [
        Plural("### 👑 Winner", "### 👑 Winners", len(winners)),
        joined(" · ", (who, point_count(winners[0].points))),
    ]


def _winning_teams(standing: Standing) -> list[Text]:
    if not (teams := standing.winning_teams):
        return []
    called = players([team.name for team in teams], len(teams))
    return [
        Plural("### 🚩 Winning team", "### 🚩 Winning teams", len(teams)),
        joined(" · ", (called, point_count(teams[0].points))),
    ]


def _row(row: Place | TeamRow) -> Text:
    line = layout(
        "`{rank:2}` {name} · **{points:,}**", rank=row.rank, name=name(row.name), points=row.points
    )
    return joined(" · ", (line, ace_count(row.aces) if row.aces else None))


def _more(standing: Standing, shown: int) -> Text | None:
    more = standing.players - shown
    return Plural("and {count:,} more", "and {count:,} more", more) if more else None
