"""Hints and reviews."""

from discord import app_commands

from bot.core.play import access, coaching, guidance, playing
from bot.core.play.position import PlayContext, Position
from bot.i18n import Message
from cogs.framework.commands.base import action, responds
from cogs.framework.commands.choices import GameChoice
from cogs.framework.replies.chat_reply import OPEN, PRIVATE, ChatReply, check_author
from cogs.framework.replies.contexts import anywhere
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import PRIMARY, Screen, button
from cogs.play import boards
from cogs.play.board_cog import BoardCog


class Coaching(BoardCog):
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
        """Go through your moves, which makes your score final"""
        context = await access.daily_context(self.runtime, reply.player, game)
        await reply.show(await self._review(reply, context, sure=False))

    @action("review")
    async def press_review(self, reply: Reply, puzzle_id: str, sure: str = "") -> None:
        context = await self.context(reply, puzzle_id)
        await reply.update(await self._review(reply, context, sure=bool(sure)))

    async def _review(self, reply: Reply, context: PlayContext, *, sure: bool) -> Screen:
        position = await playing.look(self.runtime, context)
        await reply.follow(context)
        if not sure and (position.can_improve or position.can_sweep):
            return boards.confirm_review(await guidance.with_solution(self.runtime, position))
        position, found = await coaching.review(self.runtime, context)
        return boards.review(position, found, await coaching.meanings(self.runtime, position))
