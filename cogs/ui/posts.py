"""What the bot says in public about the daily puzzles."""

from bot.puzzles.wording import counted
from bot.services.daily.days import DailyPost
from bot.services.rankings.standings import ShareCard
from cogs.ui.boards import VIEWS
from cogs.ui.screen import GREEN, PRIMARY, RED, Screen, button, card
from cogs.ui.text import GAME_ICONS, against_par, long_date, name, puzzle_name, when

_MOST_SQUARES = 20


def daily(post: DailyPost, reminder: int | None = None) -> Screen:
    day = post.day
    lines = []
    for puzzle, spelling in post.puzzles:
        view = VIEWS[puzzle.game]
        lines += [
            f"## {GAME_ICONS[puzzle.game]} {view.headline(puzzle, spelling)}",
            f"**{puzzle.game.title()}** · Par {puzzle.par} · {puzzle.difficulty}",
            view.rules(puzzle, spelling),
        ]
    embed = card(f"Doublets #{day.number} · {long_date(day.date)}", *lines)
    embed.fields.append(("Closes", f"{when(day.closes_at)}, at {when(day.closes_at, 't')}"))
    embed.footer = "Par is the fewest moves possible. Only you see your board."
    play = [button(f"Play {p.game}", "play", p.id, style=PRIMARY) for p, _ in post.puzzles]
    rows = [[*play, button("Leaderboard", "ranks", "both", "month", 0)]]
    return Screen(embed, rows, text=f"<@&{reminder}>" if reminder else None)


def share(shared: ShareCard, delivery_id: int) -> Screen:
    """The button is stamped with the delivery, because players' names may be the same."""
    puzzle, result = shared.puzzle, shared.result
    moves = result.moves or puzzle.par
    squares = ("🟩" * puzzle.par + "🟨" * (moves - puzzle.par))[:_MOST_SQUARES]
    facts = [
        f"**{result.points} points**",
        f"{counted(moves, 'move')}, {against_par(moves, puzzle.par)}",
    ]
    if result.hints:
        facts.append(f"💡 {counted(result.hints, 'hint')}")
    if shared.streak > 1:
        facts.append(f"🔥 {shared.streak}-day streak")
    heading = f"{GAME_ICONS[puzzle.game]} {name(shared.member.name)} solved {puzzle_name(puzzle)}"
    embed = card(heading, squares, " · ".join(facts), colour=GREEN)
    return Screen(embed, [[button("Play it too", "play", f"{puzzle.id}#{delivery_id}")]])


def welcome() -> Screen:
    return Screen(
        card(
            "Thanks for adding Doublets!",
            "I post a word ladder and a letter shift every day.",
            "",
            "To begin, someone with Manage Server runs `/puzzles setup` and picks a channel. "
            "The first puzzles appear at once. `/help` explains the games.",
        )
    )


def fault_notice(server: str, cause: str) -> Screen:
    return Screen(
        card(
            "Doublets can't post the daily puzzles",
            f"For the moderators of {name(server)}: {cause}",
            "",
            "I'll keep trying, and nobody's streak is at risk. `/puzzles status` has the latest.",
            colour=RED,
        )
    )
