"""How to play."""

from discord import app_commands

from bot.puzzles.games import GAMES
from cogs.framework.base import BaseCog, responds
from cogs.framework.chat_reply import OPEN, ChatReply
from cogs.framework.replies import Reply
from cogs.ui.screen import PRIMARY, Screen, button, card

_SECTIONS = {
    "🪜 Ladder": (
        "Turn one word into another, changing one letter at a time. Every step must be a word.\n"
        "COLD → CORD → CARD → WARD → WARM is 4 moves."
    ),
    "🔐 Shift": (
        "A lock shows letters that aren't a word. Each move turns one letter one place up or "
        "down the alphabet. Reach any word.\nCBU → CAU → CAT is 2 moves. Looking around is free."
    ),
    "Points": (
        "**Par** is the fewest moves possible, and earns 100. Longer answers earn less, "
        "and a hint costs 15. "
        "Retry all day: your best counts. Finish one puzzle a day to keep your streak."
    ),
    "Today": "`/ladder` `/shift` `/hint` `/review`",
    "Get better": "`/practice` `/archive` `/solve` `/define`",
    "Together": "`/race` `/coop` `/challenge`",
    "You and the server": "`/leaderboard` `/stats` `/champions` `/remind` `/privacy`",
    "Moderators": "`/puzzles` `/dictionary`",
}


class Help(BaseCog):
    @app_commands.command(extras=OPEN)
    @responds
    async def help(self, reply: Reply) -> None:
        """How to play, and every command"""
        embed = card("How to play Doublets", "Two new word puzzles every day.")
        for heading, text in _SECTIONS.items():
            embed.fields.append((heading, text))
        embed.footer = "Commands work in chat too: mention me, then name one."
        play = [button(f"Play {game}", "today", game, style=PRIMARY) for game in GAMES]
        await reply.show(Screen(embed, [play]), public=isinstance(reply, ChatReply))
