"""Screens to try, drawn by the bot's own code from puzzles that are stored nowhere."""

from dataclasses import replace
from functools import cache
from itertools import count

from bot.core.days.puzzles import StoredPuzzle
from bot.core.play.position import PlayContext, Position
from bot.core.results.boards import Board
from bot.core.servers.players import Player
from bot.i18n import ENGLISH
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.modes import PRACTICE
from bot.words.bundled import DEFAULT_LANGUAGE, bundled_lengths
from bot.words.wordlist import WORD_LENGTHS
from cogs.framework.screens import forms
from cogs.framework.screens.screen import Button, Screen, button, card, custom_id
from cogs.framework.screens.selects import Option
from cogs.games.view import MOST_KEYS
from cogs.pictures import route_map
from cogs.pictures.route_map import RouteMap, TakenRoute
from cogs.play import boards

ACTION = "selftest"
"""Begins every custom id, so that no button here can reach a real puzzle."""
TITLE = "Doublets self-test"
_ROUTE = ("COLD", "CORD", "CARD", "WARD", "WARM")


def control(label: str, *arguments: object) -> Button:
    return button(label, ACTION, *arguments)


def post(text: str) -> Screen:
    """Every post has a button, for its id."""
    return Screen(card(TITLE, text), [[control("Test", "idle")._replace(disabled=True)]])


def picture() -> Screen:
    routes = RouteMap(TITLE, len(_ROUTE) - 1, (TakenRoute(_ROUTE, 3),), frozenset())
    drawn = ("routes.png", route_map.draw(routes, ENGLISH), route_map.alt_text(routes, ENGLISH))
    return replace(post("A recap's picture."), attachment=drawn)


def upload_form(channel_id: int) -> forms.Form:
    """The controls of the moderators' forms. All but the file start with an answer."""
    options = [Option("Cold", "cold"), Option("Warm", "warm")]
    fields = {
        "file": forms.upload("Attach any small picture or file", hint="Leave the rest as it is."),
        "channel": forms.channel("A channel", channel_id),
        "menu": forms.select("A menu", options, "warm"),
        "choice": forms.radio("A choice", options, "warm"),
        "tick": forms.checkbox("A tick", True),
    }
    return forms.Form(TITLE, fields)


def lock() -> Screen:
    return _idle(boards.board(_position("shift", ("dph",), None)))


def keyboard(extra_letters: str = "") -> Screen:
    position = _position("ladder", ("cold", "cord"), "warm", {each * 4 for each in extra_letters})
    return _idle(boards.keypad(position, "1.0"))


def fullest_keyboard() -> Screen:
    """The board with the most components."""
    return keyboard("äöüßñçéè"[: MOST_KEYS - len(_lexicon(4).spelling.alphabet)])


def longest_ladder() -> Screen:
    """The board with the most tiles. Its rungs needn't be words."""
    length = max(WORD_LENGTHS)
    route = tuple("a" * (length - 1) + letter for letter in "abcdefghijklmnopqrstuvwxyz")
    return _idle(boards.board(_position("ladder", route, "z" * length)))


@cache
def _lexicon(length: int) -> Lexicon:
    return Lexicon(next(bundled_lengths(DEFAULT_LANGUAGE, [length])))


def _position(
    game: str, route: tuple[str, ...], goal: str | None, added: set[str] | None = None
) -> Position:
    puzzle = StoredPuzzle(0, 0, PRACTICE, game, route[0], goal, 4, (), "normal", 0, None)
    lexicon = _lexicon(len(route[0])).edited(added or set())
    return Position(PlayContext(Player(0, 0, ""), puzzle, lexicon, 0), Board(0, 0, route), None)


def _idle(screen: Screen) -> Screen:
    ids = (custom_id(ACTION, "idle", number) for number in count())
    rows = [[each._replace(custom_id=next(ids)) for each in row] for row in screen.rows]
    return replace(screen, rows=rows)
