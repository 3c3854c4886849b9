"""Settings as the fields of a form."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import discord

from bot.core.servers.guilds import Guild
from bot.core.servers.setting import (
    Changes,
    Channel,
    Choice,
    Role,
    Section,
    Setting,
    Switch,
    declared,
)
from bot.core.setup import settings
from bot.i18n import ENGLISH, Language, Message, Phrase, catalogues
from bot.words.language_names import own_name
from cogs.framework.commands.translator import DESCRIPTION
from cogs.framework.permissions import why_cant_post
from cogs.framework.replies.reply import Reply
from cogs.framework.screens import forms
from cogs.framework.screens.forms import Answers, Field, Form
from cogs.framework.screens.screen import back
from cogs.framework.screens.selects import Option
from cogs.setup import changing

_MOST_FIELDS = 5
_TITLES = {
    # Translators: a form's title, and a button. At most 45 characters.
    Section.POSTING: Message("Channel and time"),
    # Translators: a group of settings. At most 45 characters.
    Section.PUZZLES: Message("Puzzles"),
    # Translators: a group of settings. At most 45 characters.
    Section.CHANNEL: Message("In the channel"),
    # Translators: a group of settings. At most 45 characters.
    Section.MODES: Message("Playing together"),
    # Translators: a group of settings. At most 45 characters.
    Section.ROLES: Message("Roles"),
}


class Group(NamedTuple):
    """The settings that share a form."""

    title: Message
    settings: list[Setting[Any]]

    @property
    def advanced(self) -> bool:
        return self.settings[0].advanced

    @property
    def basic(self) -> bool:
        return Guild.channel_id in self.settings


def groups() -> Iterator[Group]:
    rare_last = sorted(declared(Setting), key=lambda each: each.advanced)
    for (_, section), found in groupby(rare_last, lambda each: (each.advanced, each.place[0])):
        members = list(found)
        for first in range(0, len(members), _MOST_FIELDS):
            yield Group(_TITLES[section], members[first : first + _MOST_FIELDS])


def group_with(option: str) -> Group | None:
    return next((g for g in groups() if any(each.option == option for each in g.settings)), None)


class _Description(Phrase):
    """A setting's option explains its field too."""

    def __init__(self, setting: Setting[Any]) -> None:
        self._english = setting.description

    def render(self, language: Language) -> str:
        return language.in_context(DESCRIPTION, self._english)


def of_group(reply: Reply, guild: Guild, group: Group, back_to: str) -> Form:
    fields = {each.option: _field(reply.guild, each, guild[each]) for each in group.settings}
    return Form(group.title, fields, back=back(back_to))


def _field(server: discord.Guild, setting: Setting[Any], value: Any) -> Field:
    label, hint = setting.label, _Description(setting)
    if isinstance(setting, Switch):
        return forms.checkbox(label, bool(value), hint=hint)
    if isinstance(setting, Choice):
        offered = dict.fromkeys([setting.default, *setting.choices])
        options = [Option(setting.show(each), str(each)) for each in offered]
        by_value = {str(each): each for each in offered}
        # Where None is a choice, the description tells of the 0 that a command takes for it.
        told = None if None in setting.choices else hint
        return forms.select(label, options, str(value), hint=told, parse=by_value.get)
    if isinstance(setting, Channel | Role):
        kind = forms.channel if isinstance(setting, Channel) else forms.role
        shown = None if _is_gone(server, setting, value) else value
        return kind(label, shown, hint=hint, required=not setting.clearable)
    return forms.text(label, value, hint=hint)


def _is_gone(server: discord.Guild, setting: Setting[Any], value: Any) -> bool:
    if not value or not isinstance(setting, Channel | Role):
        return False
    return not (server.get_channel(value) or server.get_role(value))


def changes(reply: Reply, guild: Guild, group: Group, answers: Answers) -> Changes:
    """Only what this moderator changed, so that another's changes meanwhile are kept."""
    found: Changes = {}
    for each in group.settings:
        # What has been deleted showed as an empty field, which nobody can empty further.
        if each.option in answers.changed or _is_gone(reply.guild, each, guild[each]):
            found |= _read(reply, guild, each, answers)
    return found


def _read(reply: Reply, guild: Guild, setting: Setting[Any], answers: Answers) -> Changes:
    with answers.about(setting.option):
        return changing.read(reply, guild, setting, answers[setting.option])


def first_form(reply: Reply, guild: Guild) -> Form:
    """The zone starts empty, so that nobody gets UTC by not looking."""
    server = reply.guild
    here = None if why_cant_post(server, reply.channel_id) else reply.channel_id
    zone = "" if guild.timezone == Guild.timezone.default else guild.timezone
    languages = [Option(own_name(code), code) for code in Guild.language.choices if code]
    kinds = [
        # Translators: a kind of server.
        Option(Message("Friends"), "friends", Message("No threads, and races in any channel")),
        Option(
            # Translators: a kind of server.
            Message("Community"),
            "community",
            Message("A thread each day, and races only in the puzzle channel"),
        ),
    ]
    fields = {
        "channel": _field(server, Guild.channel_id, here),
        "time": _field(server, Guild.post_time, guild.post_time),
        "timezone": forms.text(
            Guild.timezone.label,
            zone,
            hint=_Description(Guild.timezone),
            # Translators: time zones as people type them. The bot must be able to read each.
            example=Message("California, London, EST, GMT+2"),
        ),
        "language": forms.select(Guild.language.label, languages, _likely_language(reply, guild)),
        # Translators: a form's field. At most 45 characters.
        "kind": forms.radio(Message("Kind of server"), kinds, "friends"),
    }
    # Translators: a form's title. At most 45 characters.
    return Form(Message("Set up Doublets"), fields, back=back())


def _likely_language(reply: Reply, guild: Guild) -> str:
    """A server that has never chosen a locale is reported as English, so that tells nothing."""
    locale = catalogues.code_for(reply.guild.preferred_locale.value)
    if guild.language or locale != ENGLISH.code:
        return guild.language or locale
    return reply.app_language or locale


def first_changes(reply: Reply, guild: Guild, answers: Answers) -> Changes:
    found = settings.preset(answers["channel"], community=answers["kind"] == "community")
    for each in settings.BASICS:
        found |= _read(reply, guild, each, answers)
    return found
