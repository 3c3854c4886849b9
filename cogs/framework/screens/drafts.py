"""What was entered in a refused form. The refusal shows it, and is the only record of it."""

import re
from collections.abc import Iterator, Sequence
from zlib import crc32

import discord

from bot.i18n import Language, Message, Text, layout, render
from cogs.framework.screens.forms import Answers, Field, Form
from cogs.framework.screens.screen import PRIMARY, RED, Screen, Section, button, card
from cogs.framework.screens.text import clipped

_LONGEST_CAUSE = 350
_NOTHING, _BREAK = "—", "\u200b"
_TYPED = re.compile("```\n(.*)\n```", re.DOTALL)
_MENTIONED = re.compile(r"<[#@&]+(\d+)>")


def _section_id(name: str) -> int:
    """Of 31 bits, and far above those that Discord gives out."""
    return crc32(name.encode()) >> 2 | 1 << 30


def _shown(field: Field, value: str) -> Text:
    if not value:
        return _NOTHING
    if field.mention:
        return " ".join(f"<{field.mention}{each}>" for each in value.split())
    label = next((each.label for each in field.options if each.value == value), None)
    # Nothing in a block is formatted, as long as it can't end the block.
    return layout("```\n{text}\n```", text=label or re.sub("`(?=``)", f"`{_BREAK}", value))


def _read(field: Field, shown: str, language: Language) -> str:
    if field.mention:
        return " ".join(_MENTIONED.findall(shown))
    if not (found := _TYPED.search(shown)):
        return ""
    by_label = {render(each.label, language): each.value for each in field.options}
    return by_label.get(found[1], field.value) if by_label else found[1].replace(_BREAK, "")


def refusal(answers: Answers, cause: Text, route: str) -> Screen:
    """A form can't answer a form, so a button opens it again."""
    form = answers.form
    sections = [
        Section(
            layout("**{label}**\n{value}", label=field.label, value=_shown(field, value)),
            id=_section_id(name),
        )
        for name, value in answers.edits.items()
        if not (field := form.fields[name]).is_file
    ]
    shown = card(form.title, layout("⚠️ {cause}", cause=clipped(cause, _LONGEST_CAUSE)), colour=RED)
    again = button(Message("Edit"), route, style=PRIMARY)
    return Screen(shown, [[again, form.back]], sections=sections, v2=True)


def _displays(components: Sequence[object]) -> Iterator[discord.TextDisplay]:
    for each in components:
        if isinstance(each, discord.TextDisplay):
            yield each
        yield from _displays(getattr(each, "children", ()))


def kept_in(message: discord.Message | None, form: Form, language: Language) -> dict[str, str]:
    shown = {each.id: each.content for each in _displays(message.components if message else ())}
    return {
        name: _read(field, shown[_section_id(name)], language)
        for name, field in form.fields.items()
        if _section_id(name) in shown
    }
