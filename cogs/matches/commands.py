"""Playing together: races, co-op ladders and challenges."""

import discord
from discord import app_commands

from bot.core.days.puzzles import StoredPuzzle
from bot.core.play.position import PlayContext
from bot.core.servers.guilds import Guild
from bot.core.setup import settings
from bot.errors import Refusal
from bot.features.matches import challenges, coop, matches, races
from bot.features.matches.settings import GAMES_CHANNEL
from bot.i18n import Message, Phrase, joined, layout
from bot.puzzles.game import Difficulty, Turn
from bot.puzzles.modes import COOP, RACE
from cogs.chat.replies import DOES_NOT_FIT
from cogs.framework.commands.base import action, holds, responds
from cogs.framework.commands.choices import GameChoice
from cogs.framework.permissions import why_cant_post_in
from cogs.framework.replies.chat_reply import OPEN, ChatReply
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.forms import one_box
from cogs.framework.screens.screen import Screen, custom_id
from cogs.framework.screens.text import plain, puzzle_name
from cogs.play.board_cog import BoardCog, Word
from cogs.play.boards import remedy_buttons

_JOINED = Message("You're in! Press **Play** on the race when it starts.")


def _already_open(puzzle: StoredPuzzle, link: str) -> Message:
    return Message("{puzzle} is already open here: {link}", puzzle=puzzle_name(puzzle), link=link)


def _check_may_use_commands(reply: InteractionReply) -> None:
    """Discord checks this before a command, but lets anyone who can see a button press it."""
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    to_write = "send_messages_in_threads" if in_thread else "send_messages"
    if not (holds(reply.member, to_write) and holds(reply.member, "use_application_commands")):
        raise Refusal("Only someone who can use commands in this channel can start another.")


def _games_channel(server: discord.Guild, guild: Guild) -> discord.abc.GuildChannel | None:
    """The puzzle channel stands in for one that has been deleted."""
    if not (chosen := guild[GAMES_CHANNEL]):
        return None
    return server.get_channel(chosen) or server.get_channel(guild.channel_id or 0)


class Together(BoardCog):
    @app_commands.command(extras=OPEN)
    @app_commands.describe(
        game="Which game",
        difficulty="Normal unless you choose",
        minutes="The time limit: 5 unless you choose",
    )
    @responds
    async def race(
        self,
        reply: Reply,
        game: GameChoice,
        difficulty: Difficulty = "normal",
        minutes: app_commands.Range[int, 1, 30] = races.USUAL_MINUTES,
    ) -> None:
        """Race the channel on a fresh puzzle. Fewest moves wins"""
        await self._call_race(reply, races.Terms(game, difficulty, minutes), RACE.lobby)

    async def _call_race(self, reply: Reply, terms: races.Terms, lobby: float) -> None:
        if not await self._may_start_here(reply):
            return
        if running := await matches.running(self.runtime, reply.guild.id, reply.channel_id, RACE):
            await self._link_to(running)  # Ends it, if its message has been deleted.
        race = await races.call(self.runtime, reply.as_member, reply.channel_id, terms, lobby)
        await self._announce(
            reply, race, Message("You're in. Press **Start now** when everyone has joined.")
        )

    @action("race")
    async def join_race(self, reply: Reply, puzzle_id: str) -> None:
        started = await races.join(self.runtime, reply.as_member, int(puzzle_id))
        if started:
            await self.open_board(reply, puzzle_id)
        else:
            await reply.say(_JOINED)

    @action("startrace")
    async def start_race(self, reply: Reply, puzzle_id: str) -> None:
        await races.start(self.runtime, reply.as_member, int(puzzle_id))
        await self.join_race(reply, puzzle_id)

    @app_commands.command(name="coop", extras=OPEN)
    @app_commands.describe(word="Your move on this channel's ladder")
    @responds
    async def cooperate(self, reply: Reply, word: Word | None = None) -> None:
        """Build one ladder together. Nobody moves twice running"""
        ladder = await matches.running(self.runtime, reply.guild.id, reply.channel_id, COOP)
        if ladder and word:
            await self.add_word(reply, str(ladder.id), word)
        elif ladder and (link := await self._link_to(ladder)):
            await reply.refuse(Screen(text=_already_open(ladder, link)))
        elif word:
            raise Refusal("No co-op ladder is open in this channel. /coop alone starts one.")
        else:
            await self._call_coop(reply)

    async def _call_coop(self, reply: Reply) -> None:
        if not await self._may_start_here(reply):
            return
        ladder = await coop.call(self.runtime, reply.as_member, reply.channel_id)
        await self._announce(reply, ladder, Message("Anyone can make the first move."))

    @action("rematch")
    async def rematch(self, reply: InteractionReply, puzzle_id: str) -> None:
        ended = await matches.to_repeat(self.runtime, reply.guild.id, int(puzzle_id))
        terms = await races.terms_of(self.runtime, ended) if ended.mode is RACE else None
        running = await matches.running(self.runtime, reply.guild.id, reply.channel_id, ended.mode)
        if running and await self._lead_to(reply, running, terms):
            return
        _check_may_use_commands(reply)
        try:
            if terms:
                await self._call_race(reply, terms, races.REMATCH_LOBBY)
            else:
                await self._call_coop(reply)
        except matches.Busy as busy:  # Another press got there while this puzzle was being made.
            if not await self._lead_to(reply, busy.running, terms):
                raise

    async def _lead_to(
        self, reply: Reply, running: StoredPuzzle, wanted: races.Terms | None
    ) -> bool:
        """Enters them too, if it is the race that they wanted. False if its message is gone."""
        if not (await matches.place_of(self.runtime, running.id)).message_id:
            await self.bot.scheduler.wake_and_wait(reply.guild.id)
        if not (link := await self._link_to(running)):
            return False
        line = _already_open(running, link)
        if not wanted or wanted != await races.terms_of(self.runtime, running):
            await reply.say(line)
        elif await races.join(self.runtime, reply.as_member, running.id):
            await self.open_board(reply, str(running.id))
        else:
            await reply.say(joined("\n", (line, _JOINED)))
        return True

    async def _link_to(self, puzzle: StoredPuzzle) -> str | None:
        """None if its message has been deleted, which ends it."""
        place = await matches.place_of(self.runtime, puzzle.id)
        channel = self.bot.get_partial_messageable(place.channel_id, guild_id=puzzle.series_id)
        try:
            return (
                await channel.fetch_message(place.message_id) if place.message_id else channel
            ).jump_url
        except discord.NotFound:
            await matches.abandon(self.runtime, puzzle.id)
            return None
        except discord.Forbidden:
            return channel.jump_url

    @action("coopform")
    async def open_form(self, reply: InteractionReply, puzzle_id: str) -> None:
        context = await self.context(reply, puzzle_id)
        last = context.lexicon.spelling.capitals(await coop.word_to_follow(self.runtime, context))
        # Translators: a form's title. At most 45 characters.
        title = Message("One move from {word}", word=last)
        # Translators: the label of a form's box, and the example in it. At most 45 characters.
        form = one_box(title, Message("Your word"), Message("word"))
        await reply.open_form(form, custom_id("coopword", puzzle_id))

    @action("coopword")
    async def add_word(self, reply: Reply, puzzle_id: str, text: str) -> None:
        context = await self.context(reply, puzzle_id)
        await self._report(reply, context, await coop.add(self.runtime, context, text))

    @action("coopundo")
    async def undo(self, reply: Reply, puzzle_id: str, word: str) -> None:
        context = await self.context(reply, puzzle_id)
        await self._report(reply, context, await coop.undo(self.runtime, context, word))

    async def _report(self, reply: Reply, context: PlayContext, turn: Turn) -> None:
        is_done = not turn.problem and turn.route[-1] == context.puzzle.goal
        finished = Message("🎉 That finishes it!") if is_done else None
        if isinstance(reply, ChatReply):
            # In public, the reason would repeat a word that may be anything.
            # Translators: follows the player's name and a colon.
            line = DOES_NOT_FIT if turn.problem else finished or Message("your move is in.")
            await reply.refuse(Screen(text=line))
        elif turn.problem:
            offer = remedy_buttons(context, turn.unknown_word)
            warning = layout("⚠️ {problem}", problem=plain(turn.problem))
            await reply.show(Screen(text=warning, rows=[offer]))
        else:
            await reply.say(finished or Message("Your move is in. Over to the others!"))

    @app_commands.command(extras=OPEN)
    @app_commands.describe(start="The first word", end="The last word")
    @responds
    async def challenge(self, reply: Reply, start: Word, end: Word) -> None:
        """Set the channel a ladder of your own"""
        if not await self._may_start_here(reply):
            return
        for earlier in await challenges.in_the_way(self.runtime, reply.as_member):
            await self._link_to(earlier)
        ladder = await challenges.set_challenge(
            self.runtime, reply.as_member, reply.channel_id, start, end
        )
        await self._announce(reply, ladder, Message("It stays open for a day."))

    async def _may_start_here(self, reply: Reply) -> bool:
        """If not, they have been told why."""
        only = _games_channel(reply.guild, await settings.get(self.runtime, reply.guild.id))
        here = reply.guild.get_channel_or_thread(reply.channel_id)
        parent_id = here.parent_id if isinstance(here, discord.Thread) else None
        if only and only.id not in (reply.channel_id, parent_id):
            there = Message(
                "This server keeps races, co-ops and challenges to {channel}.", channel=only.mention
            )
            await reply.refuse(Screen(text=there))  # A Refusal would escape the link.
            return False
        if cause := why_cant_post_in(reply.guild, reply.channel_id):
            raise Refusal(cause)
        return True

    async def _announce(self, reply: Reply, puzzle: StoredPuzzle, advice: Phrase) -> None:
        await self.bot.scheduler.wake_and_wait(reply.guild.id)
        if not (await matches.place_of(self.runtime, puzzle.id)).message_id:
            raise Refusal("Discord hasn't taken the post. If it doesn't appear soon, try again.")
        if not isinstance(reply, ChatReply):
            news = Message("{puzzle} is on!", puzzle=puzzle_name(puzzle))
            await reply.say(joined(" ", (news, advice)))
