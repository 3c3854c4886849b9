"""The dictionary's versions, and going back to one. Buttons carry the latest that was shown."""

from functools import partial

from bot.core.days.revisions import Revision
from bot.features.dictionary import lists, rollback
from bot.i18n import Message, Phrase, Text, joined, labelled, layout
from cogs.dictionary import outcomes
from cogs.dictionary.overview import redrawn_if_stale
from cogs.framework.commands.base import BaseCog, action, moderators
from cogs.framework.replies.reply import Reply
from cogs.framework.screens import selects
from cogs.framework.screens.paging import page_line, pager
from cogs.framework.screens.screen import PRIMARY, Screen, back, button, card
from cogs.framework.screens.selects import Option
from cogs.framework.screens.text import plain, when


class History(BaseCog):
    @action("history", pages=True)
    @moderators
    async def turn(self, reply: Reply, page: str) -> None:
        await reply.go_to(await screen(reply, int(page)))

    @action("askrollback")
    @moderators
    async def ask(self, reply: Reply, seen: str, version: str) -> None:
        async with redrawn_if_stale(reply, screen):
            target = await rollback.version_to_restore(
                self.runtime, reply.guild.id, int(version), int(seen)
            )
            shown = card(
                Message("Restore version {number}?", number=target.number),
                _line(target),
                footer=Message("The dictionary goes back to how it was just after this change."),
            )
            label = Message("Restore version {number}", number=target.number)
            restore = button(label, "rollback", seen, version, style=PRIMARY)
            await reply.go_to(Screen(shown, [[restore, back("history", 0)]]))

    @action("rollback")
    @moderators
    async def go_back(self, reply: Reply, seen: str, version: str = "") -> None:
        async with redrawn_if_stale(reply, screen):
            await roll_back(reply, int(version) if version else None, int(seen))


async def roll_back(reply: Reply, version: int | None, seen: int | None = None) -> None:
    change = partial(rollback.roll_back, reply.bot.runtime, reply.as_member, version, seen)
    await outcomes.report(reply, change, outcomes.rolled_back)


async def screen(reply: Reply, page: int = 0) -> Screen:
    history = await lists.history(reply.bot.runtime, reply.guild.id, page)
    latest = history.latest
    options = [
        Option(f"{each.number} · {each.name}", str(each.number), each.summary)
        for each in history.revisions
        if not each.deleted and each.contents != latest.contents
    ]
    restore = selects.one_of(Message("Restore a version"), options, "askrollback", latest.number)
    undo = button(Message("Undo the last change"), "rollback", latest.number)
    return Screen(
        card(
            Message("Dictionary history"),
            *map(_line, history.revisions),
            footer=page_line(history.page, history.pages),
        ),
        [
            pager("history", page=history.page, pages=history.pages),
            [restore] if options else [],
            [undo] if latest.number > 1 and not history.page else [],
            [back("dictionary")],
        ],
    )


def _line(revision: Revision) -> Phrase:
    name: Text = f"**{plain(revision.name)}**"
    if revision.deleted:
        name = Message("{name} (upload deleted)", name=name)
    summary = plain(revision.summary)
    if revision.user_id:
        # Translators: a change of dictionary, and who made it.
        summary = Message("{summary} by {who}", summary=summary, who=f"<@{revision.user_id}>")
    line = labelled(layout("`{number}` {name}", number=revision.number, name=name), summary)
    return joined(", ", [line, when(revision.made_at, "f") if revision.made_at else None])
