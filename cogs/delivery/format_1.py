"""Recognising the posts of the first release, which bear no mark. Its words are frozen here."""

from datetime import date

import discord

from bot.storage.subjects import (
    AnnounceSeason,
    PostCard,
    PostDaily,
    PostMatch,
    PostRecap,
    Subject,
    TellModerators,
    Welcome,
)
from cogs.ui.text import LONGEST_NAME, plain


# Not shown: these titles are only compared with old messages.
def is_post_of(subject: Subject, message: discord.Message, player: str) -> bool:
    """`player` is whose card it would be."""
    title = message.embeds[0].title or "" if message.embeds else ""
    match subject:
        case PostDaily(number, iso):
            day = date.fromisoformat(iso)
            return title == f"Doublets #{number} · {day:%A} {day.day} {day:%B}"
        case PostRecap(number):
            return title.startswith(f"Recap of #{number} · ")
        case AnnounceSeason(month):
            return title == f"🏆 The {date.fromisoformat(f'{month}-01'):%B %Y} season is over"
        case PostCard(puzzle_id):
            name = plain(player[:LONGEST_NAME]) or "Someone"
            return title[2:].startswith(f"{name} solved ") and _plays(message, puzzle_id)
        case PostMatch(puzzle_id):
            return title.startswith(("🏁", "🤝", "⚔️")) and _plays(message, puzzle_id)
        case Welcome():
            return title == "Thanks for adding Doublets!"
        case TellModerators():
            return title == "Doublets can't post the daily puzzles"
    return False


def _plays(message: discord.Message, puzzle_id: int) -> bool:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    buttons = {each.custom_id for row in rows for each in row.children}
    return any(f"{action}:{puzzle_id}" in buttons for action in ("play", "race", "coopform"))
