"""The routes that others took on today's puzzle."""

from bot.core.play import playing, routes, sweeps
from bot.core.play.position import Position
from bot.core.play.routes import Routes, Taken
from bot.i18n import Message, Plural, Text, joined, layout
from cogs.framework.commands.base import action
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import PRIMARY, Screen, button, card
from cogs.framework.screens.text import in_public, move_count, player_count, players
from cogs.pictures.route_map.routes import fold_middle
from cogs.play import boards
from cogs.play.board_cog import BoardCog

_MOST_WORDS = 13


def _is_unfound(position: Position, word: str) -> bool:
    at_stake = sweeps.is_at_stake(position) and sweeps.is_near(position.context, word)
    return at_stake and word not in sweeps.found_words(position.board)


def _words(position: Position, taken: Taken, blocked: frozenset[str]) -> str:
    puzzle, lexicon = position.context.puzzle, position.context.lexicon
    known = {*puzzle.ends, *(position.result.route if position.result else ())} - blocked

    def shown(word: str) -> str:
        if word in known:
            return lexicon.spelling.capitals(word)
        if _is_unfound(position, word):
            return "•" * len(word)
        return in_public(word, lexicon, blocked)

    stops = fold_middle(taken.route if puzzle.goal else taken.route[-1:], _MOST_WORDS)
    return " → ".join(shown(stop[0]) if len(stop) == 1 else "…" for stop in stops)


def _entry(position: Position, taken: Taken, blocked: frozenset[str]) -> Text:
    is_own = position.result and position.result.route == taken.route
    details = (
        move_count(taken.moves),
        players(taken.first, len(taken.first), taken.players)
        if taken.first
        else player_count(taken.players),
        Message("your route") if is_own else None,
    )
    words = _words(position, taken, blocked)
    return layout("**{words}**\n-# {details}", words=words, details=joined(" · ", details))


def _screen(position: Position, found: Routes) -> Screen:
    puzzle, notes = position.context.puzzle, list[Text]()
    if found.left_out:
        notes.append(
            Plural("{count:,} route isn't shown.", "{count:,} routes aren't shown.", found.left_out)
        )
    if any(_is_unfound(position, each.route[-1]) for each in found.shown):
        notes.append(Message("Dots stand for unusual words, and those left in your sweep."))
    elif any("•" in _words(position, each, found.blocked) for each in found.shown):
        notes.append(Message("Dots stand for unusual words."))
    entries = [_entry(position, each, found.blocked) for each in found.shown]
    shown = card(
        Message("{puzzle} · Routes", puzzle=boards.title(puzzle)),
        joined("\n\n", entries) if entries else None,
        None if found.shown or found.left_out else Message("Nobody has a ranked solution yet."),
        footer=joined(" ", notes) if notes else None,
    )
    return Screen(shown, [[button(Message("Back"), "board", puzzle.id, style=PRIMARY)]], v2=True)


class OthersRoutes(BoardCog):
    @action("routes")
    async def show_routes(self, reply: Reply, puzzle_id: str) -> None:
        position = await playing.look(self.runtime, await self.context(reply, puzzle_id))
        found = await routes.taken(self.runtime, position)
        await reply.follow(position.context)
        await reply.update(_screen(position, found))
