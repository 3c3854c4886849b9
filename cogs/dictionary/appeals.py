"""Players asking for a word, and moderators deciding."""

from functools import partial

from bot.core.play import access
from bot.core.play.position import PlayContext
from bot.features.dictionary import appeals, editing
from bot.features.dictionary.editing import NO_APPEALS, can_appeal, has_moderators
from bot.i18n import Message, Phrase, Plural, joined
from bot.words.wordlist import WordList
from cogs.dictionary import outcomes
from cogs.dictionary.overview import redrawn_if_stale
from cogs.framework.commands.base import BaseCog, action, moderators
from cogs.framework.effects import with_effects
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.paging import page_line, page_of, pager
from cogs.framework.screens.screen import DANGER, SUCCESS, Button, Screen, back, button, card
from cogs.framework.screens.text import linked, plain
from cogs.play.boards import Remedy

_PAGE = 5


class Appeals(BaseCog):
    @action("appeals", pages=True)
    @moderators
    async def turn(self, reply: Reply, page: str) -> None:
        await reply.go_to(await screen(reply, int(page)))

    @action("decide")
    @moderators
    async def decide(self, reply: Reply, word: str, choice: str, seen: str, page: str) -> None:
        accept = choice == "accept"
        decide = partial(
            editing.decide_appeal, self.runtime, reply.as_member, word, int(seen), accept=accept
        )
        async with redrawn_if_stale(reply, screen):
            decided, touched = await outcomes.make(reply, decide)
            queue = await appeals.queue(self.runtime, reply.guild.id)
            shown = queue.dictionary.spelling.capitals(word)
            if not decided:
                news = Message("**{word}** was no longer waiting.", word=shown)
            elif accept:
                news = Message("**{word}** is accepted.", word=shown)
            else:
                news = Message("**{word}** is rejected.", word=shown)
            await reply.go_to(with_effects(_page(queue, int(page), news), touched))

    @action("appeal")
    async def appeal(self, reply: Reply, puzzle_id: str, word: str) -> None:
        context = await access.context_for(self.runtime, reply.as_member, int(puzzle_id))
        await editing.appeal(self.runtime, context, word)
        await reply.say(
            Message(
                "Thanks! **{word}** is with the moderators. "
                "If they accept it, it counts from the next puzzle.",
                word=context.lexicon.spelling.capitals(word),
            )
        )


async def screen(reply: Reply, page: int = 0) -> Screen:
    return _page(await appeals.queue(reply.bot.runtime, reply.guild.id), page)


def _page(queue: appeals.Queue, number: int, news: Phrase | None = None) -> Screen:
    revision, spelling = queue.dictionary.revision, queue.dictionary.spelling
    page = page_of(queue.words, number, size=_PAGE)
    # No spelling is known for a word that the list lacks.
    unlisted = WordList(frozenset(), frozenset(), frozenset(), spelling=spelling).of_length
    lines = [
        joined(
            " · ",
            [
                linked(word, unlisted(len(word))),
                Plural("{count:,} request", "{count:,} requests", n),
            ],
        )
        for word, n in page.items
    ]
    applies = Message("Accepted words count from the next puzzle.")
    final = Message("A rejected word can't be appealed again, but you can still add it.")
    shown = card(
        Message("Appeals for {name}", name=plain(revision.name)),
        *lines or [Message("No words are waiting.")],
        footer=joined("\n", [applies, final, page_line(page.number, page.count)]),
    )
    rows = [
        _decisions(word, spelling.capitals(word), revision.number, page.number)
        for word, _ in page.items
    ]
    turning = pager("appeals", page=page.number, pages=page.count)
    return Screen(shown, [*rows, turning, [back("dictionary")]], text=news, v2=True)


def _decisions(word: str, shown: str, seen: int, page: int) -> list[Button]:
    accept, reject = Message("Accept {word}", word=shown), Message("Reject {word}", word=shown)
    return [
        button(accept, "decide", word, "accept", seen, page, style=SUCCESS),
        button(reject, "decide", word, "reject", seen, page, style=DANGER),
    ]


def offer_appeal(context: PlayContext, word: str) -> Remedy:
    if can_appeal(context, word):
        return Remedy(button(Message("This is a word"), "appeal", context.puzzle.id, word))
    return Remedy(why_none=None if has_moderators(context) else NO_APPEALS)
