"""What players are told about rated practice."""

from dataclasses import replace
from functools import partial

from bot.core.days.puzzles import StoredPuzzle
from bot.core.play.position import Position
from bot.core.servers import series
from bot.db.connection import Connection
from bot.features.practice import ratings
from bot.features.practice.rated import Dealt
from bot.features.practice.ratings import RatedPuzzle, Record
from bot.i18n import Language, Message, Text, joined, layout
from bot.puzzles.games import GAMES
from cogs.framework.screens.screen import DANGER, PRIMARY, Button, Screen, button, card
from cogs.play import boards
from cogs.practice import chart

_PICTURE = Message("ratings.png")
_VERDICTS = {
    "won": Message("📈 **Won**"),
    "over_par": Message("📉 **Lost**: your first finish was over par"),
    "hint": Message("📉 **Lost**: you took a hint"),
    "gave_up": Message("📉 **Lost**: you gave up"),
    "left": Message("📉 **Lost**: you left it for another"),
}


def _run(length: int) -> Text | None:
    # Translators: a run is rated wins in a row. Don't use the word for a streak of days.
    return Message("Run **{run}**", run=length) if length else None


def _change(rated: RatedPuzzle) -> Text:
    change = abs(rated.rating_after - rated.rating_before)
    signed = f"+{change}" if rated.outcome == "won" else f"−{change}"
    return Message("Rating **{rating}** ({change})", rating=rated.rating_after, change=signed)


def remarks(db: Connection, position: Position) -> list[Text]:
    puzzle = position.context.puzzle
    if not puzzle.mode.rated or not (rated := ratings.of_puzzle(db, puzzle.id)):
        return []
    if rated.outcome:
        return ["", _VERDICTS[rated.outcome], joined(" · ", (_change(rated), _run(rated.run)))]
    rating = Message("**Rated** · Your rating is {rating}", rating=rated.rating_before)
    rule = Message("To win, make par on your first finish, with no hint.")
    if position.status.finished:  # A lock's dials are passing through a word.
        rule = Message("You can still win by turning on to par. Trying this word would lose.")
    return ["", joined(" · ", (rating, _run(rated.run))), layout("-# {rule}", rule=rule)]


def another(position: Position) -> list[Button]:
    puzzle = position.context.puzzle
    is_over = position.board.final or position.status.finished
    if not puzzle.mode.rated or not is_over or not ratings.outcome_of(position):
        return []
    return [button(Message("Another"), "rated", puzzle.game, style=PRIMARY)]


def _leave(puzzle: StoredPuzzle) -> Button:
    # Translators: a button that gives up a rated puzzle and deals another.
    return button(Message("Skip it (a loss)"), "rated", puzzle.game, puzzle.id, style=DANGER)


def board(dealt: Dealt, position: Position) -> Screen:
    if dealt.left:
        notice = Message(
            "You left your last rated puzzle, which is a loss. {change}", change=_change(dealt.left)
        )
        return boards.board(replace(position, notice=notice))
    if not dealt.puzzle.mode.rated:
        notice = Message("I found no new puzzle for you in this dictionary, so this is unrated.")
        return boards.board(replace(position, notice=notice))
    if dealt.is_new:
        return boards.board(position)
    notice = Message("You haven't won or lost this one yet, so here it is again.")
    screen = boards.board(replace(position, notice=notice))
    # Far from the keys, where a stray tap would lose.
    return replace(screen, rows=[[_leave(dealt.puzzle)], *screen.rows])


def elsewhere(puzzle: StoredPuzzle) -> Screen:
    game = GAMES[puzzle.game].noun
    text = (
        Message(
            "Your rated {game} is still open outside servers. /practice in a DM with me opens it.",
            game=game,
        )
        if series.is_shared(puzzle.series_id)
        else Message(
            "Your rated {game} is still open in the server where you asked for it. "
            "/practice there opens it.",
            game=game,
        )
    )
    return Screen(text=text, rows=[[_leave(puzzle)]])


def stats(records: list[Record], language: Language) -> Screen:
    shown = card(Message("Rated practice"), footer=Message("Only you can see your ratings."))
    for own, _ in records:
        rating = Message("**Rating** {rating}", rating=round(own.rating))
        played = Message("**Played** {played:,}", played=own.played)
        runs = Message("**Run** {run} · **Best run** {best}", run=own.run, best=own.best_run)
        text = joined("\n", (joined(" · ", (rating, played)), runs))
        shown.fields.append((GAMES[own.game].title, text))
    if not (lines := {own.game: history for own, history in records if history}):
        return Screen(shown)
    picture = (_PICTURE, partial(chart.draw, lines, language), chart.alt_text(lines, language))
    return Screen(shown, sketch=picture)
