"""The public message of a race, a co-op or a challenge."""

from bot.puzzles.modes import CHALLENGE, COOP, RACE
from bot.puzzles.scoring import shared_ranks
from bot.puzzles.wording import counted
from bot.services.matches.summaries import HELPERS_SHOWN, ROWS_SHOWN, MatchSummary
from bot.storage.tables.entrants import Entrant
from cogs.ui.boards import VIEWS, heading
from cogs.ui.games.ladder_view import RULE, shortened
from cogs.ui.screen import BLUE, GOLD, GREEN, GREY, PRIMARY, SUCCESS, Screen, button, card
from cogs.ui.text import against_par, in_public, name, players, puzzle_name, when

_WIDEST_PROGRESS = 10


def of(summary: MatchSummary) -> Screen:
    if summary.puzzle.ends & summary.blocked:
        reason = "Closed, because the moderators blocked one of its words."
        return Screen(card(puzzle_name(summary.puzzle), reason, colour=GREY))
    return {RACE: _race, COOP: _coop, CHALLENGE: _challenge}[summary.puzzle.mode](summary)


def _leading(summary: MatchSummary, count: int) -> str:
    top = summary.field.top[:count]
    return players([summary.name_of(each.user_id) for each in top], ROWS_SHOWN, count)


def _closing(summary: MatchSummary) -> str:
    return when(summary.puzzle.closes_at or 0)


def _solution(summary: MatchSummary) -> str | None:
    answer = VIEWS[summary.puzzle.game].answer(summary.solution, summary.lexicon.spelling)
    return f"Solution: {answer}" if answer else None


def _table(summary: MatchSummary) -> list[str]:
    top = summary.field.top
    ranks = iter(shared_ranks(each.merit for each in top if each.merit is not None))
    rows = [
        f"`{next(ranks, '-'):>2}` {name(summary.name_of(each.user_id))} · {_progress(summary, each)}"
        for each in top
    ]
    more = summary.field.size - len(rows)
    return [*rows, f"and {more:,} more"] if more else rows


def _race(summary: MatchSummary) -> Screen:
    puzzle, starts_at = summary.puzzle, summary.match.starts_at
    title = f"🏁 {puzzle_name(puzzle)}"
    if summary.now < starts_at and not summary.is_over:
        minutes = counted(round(((puzzle.closes_at or 0) - starts_at) / 60), "minute")
        embed = card(
            title,
            f"Starts {when(starts_at)}, with {minutes} on the clock.",
            "Everyone plays the same fresh puzzle in private. Fewest moves wins.",
            f"In so far: {_leading(summary, summary.field.size)}" if summary.field.size else None,
        )
        join = button("Join", "race", puzzle.id, style=SUCCESS)
        return Screen(embed, [[join, button("Start now", "startrace", puzzle.id)]])
    rows = _table(summary)
    if not summary.is_over:
        embed = card(title, f"**Go!** Par {puzzle.par} · ends {_closing(summary)}", *rows)
        return Screen(embed, [[button("Play", "race", puzzle.id, style=PRIMARY)]])
    winners = summary.field.winners
    verdict = f"👑 {_leading(summary, winners)} won!" if winners else "It's over, with no winner."
    top = heading(puzzle, summary.lexicon.spelling)
    return Screen(card(title, verdict, top, _solution(summary), *rows, colour=GOLD))


def _progress(summary: MatchSummary, entrant: Entrant) -> str:
    if entrant.moves:
        moves = counted(entrant.moves, "move")
        if summary.puzzle.mode.timed:
            return f"**{moves}**"
        return f"**{entrant.points}** · {moves}" if entrant.merit else "set it, so isn't ranked"
    if entrant.final:
        return "gave up"
    if summary.is_over:
        return "ran out of time"
    rungs = len((entrant.route or "").split()) - 1
    return f"playing {'▰' * min(rungs, _WIDEST_PROGRESS)}".rstrip()


def _coop(summary: MatchSummary) -> Screen:
    puzzle, route, last = summary.puzzle, summary.route, summary.last_move
    shown = [in_public(word, summary.lexicon, summary.blocked) for word in route]
    rungs = shortened([f"`{step:2}` {word}" for step, word in enumerate(shown)])
    title, top = f"🤝 {puzzle_name(puzzle)}", heading(puzzle, summary.lexicon.spelling)
    moves, credit = len(route) - 1, _credit(summary)
    if route[-1] == puzzle.goal:
        verdict = f"🎉 **Solved in {counted(moves, 'move')}**, {against_par(moves, puzzle.par)}"
        return Screen(card(title, top, *rungs, verdict, credit, colour=GREEN))
    if summary.is_over:
        return Screen(
            card(title, top, *rungs, "Time's up.", _solution(summary), credit, colour=GREY)
        )
    embed = card(
        title,
        f"{top} · closes {_closing(summary)}",
        *rungs,
        f"`{len(route):2}` …",
        f"Next move: anyone but **{name(summary.name_of(last.user_id))}**." if last else None,
        footer=f"{RULE} Nobody moves twice running."
        + " Dots are an unusual word: Add a word shows it." * ("•" in shown[-1]),
    )
    add = button("Add a word", "coopform", puzzle.id, style=PRIMARY)
    undo = button("Undo", "coopundo", puzzle.id, route[-1], disabled=not moves)
    return Screen(embed, [[add, undo]])


def _credit(summary: MatchSummary) -> str | None:
    names = [summary.name_of(each) for each in summary.helpers[:HELPERS_SHOWN]]
    return f"Built by {players(names, HELPERS_SHOWN, len(summary.helpers))}." if names else None


def _challenge(summary: MatchSummary) -> Screen:
    puzzle = summary.puzzle
    setter = f"Set by **{name(summary.name_of(puzzle.owner_id))}** · "
    embed = card(
        f"⚔️ {puzzle_name(puzzle)}",
        f"## {VIEWS[puzzle.game].headline(puzzle, summary.lexicon.spelling)}",
        f"{setter}Par {puzzle.par} · {'closed' if summary.is_over else f'closes {_closing(summary)}'}",
        None if summary.match.fair else "Par needs an unusual word.",
        _solution(summary),
        *(
            _table(summary)
            or [f"Nobody {'solved it' if summary.is_over else 'has solved it yet'}."]
        ),
        colour=GREY if summary.is_over else BLUE,
    )
    play = [] if summary.is_over else [button("Play", "play", puzzle.id, style=PRIMARY)]
    return Screen(embed, [play])
