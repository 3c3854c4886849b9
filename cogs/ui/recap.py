"""The morning recap."""

from collections import Counter

from bot.puzzles.wording import counted
from bot.services.daily.recap import Outcome, Recap
from cogs.ui.boards import VIEWS
from cogs.ui.pictures import route_map
from cogs.ui.pictures.route_map import RouteMap, TakenRoute
from cogs.ui.screen import GOLD, Screen, card
from cogs.ui.text import GAME_ICONS, clipped, long_date, plain, players, puzzle_name, unescaped_name

_NAMES_SHOWN = 6
_WIDEST_BAR = 10
_WORST_SHOWN_APART = 3
_LONGEST_TEXT_MAP = 500
_PICTURE = "routes.png"


def recap(found: Recap, *, text_only: bool = False) -> Screen:
    """Draws a picture, so call it off the event loop."""
    facts = [counted(found.players, "player")]
    if found.server_streak:
        facts.append(f"🔥 Server streak: {counted(found.server_streak, 'day')}")
    lines, attachment = [" · ".join(facts)], None
    for outcome in found.outcomes:
        lines += _section(outcome)
        if routes := _route_map(outcome):
            if not text_only and (picture := route_map.draw(routes)):
                attachment = (_PICTURE, picture, route_map.alt_text(routes))
            else:
                lines.append(
                    clipped("\n".join(map(plain, route_map.as_text(routes))), _LONGEST_TEXT_MAP)
                )
    title = f"Recap of #{found.day.number} · {long_date(found.day.date)}"
    embed = card(title, *lines, colour=GOLD)
    return Screen(embed, attachment=attachment)


def _section(outcome: Outcome) -> list[str]:
    puzzle, spelling = outcome.puzzle, outcome.lexicon.spelling
    view = VIEWS[puzzle.game]
    headline = puzzle_name(puzzle) if outcome.has_blocked_end else view.headline(puzzle, spelling)
    lines = [f"### {GAME_ICONS[puzzle.game]} {headline} · Par {puzzle.par}"]
    if outcome.solution:
        lines.append(view.reveal(puzzle, outcome.solution, outcome.par_answers, spelling))
    if crowned := outcome.crowned:
        names = players(crowned, _NAMES_SHOWN)
        lines.append(f"👑 {names} · {outcome.top_points} points")
    return [*lines, _spread(outcome.over_par) if outcome.results else "Nobody played this one."]


def _spread(over_par: Counter[int | None]) -> str:
    bands = dict.fromkeys(("Par", "+1", "+2", f"+{_WORST_SHOWN_APART} or more", "Gave up"), 0)
    labels = list(bands)
    for extra, count in over_par.items():
        bands[labels[-1 if extra is None else min(extra, _WORST_SHOWN_APART)]] += count
    scale = max(*bands.values(), _WIDEST_BAR)
    width = max(len(label) for label, count in bands.items() if count)
    bars = (
        f"{label:<{width}} {'█' * -(-count * _WIDEST_BAR // scale)} {count:,}"
        for label, count in bands.items()
        if count
    )
    return "\n".join(("```", *bars, "```"))


def _route_map(outcome: Outcome) -> RouteMap | None:
    puzzle, lexicon, takers = outcome.puzzle, outcome.lexicon, outcome.routes
    if puzzle.game != "ladder" or not takers or outcome.open_again:
        return None
    capitals = lexicon.spelling.capitals
    routes = (
        TakenRoute(
            tuple(map(capitals, route)),
            len(names),
            str(unescaped_name(names[0]))
            if len(names) == 1 and len(route) - 1 == puzzle.par
            else None,
        )
        for route, names in sorted(takers.items(), key=lambda taken: (-len(taken[1]), taken[0]))
    )
    words = {word for route in takers for word in route}
    masked = (word for word in words if not lexicon.is_common(word) or word in outcome.blocked)
    return RouteMap(
        str(puzzle_name(puzzle)), puzzle.par, tuple(routes), frozenset(map(capitals, masked))
    )
