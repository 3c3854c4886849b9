"""Drivers: what a person does in the Discord client."""

from dataclasses import dataclass, replace
from itertools import zip_longest

from .components import LABEL, TEXT_INPUT
from .guilds import Channel, Member, Role
from .interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Interaction
from .limits import FILE_SIZE
from .waiting import until

SUBCOMMAND, GROUP = 1, 2
RADIO, CHECKBOX = 21, 23


@dataclass
class Upload:
    filename: str
    data: bytes


@dataclass(repr=False)
class Player:
    """A member looking at a channel. Actions are sent at once; await one for its answer."""

    discord: object
    member: Member
    channel: Channel

    @property
    def user(self):
        return self.member.user

    @property
    def id(self):
        return self.member.id

    @property
    def dms(self):
        return self.discord.dm_channel(self.user).posts

    def at(self, channel):
        return replace(self, channel=channel)

    def slash(self, command, /, **options):
        """`slash("puzzles setup", channel=...)`. An option's type follows from its value."""
        return self._interact(COMMAND, self._command(command, options), self.channel)

    def autocomplete(self, command, /, **options):
        """The last option is the one being typed."""
        data = self._command(command, options, focused=[*options][-1])
        return self._interact(AUTOCOMPLETE, data, self.channel)

    def click(self, message, name, *values):
        """Use the control with this label or custom id, or else the only one containing it."""
        control = _find_control(message, name)
        assert not control.get("disabled"), f"{name!r} is disabled"
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if values:
            data["values"] = values
        return self._interact(COMPONENT, data, message.channel, message)

    def submit(self, modal, *texts):
        """Fill in the text inputs in order."""
        inputs = [
            {"type": TEXT_INPUT, "custom_id": item["custom_id"], "value": text}
            for item, text in zip(modal.inputs, texts, strict=True)
        ]
        data = {
            "custom_id": modal.custom_id,
            "components": [{"type": LABEL, "component": item} for item in inputs],
        }
        return self._interact(MODAL_SUBMIT, data, modal.opened_by.channel, modal.opened_by.source)

    def fill(self, modal, *answers):
        """Fill in the fields in order. Those given None, or left out, keep what they show."""
        labels = [each for each in modal.components if each["type"] == LABEL]
        data = {"custom_id": modal.custom_id, "components": [], "resolved": {}}
        for label, answer in zip_longest(labels, answers):
            field = label["component"]
            if answer is None:
                value = _prefill(field)
            else:
                value = self._option(answer, data["resolved"])["value"]
            given = {"value": value}
            if field["type"] not in (TEXT_INPUT, RADIO, CHECKBOX):
                given = {"values": [value] if value else []}
            given.update(type=field["type"], custom_id=field["custom_id"])
            data["components"].append({"type": LABEL, "component": given})
        return self._interact(MODAL_SUBMIT, data, modal.opened_by.channel, modal.opened_by.source)

    def say(self, content, *uploads):
        store = self.discord.messages
        message = store.draft(self.channel, self.user)
        message.write({"content": content}, [store.attach(**vars(file)) for file in uploads])
        return store.publish(message)

    async def ask(self, content, *uploads, timeout=10):
        """Mention the bot in chat, and return its next message in the channel."""
        said = self.say(f"<@{self.discord.user.id}> {content}", *uploads)
        messages = self.channel.messages.values()
        answers = await until(
            lambda: [m for m in messages if m.id > said.id and m.author.bot], timeout
        )
        return answers[0]

    def _command(self, command, values, focused=None):
        name, *subcommands = path = command.split()
        resolved = {}
        options = [
            {"name": key, "focused": key == focused, **self._option(value, resolved)}
            for key, value in values.items()
        ]
        # A bot that synced with an earlier stand-in has no reason to sync with this one.
        if self.discord.commands:
            _check_declared(self.discord.commands, path, options, complete=not focused)
        for type, subcommand in zip((SUBCOMMAND, GROUP), reversed(subcommands), strict=False):
            options = [{"type": type, "name": subcommand, "options": options}]
        return {"id": "1", "type": 1, "name": name, "options": options, "resolved": resolved}

    def _option(self, value, resolved):
        def resolve(kind, id, payload):
            resolved.setdefault(kind, {})[str(id)] = payload
            return str(id)

        match value:
            case Player() | Member():
                member = getattr(value, "member", value)
                resolve("members", member.id, member.payload())
                return {"type": 6, "value": resolve("users", member.id, member.user.payload())}
            case Channel():
                payload = value.payload() | {"permissions": str(value.permissions(self.member))}
                return {"type": 7, "value": resolve("channels", value.id, payload)}
            case Role():
                return {"type": 8, "value": resolve("roles", value.id, value.payload())}
            case Upload(filename, data):
                file = self.discord.messages.attach(filename, data)
                return {"type": 11, "value": resolve("attachments", file.id, file.payload())}
        return {"type": {str: 3, int: 4, bool: 5, float: 10}[type(value)], "value": value}

    def _interact(self, type, data, channel, source=None):
        discord, guild = self.discord, channel.guild
        interaction = Interaction(discord, type, self.user, channel, source)
        discord.interactions[interaction.token] = interaction
        event = {
            "id": str(interaction.id),
            "application_id": str(discord.user.id),
            "type": type,
            "token": interaction.token,
            "version": 1,
            "data": data,
            "channel": channel.payload(),
            "channel_id": str(channel.id),
            "context": 0 if guild else 1,
            "app_permissions": str(channel.permissions(guild and guild.me)),
            "attachment_size_limit": FILE_SIZE,
        }
        if guild:
            permissions = str(channel.permissions(self.member))
            event["guild_id"] = str(guild.id)
            event["guild"] = {"id": str(guild.id), "locale": "en-US", "features": []}
            event["authorizing_integration_owners"] = {"0": str(guild.id)}
            event["member"] = self.member.payload() | {"permissions": permissions}
        else:
            event["user"] = self.user.payload()
        if source:
            event["message"] = source.payload()
        discord.gateway.dispatch(guild, "INTERACTION_CREATE", event)
        return interaction


def _prefill(field):
    options = [each["value"] for each in field.get("options", ()) if each.get("default")]
    picked = [each["id"] for each in field.get("default_values", ())]
    return [*options, *picked, field.get("value", field.get("default", ""))][0]


def _find_control(message, name):
    named = [(item, (item.get("label") or "", item["custom_id"])) for item in message.controls]
    found = [item for item, names in named if name in names] or [
        item for item, names in named if any(name.lower() in each.lower() for each in names)
    ]
    assert len(found) == 1, f"{name!r} matches {len(found)} of {[names for _, names in named]}"
    return found[0]


def _check_declared(commands, path, options, complete):
    """The client can only send what was synced, so anything else is the test's mistake."""
    declared = {command["name"]: command for command in commands}
    for name in path:
        assert name in declared, f"no command {name!r} among {[*declared]}"
        declared = {option["name"]: option for option in declared[name].get("options", ())}
    given = {option["name"]: option["type"] for option in options}
    types = {name: option["type"] for name, option in declared.items()}
    assert given.items() <= types.items(), f"option types {given} don't fit {types}"
    missing = [name for name in declared.keys() - given if declared[name].get("required")]
    assert not (complete and missing), f"missing options {missing}"
