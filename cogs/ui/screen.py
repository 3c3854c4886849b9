"""A message's worth of content. It holds no state: custom ids say what each button does."""

from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import discord
from discord import ButtonStyle, ComponentType

from bot.errors import Refusal
from cogs.ui.text import clipped, plain

BLUE, GREEN, GOLD, GREY, RED = 0x5865F2, 0x3BA55D, 0xF0B232, 0x80848E, 0xDA373C
PRIMARY, SUCCESS, DANGER = ButtonStyle.primary, ButtonStyle.success, ButtonStyle.danger

_LARGEST_ATTACHMENT = 10 * 2**20
_LONGEST_FIELD = 1000


class Button(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle
    disabled: bool

    def payload(self) -> dict[str, Any]:
        return {"type": ComponentType.button.value, **self._asdict(), "style": self.style.value}


class _Buttons(discord.ui.View):
    """Only for sending. The router answers the buttons, so they need no live discord.py items."""

    def __init__(self, rows: list[list[Button]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # A stopped view is never kept in memory.

    def to_components(self) -> list[dict[str, Any]]:
        return [
            {"type": ComponentType.action_row.value, "components": [each.payload() for each in row]}
            for row in self._rows
            if row
        ]


def custom_id(action: str, *arguments: object) -> str:
    return ":".join((action, *map(str, arguments)))


def button(
    label: str,
    action: str,
    *arguments: object,
    style: ButtonStyle = ButtonStyle.secondary,
    disabled: bool = False,
) -> Button:
    return Button(label, custom_id(action, *arguments), style, bool(disabled))


@dataclass
class Screen:
    embed: discord.Embed | None = None
    rows: list[list[Button]] = field(default_factory=list)
    text: str | None = None
    attachment: tuple[str, bytes, str] | None = None
    """File name, content and alt text."""

    def as_new(self) -> dict[str, Any]:
        parts = {
            "content": self.text or None,
            "embed": self.embed,
            "view": self._view(),
            "files": self._files() or None,
        }
        # Not a test of truth, for which an embed builds an object for each of its parts.
        return {key: part for key, part in parts.items() if part is not None}

    def as_edit(self) -> dict[str, Any]:
        parts = {"content": self.text, "embed": self.embed, "view": self._view()}
        return parts | {"attachments": self._files()}

    def without_attachment(self, cause: str | None) -> "Screen":
        """A picture gives way to its description. A download leaves only the cause."""
        if not self.embed or not self.attachment:
            return Screen(text=cause)
        embed = self.embed.copy().set_image(url=None)
        in_words = clipped(plain(self.attachment[2]), _LONGEST_FIELD)
        embed.add_field(name="The picture, in words", value=in_words, inline=False)
        return replace(self, embed=embed, text=cause, attachment=None)

    def _files(self) -> list[discord.File]:
        if not self.attachment:
            return []
        filename, content, alt_text = self.attachment
        return [discord.File(BytesIO(content), filename, description=alt_text[:1024])]

    def _view(self) -> discord.ui.View | None:
        return _Buttons(self.rows) if any(self.rows) else None


def card(
    title: str, *lines: str | None, colour: int = BLUE, footer: str | None = None
) -> discord.Embed:
    body = "\n".join(line for line in lines if line is not None)
    embed = discord.Embed(title=title, description=body.strip(), colour=colour)
    return embed.set_footer(text=footer) if footer else embed


def download(text: str, filename: str, content: bytes) -> Screen:
    if len(content) > _LARGEST_ATTACHMENT:
        archive = BytesIO()
        with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
            zipped.writestr(filename, content)
        filename, content = f"{filename}.zip", archive.getvalue()
    if len(content) > _LARGEST_ATTACHMENT:
        raise Refusal("That is too large for Discord, even zipped. Ask the bot's operator for it.")
    return Screen(text=text, attachment=(filename, content, text))
