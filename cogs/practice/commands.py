"""/practice and /archive."""

from discord import app_commands

from bot.core.play import access, playing
from bot.features.practice import practice, rated, ratings
from bot.puzzles.game import Difficulty
from bot.puzzles.games import GAMES
from cogs.framework.commands.base import action, responds
from cogs.framework.commands.choices import GameChoice
from cogs.framework.replies.chat_reply import PRIVATE
from cogs.framework.replies.contexts import anywhere
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen
from cogs.play.board_cog import BoardCog
from cogs.practice import rated_screens, screens

_LENGTHS = {length for game in GAMES.values() for length in game.lengths}
_SHORTEST, _LONGEST = min(_LENGTHS), max(_LENGTHS)
# Not shown: the finished description is what gets translated, as each command's is.
_LENGTHS_BY_GAME = ", ".join(
    f"{game.lengths[0]} to {game.lengths[-1]} for {name}" for name, game in GAMES.items()
).replace(" for ", " letters for ", 1)


async def own_ratings(reply: Reply) -> Screen | None:
    records = await reply.bot.runtime.db.read(lambda db: ratings.records(db, reply.user.id))
    return rated_screens.stats(records, reply.language) if records else None


class Practice(BoardCog):
    @anywhere
    @app_commands.command(name="practice", extras=PRIVATE)
    @app_commands.describe(
        game="Which game",
        difficulty="Choose this or a length for an unrated puzzle",
        length=_LENGTHS_BY_GAME,
    )
    @responds
    async def practise(
        self,
        reply: Reply,
        game: GameChoice,
        difficulty: Difficulty | None = None,
        length: app_commands.Range[int, _SHORTEST, _LONGEST] | None = None,
    ) -> None:
        """Play a fresh puzzle at your level, for a rating that only you see"""
        if difficulty or length:
            await self.another(reply, game, difficulty or "normal", str(length or 0))
        else:
            await self.deal_rated(reply, game)

    @action("rated")
    async def deal_rated(self, reply: Reply, game: str, leaving: str = "0") -> None:
        dealt = await rated.deal(self.runtime, reply.player, game, int(leaving))
        if not access.is_within_reach(dealt.puzzle, reply.player):
            await reply.show(rated_screens.elsewhere(dealt.puzzle))
            return
        position = await playing.look(self.runtime, await self.context(reply, str(dealt.puzzle.id)))
        await reply.follow(position.context)
        await (reply.update if dealt.left else reply.show)(rated_screens.board(dealt, position))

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
