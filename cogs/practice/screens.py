"""Ways into practice and the archive."""

from bot.core.days.puzzles import StoredPuzzle
from bot.i18n import Message
from bot.puzzles import modes
from bot.puzzles.games import GAMES
from cogs.framework.screens.screen import PRIMARY, Button, Screen, button, card

_IN_A_ROW = 2


def one_more(finished: StoredPuzzle) -> Button:
    # Translators: a button that starts a practice puzzle, once the day's are done.
    return button(Message("One more"), "rated", finished.game, style=PRIMARY)


def _archive_button(game: str, number: int | None) -> Button:
    return button(modes.title(modes.DAILY, GAMES[game].title, number), "archive", game, number)


def missed(dailies: list[StoredPuzzle]) -> Screen:
    if not dailies:
        return Screen(text=Message("I found no past puzzle that you missed. Try /practice."))
    buttons = [_archive_button(each.game, each.number) for each in dailies]
    shown = card(
        Message("Puzzles that you missed"), Message("These don't count for rank or streak.")
    )
    return Screen(shown, [buttons[at : at + _IN_A_ROW] for at in range(0, len(buttons), _IN_A_ROW)])


def which_game(number: int) -> Screen:
    buttons = [_archive_button(game, number) for game in GAMES]
    return Screen(text=Message("Press the one that you mean."), rows=[buttons])
