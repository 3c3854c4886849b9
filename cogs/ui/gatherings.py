"""The public message of a race, a co-op or a challenge."""

from collections.abc import Callable

from bot.puzzles.scoring import shared_ranks
from bot.puzzles.wording import counted
from bot.services.gatherings import Entrant, Scene
from cogs.ui.boards import FACES, heading
from cogs.ui.ladder_board import RULE, shortened
from cogs.ui.screen import BLUE, GOLD, GREEN, GREY, PRIMARY, SUCCESS, Screen, button, card
from cogs.ui.text import against_par, in_public, listed, name, puzzle_name, when

_ROWS_SHOWN = 10
_WIDEST_PROGRESS = 10


def of(scene: Scene) -> Screen:
    if scene.puzzle.ends & scene.blocked:
        reason = "Closed, because the moderators blocked one of its words."
        return Screen(card(puzzle_name(scene.puzzle), reason, colour=GREY))
    return {"race": _race, "coop": _coop, "challenge": _challenge}[scene.puzzle.kind](scene)


def _names(names: list[str]) -> str:
    return listed([f"**{name(each)}**" for each in names], _ROWS_SHOWN)


def _cut(rows: list[str]) -> list[str]:
    more = len(rows) - _ROWS_SHOWN
    return [*rows[:_ROWS_SHOWN], f"and {more:,} more"] if more > 0 else rows


def _closing(scene: Scene) -> str:
    return when(scene.puzzle.closes_at or 0)


def _solution(scene: Scene) -> str | None:
    answer = FACES[scene.puzzle.game].answer(scene.solution, scene.lexicon.spelling)
    return f"Solution: {answer}" if answer else None


def _ranked(scene: Scene, merit: Callable[[int, int], int]) -> list[tuple[int, str, int, int]]:
    """Rank, name, moves and points of those who finished. `merit` takes moves and points."""
    finishes = sorted(
        (
            (entrant.name, entrant.result.moves, entrant.result.points)
            for entrant in scene.entrants
            if entrant.result and entrant.result.moves
        ),
        key=lambda finish: (-merit(*finish[1:]), finish[0]),
    )
    ranks = shared_ranks(merit(*finish[1:]) for finish in finishes)
    return [(rank, *finish) for rank, finish in zip(ranks, finishes, strict=True)]


def _race(scene: Scene) -> Screen:
    puzzle, starts_at = scene.puzzle, scene.gathering.starts_at
    title = f"🏁 {puzzle_name(puzzle)}"
    if scene.now < starts_at and not scene.is_over:
        minutes = counted(round(((puzzle.closes_at or 0) - starts_at) / 60), "minute")
        embed = card(
            title,
            f"Starts {when(starts_at)}, with {minutes} on the clock.",
            "Everyone plays the same fresh puzzle in private. Fewest moves wins.",
            f"In so far: {_names([each.name for each in scene.entrants])}"
            if scene.entrants
            else None,
        )
        join = button("Join", "race", puzzle.id, style=SUCCESS)
        return Screen(embed, [[join, button("Start now", "startrace", puzzle.id)]])
    finishers = _ranked(scene, lambda moves, _: -moves)
    rows = [
        f"`{rank:2}` {name(who)} · **{counted(moves, 'move')}**"
        for rank, who, moves, _ in finishers
    ]
    rows += [
        f"` -` {name(each.name)} · {_progress(each, scene.is_over)}"
        for each in scene.entrants
        if not (each.result and each.result.moves)
    ]
    if not scene.is_over:
        embed = card(title, f"**Go!** Par {puzzle.par} · ends {_closing(scene)}", *_cut(rows))
        return Screen(embed, [[button("Play", "race", puzzle.id, style=PRIMARY)]])
    winners = [who for rank, who, *_ in finishers if rank == 1]
    verdict = f"👑 {_names(winners)} won!" if winners else "Time's up, with no winner to name."
    top = heading(puzzle, scene.lexicon.spelling)
    return Screen(card(title, verdict, top, _solution(scene), *_cut(rows), colour=GOLD))


def _progress(entrant: Entrant, over: bool) -> str:
    if entrant.board.locked:
        return "gave up"
    if over:
        return "ran out of time"
    return f"playing {'▰' * min(len(entrant.board.steps) - 1, _WIDEST_PROGRESS)}".rstrip()


def _coop(scene: Scene) -> Screen:
    puzzle, trail = scene.puzzle, scene.trail
    shown = [in_public(word, scene.lexicon, scene.blocked) for word in trail]
    rungs = shortened([f"`{step:2}` {word}" for step, word in enumerate(shown)])
    title, top = f"🤝 {puzzle_name(puzzle)}", heading(puzzle, scene.lexicon.spelling)
    moves, credit = len(trail) - 1, _credit(scene.helpers)
    if trail[-1] == puzzle.goal:
        verdict = f"🎉 **Solved in {counted(moves, 'move')}**, {against_par(moves, puzzle.par)}"
        return Screen(card(title, top, *rungs, verdict, credit, colour=GREEN))
    if scene.is_over:
        return Screen(card(title, top, *rungs, "Time's up.", _solution(scene), credit, colour=GREY))
    embed = card(
        title,
        f"{top} · closes {_closing(scene)}",
        *rungs,
        f"`{len(trail):2}` …",
        f"Next move: anyone but **{name(scene.last_mover)}**." if scene.last_mover else None,
        footer=f"{RULE} Nobody moves twice running."
        + " Dots are an unusual word: Add a word shows it." * ("•" in shown[-1]),
    )
    add = button("Add a word", "coopform", puzzle.id, style=PRIMARY)
    undo = button("Undo", "coopundo", puzzle.id, trail[-1], disabled=not moves)
    return Screen(embed, [[add, undo]])


def _credit(helpers: list[str | None]) -> str | None:
    """A ladder has room for everyone who is likely to help, so the list is a long one."""
    names = [f"**{name(each)}**" for each in helpers if each]
    if unnamed := helpers.count(None):
        names.append(counted(unnamed, "unnamed helper"))
    return f"Built by {listed(names, 3 * _ROWS_SHOWN)}." if names else None


def _challenge(scene: Scene) -> Screen:
    puzzle = scene.puzzle
    rows = [
        f"`{rank:2}` {name(who)} · **{points}** · {counted(moves, 'move')}"
        for rank, who, moves, points in _ranked(scene, lambda _, points: points)
    ]
    setter = f"Set by **{name(scene.host)}** · " if scene.host else ""
    embed = card(
        f"⚔️ {puzzle_name(puzzle)}",
        f"## {FACES[puzzle.game].headline(puzzle, scene.lexicon.spelling)}",
        f"{setter}Par {puzzle.par} · {'closed' if scene.is_over else f'closes {_closing(scene)}'}",
        None if scene.gathering.fair else "Par needs an unusual word.",
        _solution(scene),
        *(_cut(rows) or [f"Nobody {'solved it' if scene.is_over else 'has solved it yet'}."]),
        colour=GREY if scene.is_over else BLUE,
    )
    play = [] if scene.is_over else [button("Play", "play", puzzle.id, style=PRIMARY)]
    return Screen(embed, [play])
