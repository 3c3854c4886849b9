"""The public message of a race, a co-op or a challenge."""

from bot.features.matches.matches import WITH_REMATCH
from bot.features.matches.summaries import (
    HELPERS_SHOWN,
    ROWS_SHOWN,
    Entrant,
    MatchSummary,
    Placing,
)
from bot.i18n import Message, Plural, Text, joined, layout
from bot.puzzles.games import GAMES
from bot.puzzles.modes import CHALLENGE, COOP, RACE
from cogs.framework.screens.screen import (
    BLUE,
    GOLD,
    GREEN,
    GREY,
    PRIMARY,
    SUCCESS,
    Screen,
    button,
    card,
)
from cogs.framework.screens.text import (
    against_par,
    in_public,
    move_count,
    name,
    players,
    puzzle_name,
    slip_count,
    when,
)
from cogs.framework.screens.tiles import SLOT, tiled
from cogs.games import VIEWS
from cogs.games.ladder_view import RULE, ladder, shortened
from cogs.play.boards import heading

_WIDEST_PROGRESS = 10


def of(summary: MatchSummary) -> Screen:
    if summary.puzzle.ends & summary.blocked:
        reason = Message("Closed, because the moderators blocked one of its words.")
        screen = Screen(card(puzzle_name(summary.puzzle), reason, colour=GREY))
    else:
        screen = {RACE: _race, COOP: _coop, CHALLENGE: _challenge}[summary.puzzle.mode](summary)
    if not any(screen.rows):
        game = GAMES[summary.puzzle.game]
        screen.rows = [[button(Message("Play today's {game}", game=game.noun), "today", game.name)]]
        if summary.puzzle.mode in WITH_REMATCH:
            # Translators: a button that starts another race or co-op like the one that has ended.
            again = button(Message("Again"), "rematch", summary.puzzle.id, style=PRIMARY)
            screen.rows[0].insert(0, again)
    return screen


def _title(icon: str, summary: MatchSummary) -> Text:
    return joined(" ", (icon, puzzle_name(summary.puzzle)))


def _leading(summary: MatchSummary, count: int) -> Text:
    return players([each.name for each in summary.table[:count]], ROWS_SHOWN, count)


def _closing(summary: MatchSummary) -> str:
    return when(summary.puzzle.closes_at or 0)


def _closes(summary: MatchSummary) -> Text:
    # Translators: {when} is such as "in 3 hours".
    return Message("closes {when}", when=_closing(summary))


def _solution(summary: MatchSummary) -> Text | None:
    if not summary.solution:
        return None
    answer = VIEWS[summary.puzzle.game].answer(summary.solution, summary.lexicon.words)
    return Message("Solution: {answer}", answer=answer)


def _table(summary: MatchSummary) -> list[Text]:
    rows: list[Text] = [
        layout(
            "`{rank:>2}` {name} · {progress}",
            rank=each.rank or "-",
            name=name(each.name),
            progress=_progress(summary, each),
        )
        for each in summary.table
    ]
    more = summary.field.size - len(rows)
    return [*rows, Plural("and {count:,} more", "and {count:,} more", more)] if more else rows


def _progress(summary: MatchSummary, placing: Placing) -> Text:
    entrant = placing.entrant
    if entrant.moves:
        moves = move_count(entrant.moves)
        if summary.puzzle.mode.timed:
            return joined(" · ", (layout("**{moves}**", moves=moves), _time(summary, entrant)))
        if placing.rank:
            score = layout("**{points}** · {moves}", points=entrant.points, moves=moves)
            return joined(" · ", (score, slip_count(entrant.slips) if entrant.slips else None))
        # Translators: this and the next three stand beside a player's name in a table.
        return Message("set it, so isn't ranked")
    if entrant.final:
        return Message("gave up")
    if summary.is_over:
        return Message("ran out of time")
    bar = "▰" * min(entrant.moves_so_far, _WIDEST_PROGRESS)
    return joined(" ", (Message("playing"), bar or None))


def _time(summary: MatchSummary, entrant: Entrant) -> str | None:
    """Since the start, as 1:07. A close finish needs its fraction, as 1:07.25."""
    if entrant.finished_at is None:
        return None
    start = summary.match.starts_at
    taken = entrant.finished_at - start
    alike = {each.finished_at for each in summary.field.top if each.moves == entrant.moves}
    is_close = any(at and int(at - start) == int(taken) for at in alike - {entrant.finished_at})
    minutes, seconds = divmod(int(taken), 60)
    return f"{minutes}:{seconds:02}" + (f".{int(taken % 1 * 100):02}" if is_close else "")


def _race(summary: MatchSummary) -> Screen:
    puzzle, title = summary.puzzle, _title("🏁", summary)
    if summary.now < summary.match.starts_at and not summary.is_over:
        return _lobby(summary)
    rows = _table(summary)
    if not summary.is_over:
        go = Message("**Go!** Par {par} · ends {when}", par=puzzle.par, when=_closing(summary))
        play = button(Message("Play"), "race", puzzle.id, style=PRIMARY)
        return Screen(card(title, go, *rows), [[play]])
    verdict = Message("It's over, with no winner.")
    if winners := summary.field.winners:
        verdict = Plural(
            "👑 {names} won!", "👑 {names} won!", winners, names=_leading(summary, winners)
        )
    top = heading(puzzle, summary.lexicon.spelling)
    return Screen(card(title, verdict, top, _solution(summary), *rows, colour=GOLD))


def _lobby(summary: MatchSummary) -> Screen:
    puzzle, starts_at, size = summary.puzzle, summary.match.starts_at, summary.field.size
    embed = card(
        _title("🏁", summary),
        Plural(
            "Starts {when}, with {count:,} minute on the clock.",
            "Starts {when}, with {count:,} minutes on the clock.",
            round(((puzzle.closes_at or 0) - starts_at) / 60),
            when=when(starts_at),
        ),
        Message("Everyone plays the same fresh puzzle in private. Fewest moves wins."),
        Message("A tie goes to whoever finished first."),
        Message("In so far: {names}", names=_leading(summary, size)) if size else None,
    )
    join = button(Message("Join"), "race", puzzle.id, style=SUCCESS)
    return Screen(embed, [[join, button(Message("Start now"), "startrace", puzzle.id)]])


def _coop(summary: MatchSummary) -> Screen:
    puzzle, route, last = summary.puzzle, summary.route, summary.last_move
    shown = [in_public(word, summary.lexicon, summary.blocked) for word in route]
    lines = shortened([f"`{move:2}` {word}" for move, word in enumerate(shown)])
    rungs = ladder(shown, summary.lexicon.spelling.capitals(puzzle.goal or ""), puzzle.par)
    par = Message("Par {par}", par=puzzle.par)
    title, top = _title("🤝", summary), heading(puzzle, summary.lexicon.spelling)
    ended = tiled(joined("\n", (par, rungs)), text=joined("\n", (top, *lines)))
    moves, credit = len(route) - 1, _credit(summary)
    if route[-1] == puzzle.goal:
        verdict = Plural(
            "🎉 **Solved in {count:,} move**, {against_par}",
            "🎉 **Solved in {count:,} moves**, {against_par}",
            moves,
            against_par=against_par(moves, puzzle.par),
        )
        return Screen(card(title, ended, verdict, credit, colour=GREEN))
    if summary.is_over:
        ending = (Message("Time's up."), _solution(summary), credit)
        return Screen(card(title, ended, *ending, colour=GREY))
    masked = Message("The last word is unusual: Add a word shows it.")
    embed = card(
        title,
        joined(" · ", (tiled(par, text=top), _closes(summary))),
        tiled(rungs, text="\n".join((*lines, f"`{len(route):2}` …"))),
        Message("Next move: anyone but **{name}**.", name=name(summary.name_of(last.user_id)))
        if last
        else None,
        # Without Message Content, Discord withholds the text of a reply that doesn't ping the bot.
        Message("To move, reply to this message with a word. Leave the @ mention on."),
        footer=joined(
            " ",
            (RULE, Message("Nobody moves twice running."), masked if SLOT in shown[-1] else None),
        ),
    )
    add = button(Message("Add a word"), "coopform", puzzle.id, style=PRIMARY)
    undo = button(Message("Undo"), "coopundo", puzzle.id, route[-1], disabled=not moves)
    return Screen(embed, [[add, undo]])


def _credit(summary: MatchSummary) -> Text | None:
    if not summary.helpers:
        return None
    names = [summary.name_of(each) for each in summary.helpers[:HELPERS_SHOWN]]
    return Message("Built by {names}.", names=players(names, HELPERS_SHOWN, len(summary.helpers)))


def _challenge(summary: MatchSummary) -> Screen:
    puzzle, over = summary.puzzle, summary.is_over
    details = (
        Message("Set by **{name}**", name=name(summary.name_of(puzzle.owner_id))),
        Message("Par {par}", par=puzzle.par),
        # Translators: said of a challenge that has ended.
        Message("closed") if over else _closes(summary),
    )
    unsolved = Message("Nobody solved it.") if over else Message("Nobody has solved it yet.")
    embed = card(
        _title("⚔️", summary),
        layout(
            "## {headline}", headline=VIEWS[puzzle.game].headline(puzzle, summary.lexicon.spelling)
        ),
        joined(" · ", details),
        None if summary.match.fair else Message("Par needs an unusual word."),
        _solution(summary),
        *(_table(summary) or [unsolved]),
        colour=GREY if over else BLUE,
    )
    play = [] if over else [button(Message("Play"), "play", puzzle.id, style=PRIMARY)]
    return Screen(embed, [play])
