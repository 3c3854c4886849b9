"""The private boards."""

from discord import app_commands

from bot.services.play import playing
from bot.services.servers import privacy
from cogs.framework import sharing
from cogs.framework.base import action, responds
from cogs.framework.board_cog import BoardCog
from cogs.framework.chat_reply import ANSWER, ChatReply
from cogs.framework.replies import InteractionReply, Reply
from cogs.ui import boards
from cogs.ui.screen import custom_id
from cogs.ui.text import puzzle_name

Typed = app_commands.Range[str, 1, 1000]


class Play(BoardCog):
    @app_commands.command(extras=ANSWER)
    @app_commands.describe(chain="Your next word or words, such as: cord card ward")
    @responds
    async def ladder(self, reply: Reply, chain: Typed | None = None) -> None:
        """Play today's word ladder"""
        await self.play_today(reply, "ladder", chain)

    @app_commands.command(extras=ANSWER)
    @app_commands.describe(word="The word to turn the lock to")
    @responds
    async def shift(self, reply: Reply, word: Typed | None = None) -> None:
        """Play today's letter shift"""
        await self.play_today(reply, "shift", word)

    @action("today")
    async def play_today(self, reply: Reply, game: str, text: str | None = None) -> None:
        context = await playing.daily_context(self.runtime, reply.player, game)
        position = await (
            playing.answer(self.runtime, context, text)
            if text
            else playing.look(self.runtime, context)
        )
        if text and isinstance(reply, ChatReply):
            hidden = await privacy.is_hidden(self.runtime, reply.player)
            summary = boards.spoiler_free_summary(position, hidden=hidden, exposed=reply.exposed)
            await reply.point_to_private(summary)
        else:
            await reply.show(boards.board(position))

    @action("play")
    async def press_play(self, reply: Reply, puzzle_id: str) -> None:
        await self.open_board(reply, puzzle_id)

    @action("board")
    async def back_to_board(self, reply: Reply, puzzle_id: str) -> None:
        await self.redraw(
            reply, await playing.look(self.runtime, await self.context(reply, puzzle_id))
        )

    @action("move")
    async def press(self, reply: Reply, puzzle_id: str, move: str) -> None:
        context = await self.context(reply, puzzle_id)
        await self.redraw(reply, await playing.press(self.runtime, context, move))

    @action("type")
    async def open_form(self, reply: InteractionReply, puzzle_id: str) -> None:
        position = await playing.look(self.runtime, await self.context(reply, puzzle_id))
        context = position.context
        label, example = boards.VIEWS[context.puzzle.game].prompt
        standing = context.lexicon.spelling.capitals(position.board.route[-1])
        title = f"{puzzle_name(context.puzzle)}: from {standing}"
        await reply.ask(title, custom_id("typed", puzzle_id), label, example)

    @action("typed")
    async def read_form(self, reply: Reply, puzzle_id: str, text: str) -> None:
        context = await self.context(reply, puzzle_id)
        await self.redraw(reply, await playing.answer(self.runtime, context, text))

    @action("giveup")
    async def give_up(self, reply: Reply, puzzle_id: str, sure: str = "") -> None:
        context = await self.context(reply, puzzle_id)
        if sure:
            await self.redraw(reply, await playing.finalise(self.runtime, context))
        else:
            wait = await playing.why_help_waits(self.runtime, context, context.puzzle.start)
            await reply.update(
                boards.confirm_giving_up(await playing.look(self.runtime, context), wait)
            )

    @action("share")
    async def share(self, reply: Reply, puzzle_id: str) -> None:
        position, where = await sharing.share(reply, await self.context(reply, puzzle_id))
        await self.redraw(reply, position)
        await reply.say(where)
