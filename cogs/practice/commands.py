"""/practice and /archive."""

from discord import app_commands

from bot.features.practice import practice
from bot.puzzles.game import Difficulty
from bot.puzzles.games import GAMES
from cogs.framework.commands.base import action, responds
from cogs.framework.commands.choices import GameChoice
from cogs.framework.replies.chat_reply import PRIVATE
from cogs.framework.replies.contexts import anywhere
from cogs.framework.replies.reply import Reply
from cogs.play.board_cog import BoardCog
from cogs.practice import screens

_LENGTHS = {length for game in GAMES.values() for length in game.lengths}
_SHORTEST, _LONGEST = min(_LENGTHS), max(_LENGTHS)
# Not shown: the finished description is what gets translated, as each command's is.
_LENGTHS_BY_GAME = ", ".join(
    f"{game.lengths[0]} to {game.lengths[-1]} for {name}" for name, game in GAMES.items()
).replace(" for ", " letters for ", 1)


class Practice(BoardCog):
    @anywhere
    @app_commands.command(name="practice", extras=PRIVATE)
    @app_commands.describe(
        game="Which game",
        difficulty="Normal unless you choose",
        length=_LENGTHS_BY_GAME,
    )
    @responds
    async def practise(
        self,
        reply: Reply,
        game: GameChoice,
        difficulty: Difficulty = "normal",
        length: app_commands.Range[int, _SHORTEST, _LONGEST] | None = None,
    ) -> None:
        """Play a fresh puzzle that doesn't count for rank or streak"""
        await self.another(reply, game, difficulty, str(length or 0))

    @action("practice")
    async def another(self, reply: Reply, game: str, difficulty: Difficulty, length: str) -> None:
        puzzle = await practice.fresh(
            self.runtime, reply.player, game, difficulty, int(length) or None
        )
        await self.open_board(reply, str(puzzle.id))

    @app_commands.command(extras=PRIVATE)
    @app_commands.describe(game="Which game", number="The day's number, as on its post")
    @responds
    async def archive(
        self,
        reply: Reply,
        game: GameChoice | None = None,
        number: app_commands.Range[int, 1] | None = None,
    ) -> None:
        """Play a past day's puzzle, unranked"""
        if not number:
            await reply.show(
                screens.missed(await practice.missed(self.runtime, reply.as_member, game))
            )
        elif game:
            await self.open_archived(reply, game, str(number))
        else:
            await reply.show(screens.which_game(number))

    @action("archive")
    async def open_archived(self, reply: Reply, game: str, number: str) -> None:
        puzzle = await practice.from_archive(self.runtime, reply.as_member, game, int(number))
        await self.open_board(reply, str(puzzle.id))
