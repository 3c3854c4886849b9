"""Getting better: hints, reviews, practice, the archive and looking things up."""

from discord import app_commands

from bot.core.play import access, coaching, guidance, playing
from bot.core.play.position import PlayContext, Position
from bot.features.dictionary import lookup
from bot.features.practice import practice
from bot.i18n import Message
from bot.puzzles.game import Difficulty
from bot.puzzles.games import GAMES
from cogs.dictionary import lookup as screens
from cogs.framework.commands.base import action, responds
from cogs.framework.commands.choices import GameChoice
from cogs.framework.replies.chat_reply import OPEN, PRIVATE, ChatReply, check_author
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.places import anywhere
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import PRIMARY, Screen, button
from cogs.play import boards
from cogs.play.board_cog import BoardCog, Word

_LENGTHS = {length for game in GAMES.values() for length in game.lengths}
_SHORTEST, _LONGEST = min(_LENGTHS), max(_LENGTHS)
# Not shown: the finished description is what gets translated, as each command's is.
_LENGTHS_BY_GAME = ", ".join(
    f"{game.lengths[0]} to {game.lengths[-1]} for {name}" for name, game in GAMES.items()
).replace(" for ", " letters for ", 1)


class Training(BoardCog):
    @anywhere
    @app_commands.command(extras=OPEN)
    @app_commands.describe(game="Which of today's puzzles")
    @responds
    async def hint(self, reply: Reply, game: GameChoice) -> None:
        """Get a nudge on today's puzzle, for 15 points"""
        context = await access.daily_context(self.runtime, reply.player, game)
        seen = await playing.look(self.runtime, context)
        if isinstance(reply, ChatReply):
            asked = (reply.member.id, context.puzzle.id, seen.board.hints_taken, seen.board.mark)
            opener = button(Message("Open"), "chathint", *asked, style=PRIMARY)
            # Translators: follows the player's name and a colon.
            await reply.refuse(Screen(text=Message("your hint is just for you."), rows=[[opener]]))
        elif isinstance(reply, InteractionReply) and reply.interaction.message:
            # An Open button that repeats the command can't say which day it was meant for.
            await reply.show(boards.board(coaching.unsold(seen)))
        else:
            await self._hint_or_ask(reply, seen, seen.board.hints_taken, seen.board.mark)

    @action("chathint")
    async def open_hint(
        self, reply: Reply, author: str, puzzle_id: str, taken: str, mark: str
    ) -> None:
        check_author(reply, author)
        seen = await playing.look(self.runtime, await self.context(reply, puzzle_id))
        await self._hint_or_ask(reply, seen, int(taken), mark)

    async def _hint_or_ask(self, reply: Reply, daily: Position, taken: int, mark: str) -> None:
        if others := await coaching.also_playing(self.runtime, daily):
            await reply.show(boards.which_hint(daily, others))
        else:
            await reply.show(
                boards.board(await coaching.hint(self.runtime, daily.context, taken, mark))
            )

    @action("hint")
    async def press_hint(self, reply: Reply, puzzle_id: str, taken: str, mark: str) -> None:
        context = await self.context(reply, puzzle_id)
        await self.redraw(reply, await coaching.hint(self.runtime, context, int(taken), mark))

    @anywhere
    @app_commands.command(extras=PRIVATE)
    @app_commands.describe(game="Which of today's puzzles")
    @responds
    async def review(self, reply: Reply, game: GameChoice) -> None:
        """Lock your score and go through your moves"""
        context = await access.daily_context(self.runtime, reply.player, game)
        await reply.show(await self._review(reply, context, sure=False))

    @action("review")
    async def press_review(self, reply: Reply, puzzle_id: str, sure: str = "") -> None:
        context = await self.context(reply, puzzle_id)
        await reply.update(await self._review(reply, context, sure=bool(sure)))

    async def _review(self, reply: Reply, context: PlayContext, *, sure: bool) -> Screen:
        position = await playing.look(self.runtime, context)
        await reply.follow(context)
        if not sure and not position.board.final:
            return boards.confirm_review(await guidance.with_solution(self.runtime, position))
        position, found = await coaching.review(self.runtime, context)
        return boards.review(position, found, await coaching.meanings(self.runtime, position))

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
        self, reply: Reply, game: GameChoice, number: app_commands.Range[int, 1]
    ) -> None:
        """Play a past day's puzzle, unranked"""
        puzzle = await practice.from_archive(self.runtime, reply.as_member, game, number)
        await self.open_board(reply, str(puzzle.id))

    @app_commands.command(extras=PRIVATE)
    @app_commands.describe(start="The first word", end="The last word")
    @responds
    async def solve(self, reply: Reply, start: Word, end: Word) -> None:
        """Find a shortest ladder between two words"""
        await reply.show(
            screens.solution(await lookup.solve(self.runtime, reply.as_member, start, end))
        )

    @anywhere
    @app_commands.command(extras=PRIVATE)
    @app_commands.describe(word="The word to look up")
    @responds
    async def define(self, reply: Reply, word: Word) -> None:
        """See whether a word is accepted, and what it means"""
        await reply.show(screens.definition(await lookup.define(self.runtime, reply.player, word)))
