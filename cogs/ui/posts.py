"""What the bot says in public about the daily puzzles."""

from bot.i18n import Message, Phrase, Plural, Text, joined, layout, long_date
from bot.puzzles.games import GAMES
from bot.services.daily.days import DailyPost
from bot.services.rankings.standings import ShareCard
from cogs.ui.games import VIEWS
from cogs.ui.screen import GREEN, PRIMARY, RED, Screen, button, card
from cogs.ui.text import against_par, name, puzzle_name, when

DIFFICULTY_NAMES = {"easy": Message("easy"), "normal": Message("normal"), "hard": Message("hard")}
_STRICT = Message("⚖️ **Strict scoring:** each word you play and then drop counts as a move.")
_MOST_SQUARES = 20


def daily(post: DailyPost, reminder: int | None = None) -> Screen:
    day = post.day
    lines: list[Text | None] = []
    play = []
    for puzzle, spelling in post.puzzles:
        assert puzzle.difficulty
        game, view = GAMES[puzzle.game], VIEWS[puzzle.game]
        lines += [
            layout(
                "## {icon} {headline}", icon=view.icon, headline=view.headline(puzzle, spelling)
            ),
            Message(
                "**{game}** · Par {par} · {difficulty}",
                game=game.title,
                par=puzzle.par,
                difficulty=DIFFICULTY_NAMES[puzzle.difficulty],
            ),
            view.rules(puzzle, spelling),
            _STRICT if puzzle.strict else None,
        ]
        play.append(
            button(Message("Play {game}", game=game.noun), "play", puzzle.id, style=PRIMARY)
        )
    embed = card(
        Message("Doublets #{number} · {date}", number=day.number, date=long_date(day.date)),
        *lines,
        footer=Message("Par is the fewest moves possible. Only you see your board."),
    )
    # Translators: as in "in 5 hours, at 09:00".
    closing = Message(
        "{relative}, at {time}", relative=when(day.closes_at), time=when(day.closes_at, "t")
    )
    embed.fields.append((Message("Closes"), closing))
    rows = [[*play, button(Message("Leaderboard"), "ranks", "both", "month", 0)]]
    return Screen(embed, rows, text=f"<@&{reminder}>" if reminder else None)


def thread_name(number: int) -> Phrase:
    return Message("Doublets #{number} (no spoilers)", number=number)


def share(shared: ShareCard) -> Screen:
    puzzle, result = shared.puzzle, shared.result
    moves = result.moves or puzzle.par
    squares = ("🟩" * puzzle.par + "🟨" * (moves - puzzle.par))[:_MOST_SQUARES]
    details = [
        Plural("**{count} point**", "**{count} points**", result.points),
        # Translators: as in "5 moves, at par".
        Plural(
            "{count:,} move, {against_par}",
            "{count:,} moves, {against_par}",
            moves,
            against_par=against_par(moves, puzzle.par),
        ),
    ]
    if result.hints:
        details.append(Plural("💡 {count:,} hint", "💡 {count:,} hints", result.hints))
    if shared.streak > 1:
        details.append(Plural("🔥 {count}-day streak", "🔥 {count}-day streak", shared.streak))
    heading = Message(
        "{icon} {player} solved {puzzle}",
        icon=VIEWS[puzzle.game].icon,
        player=name(shared.name),
        puzzle=puzzle_name(puzzle),
    )
    embed = card(heading, squares, joined(" · ", details), colour=GREEN)
    return Screen(embed, [[button(Message("Play it too"), "play", puzzle.id)]])


def welcome() -> Screen:
    return Screen(
        card(
            Message("Thanks for adding Doublets!"),
            Message("I post a word ladder and a letter shift every day."),
            "",
            Message(
                "To begin, someone with Manage Server runs `/puzzles setup` and picks a channel. "
                "The first puzzles appear at once. `/help` explains the games."
            ),
        )
    )


def fault_notice(server: str, cause: Text) -> Screen:
    return Screen(
        card(
            Message("Doublets can't post the daily puzzles"),
            Message("For the moderators of {server}: {cause}", server=name(server), cause=cause),
            "",
            Message(
                "I'll keep trying, and nobody's streak is at risk. "
                "`/puzzles status` has the latest."
            ),
            colour=RED,
        )
    )
