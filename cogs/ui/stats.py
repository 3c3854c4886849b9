"""A member's stats."""

from statistics import mean

from bot.puzzles.wording import counted
from bot.services.rankings.stats import Stats
from cogs.ui.pictures import chart
from cogs.ui.screen import Screen, card
from cogs.ui.text import name

_PICTURE = "results.png"
_PERIODS = {"month": "This season", "all": "All time"}


def stats(found: Stats) -> Screen:
    """Draws a picture, so call it off the event loop."""
    title, solved = f"📈 {name(found.name)}", len(found.over_par)
    if not found.played and not found.streak.best:
        news = (
            "Has begun a daily puzzle, but hasn't finished one yet."
            if found.has_begun
            else "No daily puzzles played to the end yet."
        )
        return Screen(card(title, f"{news} `/ladder` and `/shift` open today's."))
    lines = [f"**Played** {found.played:,} · **Solved** {solved:,}"]
    if solved:
        rate = found.over_par.count(0) / solved
        lines.append(f"**Par rate** {rate:.0%} · **Average over par** {mean(found.over_par):.1f}")
    lines.append(
        f"**Streak** {counted(found.streak.current, 'day')} · **Best** {found.streak.best:,}"
    )
    lines += [
        f"**{_PERIODS[period]}** rank {at.rank:,} of {at.out_of:,} · {at.points:,} points"
        for period, at in found.places.items()
    ]
    if found.seasons_won:
        lines.append(f"👑 Champion of {counted(found.seasons_won, 'season')}")
    embed = card(title, *lines)
    charted = (found.recent, found.at_par)
    return Screen(embed, attachment=(_PICTURE, chart.draw(*charted), chart.alt_text(*charted)))
