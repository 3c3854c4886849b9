"""What the bot says in public about the daily puzzles."""

from collections.abc import Awaitable

from bot.core.days.days import Day
from bot.core.days.puzzles import StoredPuzzle
from bot.core.posting.opening import DailyPost
from bot.core.runtime import Runtime
from bot.hooks import Hook
from bot.i18n import Message, Phrase, Text, joined, layout, long_date
from bot.puzzles.game import DIFFICULTY_NAMES
from bot.puzzles.games import GAMES
from bot.words.bundled import bundled_for, spelling_of
from bot.words.spelling import Spelling
from cogs.framework.screens.screen import PRIMARY, RED, Button, Card, Screen, button, card
from cogs.framework.screens.text import STRICT, name, plain, when
from cogs.games import VIEWS

_STRICT_RULE = Message("**Strict scoring:** each word you play and then drop counts as a move.")
# Translators: marks a puzzle that is the same in other servers and in DMs.
_SHARED = Message("🌍 shared")
_HOW_TO_PLAY = button(Message("How to play"), "help")

extra_fields = Hook[[Runtime, Day], Awaitable[list[tuple[Text, Text]]]]()
"""What features show on a day's post, which an edit is about to draw again."""


def leaderboard_button(period: str) -> Button:
    return button(Message("Leaderboard"), "ranks", "both", period, 0)


def status_button(guild_id: int) -> Button:
    return button(Message("Status"), "status", guild_id)


def daily(post: DailyPost) -> Screen:
    screen = days_puzzles(post.day, post.puzzles)
    screen.rows[0].append(leaderboard_button("month"))
    return screen


def days_puzzles(day: Day, puzzles: list[tuple[StoredPuzzle, Spelling]]) -> Screen:
    lines: list[Text | None] = []
    play = []
    titles = {puzzle.title for puzzle, _ in puzzles}
    common_title = titles.pop() if len(titles) == 1 else None
    lines += _titled(common_title)
    for puzzle, spelling in puzzles:
        assert puzzle.difficulty
        game, view = GAMES[puzzle.game], VIEWS[puzzle.game]
        about = Message(
            "**{game}** · Par {par} · {difficulty}",
            game=game.title,
            par=puzzle.par,
            difficulty=DIFFICULTY_NAMES[puzzle.difficulty],
        )
        usual_alphabet = spelling_of(bundled_for(spelling.language)).alphabet
        is_unusual = puzzle.options or spelling.alphabet != usual_alphabet
        lines += [
            layout("### {headline}", headline=view.headline(puzzle, spelling)),
            *_titled(None if common_title else puzzle.title),
            joined(" ", (view.icon, joined(" · ", (about, *_marks(puzzle))))),
            view.rules(puzzle, spelling) if is_unusual else None,
            Message("⚠️ Par needs unusual words.") if puzzle.unusual_par else None,
        ]
        play.append(
            button(Message("Play {game}", game=game.noun), "play", puzzle.id, style=PRIMARY)
        )
    if any(puzzle.strict for puzzle, _ in puzzles):
        lines += ["", _STRICT_RULE]
    # Translators: it stays on the post, so it must suit both "in 3 hours" and "3 hours ago".
    lines += ["", Message("Closing time: {when}", when=when(day.closes_at))]
    title = Message("Doublets #{number} · {date}", number=day.number, date=long_date(day.date))
    return Screen(card(title, *lines), [play])


def _marks(puzzle: StoredPuzzle) -> list[Text | None]:
    return [STRICT if puzzle.strict else None, _SHARED if puzzle.original_id else None]


def _titled(title: str | None) -> list[Text]:
    return [layout("📌 **{title}**", title=plain(title))] if title else []


def thread_name(number: int) -> Phrase:
    # Translators: a thread's name. At most 100 characters.
    return Message("Doublets #{number} (no spoilers)", number=number)


def welcome() -> Screen:
    advice = Message(
        "To begin, someone with Manage Server presses **Set up here**. "
        "The first puzzles appear at once."
    )
    return Screen(_thanks(advice), [[set_up_button(), _HOW_TO_PLAY]])


def welcome_by_dm(server: str, permissions: tuple[Text, ...]) -> Screen:
    """A form that is opened in a DM can't offer the server's channels."""
    advice = Message(
        "I can't post in {server} yet. Give me these permissions in one channel: {permissions}. "
        "Then run `/puzzles panel` there, and press **Set up here**.",
        server=name(server),
        permissions=permissions,
    )
    return Screen(_thanks(advice), [[_HOW_TO_PLAY]])


def _thanks(advice: Text) -> Card:
    what = Message("I post two word puzzles every day: a Ladder and a Shift.")
    return card(Message("Thanks for adding Doublets!"), what, "", advice)


def set_up_button() -> Button:
    return button(Message("Set up here"), "setup", style=PRIMARY)


def fault_notice(guild_id: int, server: str, cause: Text) -> Screen:
    return Screen(
        card(
            Message("Doublets can't post the daily puzzles"),
            Message("For the moderators of {server}: {cause}", server=name(server), cause=cause),
            "",
            Message("I'll keep trying, and nobody's streak is at risk. **Status** has the latest."),
            colour=RED,
        ),
        [[status_button(guild_id)]],
    )
