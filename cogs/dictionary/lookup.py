"""/solve and /define."""

from discord import app_commands

from bot.core.play.pairs import Ways
from bot.features.dictionary import lookup
from bot.features.dictionary.lookup import Entry
from bot.i18n import Message, Plural, Text, joined, layout
from bot.words.wiktionary import wiktionary_url
from cogs.framework.commands.base import BaseCog, responds
from cogs.framework.replies.chat_reply import PRIVATE
from cogs.framework.replies.contexts import anywhere
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import GREEN, GREY, Screen, card
from cogs.framework.screens.text import clipped, in_public, plain
from cogs.games import ladder_view
from cogs.play.board_cog import Word

_LONGEST_ROUTE = 3000


class Lookup(BaseCog):
    @app_commands.command(extras=PRIVATE)
    @app_commands.describe(start="The first word", end="The last word")
    @responds
    async def solve(self, reply: Reply, start: Word, end: Word) -> None:
        """Find a shortest ladder between two words"""
        await reply.show(_solution(await lookup.solve(self.runtime, reply.as_member, start, end)))

    @anywhere
    @app_commands.command(extras=PRIVATE)
    @app_commands.describe(word="The word to look up")
    @responds
    async def define(self, reply: Reply, word: Word) -> None:
        """See whether a word is accepted, and what it means"""
        await reply.show(_definition(await lookup.define(self.runtime, reply.player, word)))


def _solution(ways: Ways) -> Screen:
    pair = ways.pair
    title = pair.lexicon.spelling.capitals(f"{ladder_view.VIEW.icon} {pair.start} → {pair.goal}")
    if not ways.shortest:
        return Screen(card(title, Message("No ladder joins those two words."), colour=GREY))
    words = [
        pair.lexicon.spelling.capitals(word)
        if word in (pair.start, pair.goal)
        else in_public(word, pair.lexicon)
        for word in ways.common or ways.shortest
    ]
    route = clipped(" → ".join(words), _LONGEST_ROUTE)
    return Screen(card(title, f"**{route}**", _remark(ways)))


def _remark(ways: Ways) -> Text:
    fewest = len(ways.shortest) - 1
    if not ways.common:
        return Plural(
            "{count:,} move, but only through unusual words, which I show as dots.",
            "{count:,} moves, but only through unusual words, which I show as dots.",
            fewest,
        )
    moves = len(ways.common) - 1
    if moves == fewest:
        return Plural(
            "{count:,} move, the fewest possible.", "{count:,} moves, the fewest possible.", moves
        )
    common = Plural("{count} move in familiar words.", "{count} moves in familiar words.", moves)
    unusual = Plural(
        "Unusual ones can do it in {count:,} move.",
        "Unusual ones can do it in {count:,} moves.",
        fewest,
    )
    return joined(" ", (common, unusual))


def _verdict(entry: Entry) -> Text:
    if not entry.in_server:
        return _shared_verdict(entry.verdict.accepted)
    if entry.verdict.accepted:
        return Message("✅ Accepted in this server.")
    return Message("❌ Not accepted in this server.")


def _shared_verdict(accepted: bool) -> Text:
    if accepted:
        return Message("✅ Accepted in the shared daily.")
    return Message("❌ Not accepted in the shared daily.")


def _exception(entry: Entry) -> Text | None:
    if not entry.differs_on:
        return None
    if entry.differs_on.original_id:
        return _shared_verdict(not entry.verdict.accepted)
    return Message("That applies from the next puzzle, not today's.")


def _definition(entry: Entry) -> Screen:
    verdict = entry.verdict
    url = wiktionary_url(verdict.true_spelling, verdict.spelling)
    link = layout("[{label}]({url})", label=Message("Look it up on Wiktionary"), url=url)
    shown = card(
        verdict.spelling.capitals(verdict.word),
        f"✍️ **{verdict.true_spelling}**" if verdict.true_spelling != verdict.word else None,
        f"📖 {plain(entry.meaning.definition)}" if entry.meaning else None,
        _verdict(entry),
        _exception(entry),
        verdict.did_you_mean,
        None if verdict.banned else link,
        colour=GREEN if verdict.accepted else GREY,
    )
    return Screen(shown)
