"""Telling which puzzle a plain message in a DM answers. A wrong guess could cost a slip."""

from dataclasses import dataclass, replace

from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.play import spoilers
from bot.core.play.position import PlayContext
from bot.core.results import boards
from bot.core.results.boards import Board
from bot.core.runtime import Runtime
from bot.core.servers import player_languages, series
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.i18n import Language, Message
from bot.puzzles.games import GAMES
from bot.puzzles.typed import typed_words

_SURELY_A_ROUTE = 3
# Translators: never shown. List what people say to a bot in passing, with spaces between.
# Such a word is played only after a tap, even if it fits a puzzle.
_SMALL_TALK = Message(
    "again aha awesome back bye cheers cool damn done easy fine fun good great haha hard hello "
    "help hey hiya hmm how huh later lol luck more morning nah neat next nice night nope okay "
    "oops play please quit ready right sorry start stop stuck sup sure test thank thanks thx "
    "today ugh undo wait well what when who why work wow yay yeah yep yes you yup"
)


@dataclass(frozen=True)
class Reading:
    """A message, taken as an answer to one puzzle."""

    context: PlayContext
    board: Board
    words: list[str]
    refused: bool
    likely: bool
    settled: bool
    """The board is final, or at par with no sweep that the message could be for."""


@dataclass(frozen=True)
class Meant:
    surely: Reading | None
    perhaps: list[Reading]
    """Where a single word could be played, if the player says so."""


async def meant_by(runtime: Runtime, player: Player, text: str, language: Language) -> Meant:
    now = runtime.now()
    small_talk, readings = set(_SMALL_TALK.render(language).split()), []
    for puzzle, board in await open_boards(runtime, player):
        there = replace(player, series_id=puzzle.series_id)
        context = PlayContext(there, puzzle, await runtime.lexicons.lexicon_of(puzzle), now)
        reading = _read(context, board, text, small_talk)
        if reading and (reading.likely or there == player):
            readings.append(reading)
    playable = [each for each in readings if not each.refused and not each.settled]
    likely = [each for each in playable if each.likely]
    if len(likely) == 1 or (likely and len(likely[0].words) > 1):
        return Meant(likely[0], [])
    if perhaps := [each for each in likely or playable if len(each.words) == 1]:
        return Meant(None, perhaps)
    # Nothing can be played. A board says why, or how far the route got.
    rest = sorted((each for each in readings if each.likely), key=lambda each: each.settled)
    return Meant(next(iter(rest), None), [])


async def open_boards(runtime: Runtime, player: Player) -> list[tuple[StoredPuzzle, Board]]:
    """Each game's daily, and the player's newest solo puzzle of it and their rated one.

    Outside servers, those of other languages follow, if they are begun or the player's usual one.
    """
    now = runtime.now()
    return await runtime.db.read(lambda db: _boards(db, player, now))


def _boards(db: Connection, player: Player, now: float) -> list[tuple[StoredPuzzle, Board]]:
    others = series.all_shared(db) if series.is_shared(player.series_id) else {}
    usual, found = player_languages.get(db, player.user_id).daily, []
    rated = {each.id for each in spoilers.rated_of(db, player.user_id, now)}
    for series_id in dict.fromkeys((player.series_id, *others)):
        is_theirs = series_id == player.series_id or others[series_id] == usual
        for game in GAMES:
            daily = puzzles.latest_posted_daily(db, series_id, game)
            if daily and daily.is_open(now):
                if is_theirs or boards.find(db, daily.id, player.user_id):
                    found.append(daily)
                own = puzzles.beside(db, daily, player.user_id, now)
                found += [*own[:1], *(each for each in own[1:] if each.id in rated)]
    return [(puzzle, boards.get(db, puzzle, player.user_id)) for puzzle in found]


def _read(context: PlayContext, board: Board, text: str, small_talk: set[str]) -> Reading | None:
    game, puzzle, lexicon = context.game, context.puzzle.puzzle, context.lexicon
    route, words = board.route, typed_words(text, lexicon.spelling)
    # kuehl is meant for a board of four letters, which then says how to spell it.
    respelt = [lexicon.suggestion(word) or word for word in words]
    fitting = [word for word in respelt if len(word) == len(puzzle.start)]
    if len(fitting) * 2 <= len(words):
        return None
    turn = game.read(puzzle, lexicon, route, text)
    is_free = turn.problem is not None and turn.route == route
    # A sentence may begin with a word that fits, so a broken route must look more like one.
    is_route = len(fitting) == len(words) >= _SURELY_A_ROUTE and words[0] not in small_talk
    likely = (
        game.is_answer(puzzle, lexicon, route, " ".join(respelt), False)
        or (len(words) > 1 and not turn.problem)
        or ((is_free or is_route) and game.resembles(puzzle, lexicon.spelling, route, fitting))
    )
    status = game.status(puzzle, lexicon, route)
    at_par = status.finished and status.moves == puzzle.par
    sweeping = context.sweep_reach is not None and (likely or board.sweep_route)
    return Reading(
        context,
        board,
        words,
        refused=turn.problem is not None,
        likely=likely and not small_talk.issuperset(words),
        settled=board.final or (at_par and not sweeping),
    )
