"""Menus. Each is a row of its own, and what is picked is its action's last argument."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from discord import ButtonStyle, ChannelType, ComponentType

from bot.i18n import Language, Text, render
from cogs.framework.screens.screen import Button, custom_id
from cogs.framework.screens.text import clipped

Menu = Callable[[Any, Language], dict[str, Any]]
"""Makes the part of a payload that says what is on offer, given what is chosen."""

MOST_OPTIONS = 25
_LONGEST_OPTION = 100


class Option(NamedTuple):
    label: Text
    value: str
    description: Text | None = None

    def payload(self, chosen: str | None, language: Language) -> dict[str, Any]:
        texts = {"label": self.label, "description": self.description}
        shown = {
            key: clipped(render(text, language), _LONGEST_OPTION)
            for key, text in texts.items()
            if text
        }
        return shown | {"value": self.value, "default": self.value == chosen}


def listing(options: Sequence[Option], kind: ComponentType = ComponentType.string_select) -> Menu:
    return lambda chosen, language: {
        "type": kind.value,
        "options": [each.payload(chosen, language) for each in options],
    }


def _from_the_server(kind: str, **limits: object) -> Menu:
    return lambda chosen, _: {
        "type": ComponentType[f"{kind}_select"].value,
        "default_values": [{"id": each, "type": kind} for each in str(chosen or "").split()],
        **limits,
    }


CHANNELS = _from_the_server(
    "channel", channel_types=[ChannelType.text.value, ChannelType.news.value]
)
ROLES, USERS = _from_the_server("role"), _from_the_server("user")


def _select(menu: Menu, placeholder: Text, route: str, chosen: object, optional: bool) -> Button:
    def offer(language: Language) -> dict[str, Any]:
        return menu(chosen, language) | {"min_values": int(not optional)}

    return Button(placeholder, route, ButtonStyle.secondary, disabled=False, menu=offer)


def one_of(
    placeholder: Text,
    options: Sequence[Option],
    action: str,
    *arguments: object,
    chosen: str | None = None,
    optional: bool = False,
) -> Button:
    return _select(listing(options), placeholder, custom_id(action, *arguments), chosen, optional)


class _Picker(NamedTuple):
    menu: Menu

    def __call__(
        self,
        placeholder: Text,
        action: str,
        *arguments: object,
        chosen: int | None = None,
        optional: bool = False,
    ) -> Button:
        return _select(self.menu, placeholder, custom_id(action, *arguments), chosen, optional)


channel, role, user = _Picker(CHANNELS), _Picker(ROLES), _Picker(USERS)
