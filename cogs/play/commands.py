"""The private boards."""

from functools import partial

from discord import app_commands

from bot.core.play import access, guidance, playing
from bot.core.play.position import Position
from bot.core.servers import members
from bot.i18n import Message
from bot.puzzles.games import GAMES
from cogs.framework.commands.base import BaseCog, action, responds
from cogs.framework.replies.chat_reply import ANSWER, ChatReply
from cogs.framework.replies.contexts import anywhere
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.forms import one_box
from cogs.framework.screens.screen import custom_id
from cogs.framework.screens.text import puzzle_name
from cogs.games import VIEWS
from cogs.play import boards, sharing
from cogs.play.board_cog import BoardCog
from cogs.tiles.plain_text import plain_text_button

Typed = app_commands.Range[str, 1, 1000]


async def _play_today(reply: Reply, game: str, text: str | None = None) -> None:
    runtime, player = reply.bot.runtime, reply.player
    if text:
        position = await access.once_posted(
            lambda: playing.answer(runtime, access.todays(player, game, runtime.now()), text)
        )
    else:
        position = await playing.look(runtime, await access.daily_context(runtime, player, game))
    if text and isinstance(reply, ChatReply):
        member = reply.as_member
        hidden = await runtime.db.read(
            lambda db: members.is_hidden(db, member.guild_id, member.user_id)
        )
        summary = boards.spoiler_free_summary(position, hidden=hidden, exposed=reply.exposed)
        await reply.point_to_private(summary)
    else:
        await reply.show(boards.board(position))


def _command_cog(game: str) -> type[BaseCog]:
    """A cog's commands are fixed with its class, so each game's has a class of its own."""
    command = VIEWS[game].command

    class Today(BaseCog, name=game):
        @anywhere
        @app_commands.command(name=game, description=command.description, extras=ANSWER)
        @app_commands.rename(text=command.option)
        @app_commands.describe(text=command.option_description)
        @responds
        async def play(self, reply: Reply, text: Typed | None = None) -> None:
            await _play_today(reply, game, text)

    return Today


class Play(BoardCog):
    async def cog_load(self) -> None:
        for game in GAMES:
            await self.bot.add_cog(_command_cog(game)(self.bot), override=True)

    @action("today")
    async def press_today(self, reply: Reply, game: str) -> None:
        await _play_today(reply, game)

    @action("play")
    async def press_play(self, reply: Reply, puzzle_id: str) -> None:
        """A card keeps the buttons that it was posted with, even if a puzzle is replaced."""
        try:
            await self.open_board(reply, puzzle_id)
        except access.Closed as closed:
            if not closed.replaced:
                raise
            await _play_today(reply, closed.game)

    @action("board")
    async def back_to_board(self, reply: Reply, puzzle_id: str) -> None:
        await self.redraw(
            reply, await playing.look(self.runtime, await self.context(reply, puzzle_id))
        )

    @action("more")
    async def show_more(self, reply: Reply, puzzle_id: str) -> None:
        position = await playing.look(self.runtime, await self.context(reply, puzzle_id))
        await reply.follow(position.context)
        await reply.update(boards.more(position, plain_text_button(reply, int(puzzle_id))))

    @action("move")
    async def press(self, reply: Reply, puzzle_id: str, move: str, turns: str, keypad: str) -> None:
        lookup = self.lookup(reply, puzzle_id)
        position = await playing.press(self.runtime, lookup, move, int(turns))
        if keypad and position.board.note and position.board.turns == int(turns):
            await self._show_keypad(reply, position, keypad, refused=True)
        else:
            await self.redraw(reply, position)

    @action("dial")
    async def turn_dial(self, reply: Reply, puzzle_id: str, move: str) -> None:
        """It has no count of turns, so that quick taps on several dials all count."""
        lookup = self.lookup(reply, puzzle_id)
        await self.redraw(reply, await playing.press(self.runtime, lookup, move))

    @action("keypad", pages=True)
    async def open_keypad(self, reply: Reply, puzzle_id: str, turns: str, which: str) -> None:
        position = await playing.look(self.runtime, await self.context(reply, puzzle_id))
        if position.board.turns == int(turns):
            await self._show_keypad(reply, position, which, refused=False)
        else:
            await self.redraw(reply, position)

    async def _show_keypad(
        self, reply: Reply, position: Position, which: str, *, refused: bool
    ) -> None:
        """In a thread, because a list's first keyboard counts the letters of all its words."""
        await reply.follow(position.context)
        draw = partial(boards.keypad, position, which, refused=refused)
        await reply.update(await self.runtime.workers.in_thread(reply.player.queue_key, draw))

    @action("type")
    async def open_form(self, reply: InteractionReply, puzzle_id: str) -> None:
        position = await playing.look(self.runtime, await self.context(reply, puzzle_id))
        position, context = position.in_hand, position.context
        view = VIEWS[context.puzzle.game]
        standing = context.lexicon.spelling.capitals(position.board.route[-1])
        # Translators: a form's title. {puzzle} is like "Ladder #3". At most 32 characters.
        title = Message("{puzzle}: from {word}", puzzle=puzzle_name(context.puzzle), word=standing)
        form = one_box(title, *view.prompt, view.recall(position))
        await reply.open_form(form, custom_id("typed", puzzle_id))

    @action("typed")
    async def read_form(self, reply: Reply, puzzle_id: str, text: str) -> None:
        lookup = self.lookup(reply, puzzle_id)
        await self.redraw(reply, await playing.answer(self.runtime, lookup, text))

    @action("try")
    async def try_word(self, reply: Reply, puzzle_id: str, turns: str, word: str) -> None:
        lookup = self.lookup(reply, puzzle_id)
        await self.redraw(reply, await playing.answer(self.runtime, lookup, word, int(turns)))

    @action("sweep")
    async def show_sweep(self, reply: Reply, puzzle_id: str, state: str) -> None:
        context = await self.context(reply, puzzle_id)
        await self.redraw(
            reply, await playing.show_sweep(self.runtime, context, shown=state == "on")
        )

    @action("giveup")
    async def give_up(self, reply: Reply, puzzle_id: str, sure: str = "") -> None:
        context = await self.context(reply, puzzle_id)
        if sure:
            await self.redraw(reply, await playing.finalise(self.runtime, context))
        elif (position := await playing.look(self.runtime, context)).board.final:
            await self.redraw(reply, position)
        else:
            await reply.follow(context)
            # The question says only whether there is a solution to be seen.
            solved = await guidance.with_solution(self.runtime, position)
            await reply.update(boards.confirm_giving_up(solved))

    @action("share")
    async def share(self, reply: Reply, puzzle_id: str) -> None:
        context = await self.context(reply, puzzle_id)
        if not reply.in_server:
            await sharing.share_here(reply, context)
            return
        position, where = await sharing.share(reply, context)
        await self.redraw(reply, position)
        await reply.say(where)
