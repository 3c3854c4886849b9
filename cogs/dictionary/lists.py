"""Choosing, exporting and deleting a server's lists. Buttons name a list by its version."""

from functools import partial
from zlib import crc32

from bot.core.days import conditions, dictionaries
from bot.core.days.dictionaries import ListState
from bot.features.dictionary import lists
from bot.features.dictionary.changes import Stale
from bot.i18n import Message
from cogs.dictionary import outcomes
from cogs.dictionary.overview import UPLOAD, described, redrawn_if_stale
from cogs.framework import effects
from cogs.framework.commands.base import BaseCog, action, moderators
from cogs.framework.replies.reply import Reply
from cogs.framework.screens import selects
from cogs.framework.screens.confirming import confirmation
from cogs.framework.screens.screen import DANGER, SUCCESS, Screen, back, button, card, download
from cogs.framework.screens.selects import Option
from cogs.framework.screens.text import plain


class Lists(BaseCog):
    @action("wordlists")
    @moderators
    async def show_all(self, reply: Reply) -> None:
        await reply.go_to(await screen(reply))

    @action("wordlist")
    @moderators
    async def act(self, reply: Reply, choice: str, version: str, named: str = "") -> None:
        async with redrawn_if_stale(reply, screen):
            state = await lists.get(self.runtime, reply.guild.id, int(version))
            if choice == "use":
                await use(reply, int(version))
            elif choice == "export":
                await export(reply, state)
            elif choice == "ask":
                await reply.go_to(_ask_to_delete(state))
            elif choice == "delete":
                if named != _mark(state):
                    raise Stale
                await delete(reply, int(version))
            else:
                current = await dictionaries.in_use(self.runtime, reply.guild.id)
                await reply.go_to(_one(state, in_use=state.revision == current.revision))


async def screen(reply: Reply) -> Screen:
    states = await lists.all_lists(reply.bot.runtime, reply.guild.id)
    newest = max(state.revision.number for state in states)
    lines = [described(state, in_use=state.revision.number == newest) for state in states]
    options = [Option(state.revision.name, str(state.revision.number)) for state in states]
    choose = selects.one_of(Message("Use, export or delete a list"), options, "wordlist", "show")
    return Screen(
        card(Message("This server's dictionaries"), *lines),
        [[choose], [UPLOAD, back("dictionary")]],
    )


def _one(state: ListState, *, in_use: bool) -> Screen:
    version, uploaded = state.revision.number, state.revision.list_id is not None
    row = [button(Message("Export"), "wordlist", "export", version)]
    if not in_use:
        row.insert(0, button(Message("Use"), "wordlist", "use", version, style=SUCCESS))
    if uploaded and not in_use:
        row.append(button(Message("Delete"), "wordlist", "ask", version, style=DANGER))
    how = Message("To delete it, switch to another list first.") if uploaded and in_use else None
    shown = card(Message("Word list"), described(state, in_use=in_use), footer=how)
    return Screen(shown, [row, [back("wordlists")]])


def _mark(state: ListState) -> str:
    """After a restore, a version's number may have gone to another list."""
    return str(crc32(state.revision.name.encode()))


def _ask_to_delete(state: ListState) -> Screen:
    name, version = state.revision.name, state.revision.number
    return confirmation(
        Message("Delete {name}?", name=plain(name)),
        Message("Its words, edits and appeals are lost. Puzzles made with it still work."),
        yes=button(
            Message("Delete {name}", name=name), "wordlist", "delete", version, _mark(state)
        ),
        no=back("wordlist", "show", version),
    )


async def use(reply: Reply, name: str | int) -> None:
    switch = partial(lists.use, reply.bot.runtime, reply.as_member, name)
    await outcomes.report(reply, switch, outcomes.switched)


async def delete(reply: Reply, name: str | int) -> None:
    runtime = reply.bot.runtime
    before = await conditions.of(runtime, reply.guild.id)
    deleted = await lists.delete(runtime, reply.guild.id, name)
    touched = await effects.since(runtime, before, deleted_list=deleted)
    rest = await screen(reply)
    rest.text = Message("Deleted {name}. Puzzles made with it still work.", name=plain(deleted))
    await reply.go_to(effects.with_effects(rest, touched))


async def export(reply: Reply, state: ListState) -> None:
    """In a message of its own, so that the file stays when the panel moves on."""
    runtime = reply.bot.runtime
    reply.defer()
    words = await lists.export(runtime, reply.as_member, state)
    text = Message("The accepted words of {name}, edits included.", name=plain(state.revision.name))
    await reply.show(
        await runtime.workers.in_thread(
            reply.guild.id, download, text, Message("words.txt"), words, reply.language
        )
    )
