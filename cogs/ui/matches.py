"""The public message of a race, a co-op or a challenge."""

from bot.puzzles.scoring import shared_ranks
from bot.puzzles.wording import counted
from bot.services.matches.summaries import HELPERS_SHOWN, ROWS_SHOWN, Scene
from bot.storage.tables.entrants import Entrant
from cogs.ui.boards import FACES, heading
from cogs.ui.games.ladder_view import RULE, shortened
from cogs.ui.screen import BLUE, GOLD, GREEN, GREY, PRIMARY, SUCCESS, Screen, button, card
from cogs.ui.text import against_par, in_public, name, players, puzzle_name, when

_WIDEST_PROGRESS = 10


def of(scene: Scene) -> Screen:
    if scene.puzzle.ends & scene.blocked:
        reason = "Closed, because the moderators blocked one of its words."
        return Screen(card(puzzle_name(scene.puzzle), reason, colour=GREY))
    return {"race": _race, "coop": _coop, "challenge": _challenge}[scene.puzzle.kind](scene)


def _leading(scene: Scene, count: int) -> str:
    top = scene.field.top[:count]
    return players([scene.name_of(each.user_id) for each in top], ROWS_SHOWN, count)


def _closing(scene: Scene) -> str:
    return when(scene.puzzle.closes_at or 0)


def _solution(scene: Scene) -> str | None:
    answer = FACES[scene.puzzle.game].answer(scene.solution, scene.lexicon.spelling)
    return f"Solution: {answer}" if answer else None


def _table(scene: Scene) -> list[str]:
    top = scene.field.top
    ranks = iter(shared_ranks(each.merit for each in top if each.merit is not None))
    rows = [
        f"`{next(ranks, '-'):>2}` {name(scene.name_of(each.user_id))} · {_progress(scene, each)}"
        for each in top
    ]
    more = scene.field.size - len(rows)
    return [*rows, f"and {more:,} more"] if more else rows


def _race(scene: Scene) -> Screen:
    puzzle, starts_at = scene.puzzle, scene.gathering.starts_at
    title = f"🏁 {puzzle_name(puzzle)}"
    if scene.now < starts_at and not scene.is_over:
        minutes = counted(round(((puzzle.closes_at or 0) - starts_at) / 60), "minute")
        embed = card(
            title,
            f"Starts {when(starts_at)}, with {minutes} on the clock.",
            "Everyone plays the same fresh puzzle in private. Fewest moves wins.",
            f"In so far: {_leading(scene, scene.field.size)}" if scene.field.size else None,
        )
        join = button("Join", "race", puzzle.id, style=SUCCESS)
        return Screen(embed, [[join, button("Start now", "startrace", puzzle.id)]])
    rows = _table(scene)
    if not scene.is_over:
        embed = card(title, f"**Go!** Par {puzzle.par} · ends {_closing(scene)}", *rows)
        return Screen(embed, [[button("Play", "race", puzzle.id, style=PRIMARY)]])
    winners = scene.field.winners
    verdict = f"👑 {_leading(scene, winners)} won!" if winners else "It's over, with no winner."
    top = heading(puzzle, scene.lexicon.spelling)
    return Screen(card(title, verdict, top, _solution(scene), *rows, colour=GOLD))


def _progress(scene: Scene, entrant: Entrant) -> str:
    if entrant.moves:
        moves = counted(entrant.moves, "move")
        if scene.puzzle.kind == "race":
            return f"**{moves}**"
        return f"**{entrant.points}** · {moves}" if entrant.merit else "set it, so isn't ranked"
    if entrant.locked:
        return "gave up"
    if scene.is_over:
        return "ran out of time"
    rungs = len((entrant.trail or "").split()) - 1
    return f"playing {'▰' * min(rungs, _WIDEST_PROGRESS)}".rstrip()


def _coop(scene: Scene) -> Screen:
    puzzle, trail, last = scene.puzzle, scene.trail, scene.last_move
    shown = [in_public(word, scene.lexicon, scene.blocked) for word in trail]
    rungs = shortened([f"`{step:2}` {word}" for step, word in enumerate(shown)])
    title, top = f"🤝 {puzzle_name(puzzle)}", heading(puzzle, scene.lexicon.spelling)
    moves, credit = len(trail) - 1, _credit(scene)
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
        f"Next move: anyone but **{name(scene.name_of(last.user_id))}**." if last else None,
        footer=f"{RULE} Nobody moves twice running."
        + " Dots are an unusual word: Add a word shows it." * ("•" in shown[-1]),
    )
    add = button("Add a word", "coopform", puzzle.id, style=PRIMARY)
    undo = button("Undo", "coopundo", puzzle.id, trail[-1], disabled=not moves)
    return Screen(embed, [[add, undo]])


def _credit(scene: Scene) -> str | None:
    names = [scene.name_of(each) for each in scene.helpers[:HELPERS_SHOWN]]
    return f"Built by {players(names, HELPERS_SHOWN, len(scene.helpers))}." if names else None


def _challenge(scene: Scene) -> Screen:
    puzzle = scene.puzzle
    setter = f"Set by **{name(scene.name_of(puzzle.owner_id))}** · "
    embed = card(
        f"⚔️ {puzzle_name(puzzle)}",
        f"## {FACES[puzzle.game].headline(puzzle, scene.lexicon.spelling)}",
        f"{setter}Par {puzzle.par} · {'closed' if scene.is_over else f'closes {_closing(scene)}'}",
        None if scene.gathering.fair else "Par needs an unusual word.",
        _solution(scene),
        *(_table(scene) or [f"Nobody {'solved it' if scene.is_over else 'has solved it yet'}."]),
        colour=GREY if scene.is_over else BLUE,
    )
    play = [] if scene.is_over else [button("Play", "play", puzzle.id, style=PRIMARY)]
    return Screen(embed, [play])
