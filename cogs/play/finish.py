"""What a finished daily's board adds, to lead the player on."""

from bot.core.days.puzzles import StoredPuzzle
from bot.core.play import routes
from bot.core.play.position import Position
from bot.core.results import streaks
from bot.core.results.turnout import Turnout
from bot.core.servers import series
from bot.hooks import Hook
from bot.i18n import Message, Plural, Text
from bot.puzzles.games import GAMES
from cogs.framework.screens.screen import PRIMARY, Button, button

after_the_day = Hook[[StoredPuzzle], Button]()
"""What to offer someone who has just finished the last of the day's games."""


def play_button(game: str) -> Button:
    return button(Message("Play {game}", game=GAMES[game].noun), "today", game, style=PRIMARY)


def lines(position: Position) -> list[Text]:
    if not (outlook := position.outlook):
        return list(position.remarks)
    days = outlook.streak.current
    found = (
        Plural("🔥 Streak: **{count:,} day**", "🔥 Streak: **{count:,} days**", days)
        if days
        else None,
        streaks.freeze_news(outlook.streak),
        _company(position, outlook.turnout),
    )
    return [*position.remarks, *(each for each in found if each)]


def _company(position: Position, turnout: Turnout) -> Text | None:
    everywhere = series.is_shared(position.context.puzzle.series_id)
    players, at_par = turnout
    if not players:
        return None
    if players == 1 and position.ranks and everywhere:
        return Message("Yours is the first result today.")
    if players == 1 and position.ranks:
        return Message("Yours is the first result here today.")
    if everywhere:
        return Plural(
            "{count:,} of {players:,} worldwide made par.",
            "{count:,} of {players:,} worldwide made par.",
            at_par,
            players=players,
        )
    return Plural(
        "{count:,} of {players:,} here made par.",
        "{count:,} of {players:,} here made par.",
        at_par,
        players=players,
    )


def way_on(position: Position) -> list[Button]:
    if not (outlook := position.outlook):
        return []
    if outlook.next_game:
        return [play_button(outlook.next_game)]
    return after_the_day(position.context.puzzle)


def routes_button(position: Position) -> list[Button]:
    outlook = position.outlook
    if not outlook or outlook.turnout.players <= position.ranks or not routes.may_see(position):
        return []
    # Translators: a button that shows the answers that other players gave.
    return [button(Message("Routes"), "routes", position.context.puzzle.id)]
