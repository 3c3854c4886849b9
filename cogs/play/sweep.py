"""How a sweep is told on a board."""

from collections.abc import Sequence

from bot.core.play.position import Position, Sweep
from bot.i18n import Message, Plural, Text, joined, layout, listed
from cogs.framework.screens.screen import DANGER, SUCCESS, Button, button

_WORDS_SHOWN = 40
FULL = Message("🧹 **Full sweep**")
ENDS = Message("That ends your sweep, so it can't be a full one. Your points don't change.")


def _words(position: Position, words: Sequence[str]) -> Text:
    spelling = position.context.lexicon.spelling
    return listed([spelling.capitals(word) for word in words], _WORDS_SHOWN)


def lines(position: Position) -> list[Text]:
    if not (sweep := position.sweep):
        return []
    count = Plural(
        "{count} of {total} found",
        "{count} of {total} found",
        len(sweep.found),
        total=len(sweep.found) + len(sweep.left),
    )
    # Translators: rarer words that a player found, beyond those that were asked for.
    extras = Plural("✨ {count} extra", "✨ {count} extras", sweep.extras) if sweep.extras else None
    # Translators: finding all the familiar words that are near a lock.
    name = Message("🧹 **Sweep**") if sweep.left else FULL
    found: list[Text] = [joined(" · ", (name, count, extras))]
    if sweep.found and (position.shows_sweep or not position.can_sweep):
        found.append(_words(position, sweep.found))
    if position.can_sweep:
        found.append(layout("-# {aim}", aim=_aim(position, sweep)))
    elif sweep.left and position.shows_solution and not position.withheld:
        found.append(Message("The rest: {words}", words=_words(position, sweep.left)))
    return found


def _aim(position: Position, sweep: Sweep) -> Text:
    return Plural(
        "Find {count} more familiar word within {most} moves of the start. Tries are free.",
        "Find {count} more familiar words within {most} moves of the start. Tries are free, "
        "and you can type several at once.",
        len(sweep.left),
        most=position.context.sweep_reach or 0,
    )


def start_button(position: Position) -> list[Button]:
    if not position.can_sweep:
        return []
    # Translators: a button that starts the sweep. Keep it short.
    label = Message("Find the rest")
    return [button(label, "sweep", position.context.puzzle.id, "on", style=SUCCESS)]


def back_button(position: Position) -> Button:
    return button(Message("Back"), "sweep", position.context.puzzle.id, "off")


def give_up_button(position: Position) -> Button:
    return button(Message("Show the rest"), "giveup", position.context.puzzle.id, style=DANGER)
