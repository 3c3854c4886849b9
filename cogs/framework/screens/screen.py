"""A message's worth of content. It holds no state: custom ids say what each button does."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import pairwise
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import discord
from discord import ButtonStyle, ComponentType

from bot.errors import Refusal
from bot.i18n import Language, Message, Text, layout, render
from cogs.framework.screens.text import clipped, plain
from cogs.framework.screens.tiles import Emojis, drawn_with

BLUE, GREEN, GOLD, GREY, RED = 0x5865F2, 0x3BA55D, 0xF0B232, 0x80848E, 0xDA373C
PRIMARY, SUCCESS, DANGER = ButtonStyle.primary, ButtonStyle.success, ButtonStyle.danger

HOME = "panel"
"""The action that shows the moderators' panel."""

LARGEST_ATTACHMENT = 10 * 2**20
_LONGEST_FIELD = 1000
_LONGEST_CONTENT = 2000
_LONGEST_DISPLAY = 4000
_LONGEST_EMBED = 6000
_LONGEST_ALT_TEXT = 1024
_LONGEST_LABEL = 80
TWIN = "#twin"
_POST_ID = re.compile("#post-([a-z]+_[0-9_-]+)$")


class Button(NamedTuple):
    label: Text
    custom_id: str
    style: ButtonStyle
    disabled: bool
    menu: Callable[[Language], dict[str, Any]] | None = None
    """What it offers, if it is a select. The label is then its placeholder."""

    def payload(self, language: Language) -> dict[str, Any]:
        label = clipped(render(self.label, language), _LONGEST_LABEL)
        if self.menu:
            return self.menu(language) | {"placeholder": label, "custom_id": self.custom_id}
        return {
            "type": ComponentType.button.value,
            "label": label,
            "custom_id": self.custom_id,
            "style": self.style.value,
            "disabled": self.disabled,
        }


class Section(NamedTuple):
    """Text in a card, with a button beside it."""

    text: Text
    button: Button | None = None
    ruled: bool = False
    """Has a line above it, as has any that follows a button."""
    id: int | None = None
    """By which its text can be found in the message."""

    def payloads(self, language: Language) -> list[dict[str, Any]]:
        shown = _text_display(render(self.text, language)) | ({"id": self.id} if self.id else {})
        if self.button:
            beside = self.button.payload(language)
            shown = {
                "type": ComponentType.section.value,
                "components": [shown],
                "accessory": beside,
            }
        return [{"type": ComponentType.separator.value}, shown] if self.ruled else [shown]


def _ruled_off(sections: Sequence[Section]) -> list[Section]:
    """A narrow screen may put a button below its text, where it would seem to be the next one's."""
    later = (
        each._replace(ruled=True) if last.button else each for last, each in pairwise(sections)
    )
    return [*sections[:1], *later]


class _Components(discord.ui.View):
    """Only for sending. The router answers the buttons, so they need no live discord.py items."""

    def __init__(self, payloads: list[dict[str, Any]], *, v2: bool) -> None:
        super().__init__(timeout=None)
        self._payloads, self._v2 = payloads, v2
        self.stop()  # A stopped view is never kept in memory.

    def to_components(self) -> list[dict[str, Any]]:
        return self._payloads

    def has_components_v2(self) -> bool:
        return self._v2


class _File(discord.File):
    def close(self) -> None:
        """Breaks discord.py's reference cycle, which holds megabytes of sent recaps in memory."""
        super().close()
        del self.fp.close


def _text_display(text: str) -> dict[str, Any]:
    return {"type": ComponentType.text_display.value, "content": clipped(text, _LONGEST_DISPLAY)}


def _fits(parts: dict[str, Any]) -> bool:
    """Words that reach a limit have been clipped to it, so they must stay under."""
    if parts["view"] and parts["view"].has_components_v2():
        return _displayed(parts["view"].to_components()) < _LONGEST_DISPLAY
    embed: discord.Embed | None = parts["embed"]
    return len(parts["content"] or "") < _LONGEST_CONTENT and (
        embed is None
        or (
            len(embed) < _LONGEST_EMBED
            and len(embed.description or "") < _LONGEST_DISPLAY
            and all(len(each.value or "") < _LONGEST_FIELD for each in embed.fields)
        )
    )


def _displays(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for each in components:
        if "content" in each:
            yield each
        elif each["type"] != ComponentType.action_row.value:
            yield from _displays(each.get("components", []))


def _displayed(components: list[dict[str, Any]]) -> int:
    return sum(len(each["content"]) for each in _displays(components))


def _clip_to_fit(components: list[dict[str, Any]]) -> None:
    """The limit is for all of a message's texts together. The longest give way."""
    texts = sorted(_displays(components), key=lambda each: len(each["content"]))
    left = _LONGEST_DISPLAY
    for done, each in enumerate(texts):
        each["content"] = clipped(each["content"], left // (len(texts) - done))
        left -= len(each["content"])


def _told_apart(components: list[dict[str, Any]], seen: set[str]) -> None:
    """Discord refuses a message in which two buttons do the same, unless their ids differ."""
    for each in components:
        _told_apart(each.get("components", []), seen)
        control = each.get("accessory", each)
        if "custom_id" in control:
            while control["custom_id"] in seen:
                control["custom_id"] += TWIN
            seen.add(control["custom_id"])


def custom_id(action: str, *arguments: object) -> str:
    return ":".join((action, *map(str, arguments)))


def without_post_id(identifier: str) -> str:
    return _POST_ID.sub("", identifier)


def post_id_in(identifier: str) -> str | None:
    found = _POST_ID.search(identifier)
    return found[1] if found else None


def button(
    label: Text,
    action: str,
    *arguments: object,
    style: ButtonStyle = ButtonStyle.secondary,
    disabled: bool = False,
) -> Button:
    return Button(label, custom_id(action, *arguments), style, bool(disabled))


def back(action: str = HOME, *arguments: object) -> Button:
    return button(Message("Back"), action, *arguments)


def panel_button() -> Button:
    # Translators: a button that opens the moderators' panel.
    return button(Message("Panel"), HOME)


@dataclass
class Card:
    """An embed, or a container that looks like one."""

    title: Text
    lines: Sequence[Text | None]
    colour: int
    footer: Text | None
    fields: list[tuple[Text, Text]] = field(default_factory=list)

    def render(self, language: Language) -> discord.Embed:
        title = render(self.title, language)
        embed = discord.Embed(title=title, description=self._body(language), colour=self.colour)
        for heading, text in self.fields:
            name, value = render(heading, language), render(text, language)
            embed.add_field(name=name, value=value, inline=False)
        return embed.set_footer(text=render(self.footer, language)) if self.footer else embed

    def markdown(self, language: Language) -> str:
        lines = [f"### {render(self.title, language)}", self._body(language)]
        for heading, text in self.fields:
            lines += [f"**{render(heading, language)}**", render(text, language)]
        if self.footer:
            lines += ["", self.small_print(language)]
        return "\n".join(lines)

    def small_print(self, language: Language) -> str:
        return "\n".join(f"-# {line}" for line in render(self.footer or "", language).splitlines())

    def _body(self, language: Language) -> str:
        lines = [render(line, language) for line in self.lines if line is not None]
        return "\n".join(lines).strip()


def card(title: Text, *lines: Text | None, colour: int = BLUE, footer: Text | None = None) -> Card:
    return Card(title, lines, colour, footer)


@dataclass
class Screen:
    """Its words get their language here, once, on the way to Discord."""

    card: Card | None = None
    rows: list[list[Button]] = field(default_factory=list)
    text: Text | None = None
    attachment: tuple[Text, bytes, Text] | None = None
    """File name, content and alt text. Beside a card, it is the card's picture."""
    v2: bool = False
    """Sent as Components V2, which holds 40 components in all."""
    sketch: tuple[Text, Callable[[], bytes], Text] | None = None
    """A picture that `drawn` has yet to turn into the attachment."""
    sections: Sequence[Section] = ()
    """They follow the card's text, and make the screen V2."""

    def as_new(self, language: Language, emojis: Emojis | None = None) -> dict[str, Any]:
        parts = self._parts(language, emojis) | {"files": self._files(language) or None}
        # Not a test of truth, for which an embed builds an object for each of its parts.
        return {key: part for key, part in parts.items() if part is not None}

    def as_edit(self, language: Language, emojis: Emojis | None = None) -> dict[str, Any]:
        return self._parts(language, emojis) | {"attachments": self._files(language)}

    def with_post_id(self, post_id: str) -> "Screen":
        """It ends the last button's custom id, which Discord keeps as it was sent."""
        *rows, (*others, last) = filter(None, self.rows)
        last = last._replace(custom_id=f"{last.custom_id}#post-{post_id}")
        return replace(self, rows=[*rows, [*others, last]])

    def without_attachment(self, cause: Text | None) -> "Screen":
        """A picture gives way to its description. A download leaves only the cause."""
        if not self.card or not self.attachment:
            return Screen(text=cause)
        in_words = clipped(plain(self.attachment[2]), _LONGEST_FIELD)
        fields = [*self.card.fields, (Message("The picture, in words"), in_words)]
        return replace(self, card=replace(self.card, fields=fields), text=cause, attachment=None)

    def _rows(self, language: Language) -> list[dict[str, Any]]:
        return [
            {
                "type": ComponentType.action_row.value,
                "components": [each.payload(language) for each in row],
            }
            for row in self.rows
            if row
        ]

    def _parts(self, language: Language, emojis: Emojis | None) -> dict[str, Any]:
        """Wholly in tiles if they are all there and fit, or else wholly in text."""
        parts = drawn_with(emojis, lambda: self._rendered(language)) if emojis else None
        if not (parts and _fits(parts)):
            parts = self._rendered(language)
            if (self.v2 or self.sections) and not _fits(parts):
                parts = self._with_fields_apart()._rendered(language)
                _clip_to_fit(parts["view"].to_components())
        return parts

    def _with_fields_apart(self) -> "Screen":
        """So that each gives way a little, rather than the last ones wholly."""
        if not self.card:
            return self
        apart = [Section(layout("**{name}**\n{text}", name=a, text=b)) for a, b in self.card.fields]
        return replace(self, card=replace(self.card, fields=[]), sections=[*apart, *self.sections])

    def _rendered(self, language: Language) -> dict[str, Any]:
        if self.v2 or self.sections:
            components = [*self._words(language), *self._rows(language)]
            if self.sections:
                _told_apart(components, set())
            return {"content": None, "embed": None, "view": _Components(components, v2=True)}
        rows = self._rows(language)
        embed = self.card.render(language) if self.card else None
        if embed is not None and self.attachment:
            embed.set_image(url=f"attachment://{render(self.attachment[0], language)}")
        return {
            "content": render(self.text, language)[:_LONGEST_CONTENT] if self.text else None,
            "embed": embed,
            "view": _Components(rows, v2=False) if rows else None,
        }

    def _words(self, language: Language) -> list[dict[str, Any]]:
        text = render(self.text or "", language)
        below = [part for each in _ruled_off(self.sections) for part in each.payloads(language)]
        below += self._attached(language)
        if not (shown := self.card):
            return [_text_display(text), *below] if text else below
        if below and shown.footer:
            below.append(_text_display(shown.small_print(language)))
            shown = replace(shown, footer=None)
        parts = [_text_display(f"{text}\n{shown.markdown(language)}".strip()), *below]
        kind = ComponentType.container.value
        return [{"type": kind, "accent_color": shown.colour, "components": parts}]

    def _attached(self, language: Language) -> list[dict[str, Any]]:
        """A V2 message shows only the files that a component names."""
        if not self.attachment:
            return []
        filename, _, alt_text = self.attachment
        link = {"url": f"attachment://{render(filename, language)}"}
        if not link["url"].endswith(".png"):
            return [{"type": ComponentType.file.value, "file": link}]
        picture = {"media": link, "description": render(alt_text, language)[:_LONGEST_ALT_TEXT]}
        return [{"type": ComponentType.media_gallery.value, "items": [picture]}]

    def _files(self, language: Language) -> list[discord.File]:
        if not self.attachment:
            return []
        filename, content, alt_text = self.attachment
        description = render(alt_text, language)[:_LONGEST_ALT_TEXT]
        return [_File(BytesIO(content), render(filename, language), description=description)]


def download(text: Text, name: Text, content: bytes, language: Language) -> Screen:
    filename = render(name, language)
    if len(content) > LARGEST_ATTACHMENT:
        archive = BytesIO()
        with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
            zipped.writestr(filename, content)
        filename, content = f"{filename}.zip", archive.getvalue()
    if len(content) > LARGEST_ATTACHMENT:
        raise Refusal("That is too large for Discord, even zipped. Ask the bot's operator for it.")
    return Screen(text=text, attachment=(filename, content, text))
