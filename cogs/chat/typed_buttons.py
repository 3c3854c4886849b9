"""Typing the name of a board's button presses it: `undo`, `restart shift`, `give up`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple

from bot.core.chat import direct_answers
from bot.core.play import access, guidance, playing
from bot.core.play.position import Position
from bot.errors import Refusal
from bot.i18n import Message, catalogues, labelled
from bot.puzzles.games import GAMES
from cogs.chat.courtesies import bare, phrasings
from cogs.framework.replies.chat_reply import JUST_FOR_YOU, ChatReply
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import PRIMARY, Button, Screen, button
from cogs.framework.screens.text import puzzle_name
from cogs.play import boards


@dataclass(frozen=True, eq=False)
class TypedButton:
    labels: tuple[Message, ...]
    """The buttons that do it. Each can be typed, in any language."""
    phrases: str
    """Other ways to say it, with commas between."""


_UNDO, _RESTART, _GIVE_UP = "undo", "restart", "giveup"
# Not shown: the phrases are input to match.
_BUTTONS = {
    _UNDO: TypedButton(
        (Message("Undo"),), "undo that, undo last move, undo last word, take back, annuler"
    ),
    _RESTART: TypedButton(
        (Message("Restart"), Message("Try again")),
        "start over, start again, reset, zurücksetzen, réinitialiser, zerar",
    ),
    _GIVE_UP: TypedButton(
        (Message("Give up"),), "i give up, ich gebe auf, me rindo, j'abandonne, desisto"
    ),
}
_MOST_ROWS = 5


class Request(NamedTuple):
    action: str
    game: str | None
    said: str
    """The button's name as it was typed, which may be an answer too: RESET opens a lock."""


def request_in(text: str) -> Request | None:
    for phrase in phrasings(text):
        words = phrase.split()
        game = next((word for word in words if word in GAMES), None)
        # Not shown: input to match.
        about = (game, "the", "my", "on") if game else ()
        said = " ".join(word for word in words if word not in about)
        for name, typed in _BUTTONS.items():
            if said == name or said in ways_to_say(typed):
                return Request(name, game, said)
    return None


@cache
def ways_to_say(typed: TypedButton) -> frozenset[str]:
    keys = [label.key for label in typed.labels]
    translations = [catalogues.read(code) for code in catalogues.codes()[1:]]
    translated = (each.gettext(key) for each in translations for key in keys)
    return frozenset(map(bare, (*typed.phrases.split(", "), *keys, *translated)))


async def press(
    reply: Reply, request: Request, *, ask: bool = False, others: Sequence[Button] = ()
) -> None:
    """Asks first if it could mean several boards, or one of the `others`."""
    positions = await _boards_meant(reply, request.game)
    found = _buttons(positions, request.action)
    if not found and request.action == _UNDO:  # A lock, or a finished ladder, only starts again.
        found, ask = _buttons(positions, _RESTART), True
    if not found and not others:
        raise Refusal(_why_not(request.action))
    is_clear = len(found) == 1 and not others
    if is_clear and request.action != _GIVE_UP and not ask:
        await _move(reply, *found[0])
    elif isinstance(reply, ChatReply):
        reply.repeat = f"{request.action} {request.game or ''}"
        await reply.point_to_private(JUST_FOR_YOU)
    elif is_clear and request.action == _GIVE_UP:
        position = await guidance.with_solution(reply.bot.runtime, found[0][0])
        await reply.follow(position.context)
        await reply.show(boards.confirm_giving_up(position))
    else:
        choices = [
            each._replace(label=labelled(each.label, puzzle_name(position.context.puzzle)))
            for position, each in found
        ]
        rows = [[each] for each in (*choices, *others)][:_MOST_ROWS]
        await reply.show(Screen(text=Message("Press the one that you mean."), rows=rows))


async def _boards_meant(reply: Reply, game: str | None) -> list[Position]:
    """Those that the player has begun, or else all that are open."""
    runtime, player = reply.bot.runtime, reply.player
    found = await direct_answers.open_boards(runtime, player)
    found = [(p, board) for p, board in found if game in (None, p.game) and not board.final]
    puzzles = [p for p, board in found if len(board.route) > 1]
    # Opening a board of another language would make that their daily.
    puzzles = [p for p in puzzles if p.series_id == puzzles[0].series_id]

    async def look(puzzle_id: int) -> Position:
        return await playing.look(runtime, await access.context_for(runtime, player, puzzle_id))

    begun = [position for p in puzzles if not (position := await look(p.id)).at_par]
    return begun or [await look(p.id) for p, _ in found if p.series_id == player.series_id]


def _buttons(positions: list[Position], action: str) -> list[tuple[Position, Button]]:
    """One for each board that has it, whether or not it is behind More…."""
    found = []
    for position in positions:
        offered = chain(*boards.board(position).rows, boards.rarer_buttons(position))
        named = [b for b in offered if b.label in _BUTTONS[action].labels and not b.disabled]
        found += [(position, each) for each in named[:1]]
    return found


def _why_not(action: str) -> Message:
    return {
        _UNDO: Message("I found nothing to undo."),
        _RESTART: Message("I found nothing to restart."),
        _GIVE_UP: Message("I found no unfinished puzzle to give up."),
    }[action]


async def _move(reply: Reply, before: Position, pressed: Button) -> None:
    context, move = before.context, pressed.custom_id.split(":")[2]
    position = await playing.press(reply.bot.runtime, context, move, before.board.turns)
    if isinstance(reply, ChatReply):
        opener = button(Message("Open"), "play", context.puzzle.id, style=PRIMARY)
        # Translators: follows the player's name and a colon.
        await reply.refuse(Screen(text=Message("that's done."), rows=[[opener]]))
    else:
        await reply.follow(context)
        await reply.show(boards.board(position))
