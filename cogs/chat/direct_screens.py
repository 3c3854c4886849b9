"""What the bot says in a DM to a message that it didn't play."""

from bot.core.chat.direct_answers import Reading
from bot.core.posting.opening import DailyPost
from bot.i18n import Message, Text, joined
from bot.puzzles.games import GAMES
from cogs.framework.screens.screen import PRIMARY, Button, Screen, button
from cogs.framework.screens.text import puzzle_name
from cogs.posting import posts

_WELCOME = Message(
    "Here are today's puzzles. Send me a ladder's words or a lock's word, or press a button. "
    "`/help` has more."
)
_NOT_PLAYED = Message(
    "I didn't take that as an answer, so it cost you nothing. "
    "Send a ladder's words or a lock's word, or try `/help`."
)
_UNSURE = Message("Was that an answer? I haven't played it. If it was, press its button.")
_UNSURE_TOO = Message("If your message was an answer, press its button to play it.")


def play_buttons() -> list[Button]:
    return [
        button(Message("Play {game}", game=game.noun), "today", name, style=PRIMARY)
        for name, game in GAMES.items()
    ]


def guidance(post: DailyPost | None, perhaps: list[Reading]) -> Screen:
    rows = [[offer(each)] for each in perhaps]
    text: Text = _UNSURE if perhaps else _NOT_PLAYED
    if post:
        text = joined(" ", (_WELCOME, _UNSURE_TOO if perhaps else None))
    return Screen(posts.daily(post).card if post else None, [*rows, play_buttons()], text=text)


def done(news: list[Text], perhaps: list[Reading]) -> Screen:
    text = joined(" ", (*news, _UNSURE_TOO if perhaps else None))
    return Screen(text=text, rows=[[offer(each)] for each in perhaps])


def offer(reading: Reading) -> Button:
    context, word = reading.context, reading.words[0]
    label = Message(
        "Play {word} on {puzzle}",
        word=context.lexicon.spelling.capitals(word),
        puzzle=puzzle_name(context.puzzle),
    )
    return button(label, "try", context.puzzle.id, reading.board.turns, word)
