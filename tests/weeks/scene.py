"""The people and servers of a run, and how they reach the bot."""

import json
from functools import cache
from importlib.resources import files
from types import SimpleNamespace
from unittest.mock import patch

import polib
from typer.testing import CliRunner

from bot.cli import operate
from tests.support import databases
from tests.support.server import Member

# No puzzle is as short as these names, so none is withheld as a possible answer.
APPS = {
    "Al": "en",
    "Bo": "de",
    "Cy": "en",
    "Di": "en",
    "Ed": "de",
    "Jo": "en",
}
"""Each player, and the language of their Discord app. All are in every server."""
MODERATORS = ("Al", "Bo")
TEAMS = ("Owls", "Larks")
STARTING_TEAMS = {
    "Al": "Owls",
    "Bo": "Larks",
    "Cy": "Owls",
    "Di": "Larks",
    "Ed": "Owls",
}
SERVERS = {
    "London": {"language": "en", "zone": "Europe/London", "follows": False},
    "Berlin": {"language": "de", "zone": "Europe/Berlin", "follows": True},
    "Honolulu": {"language": "en", "zone": "Pacific/Honolulu", "follows": True},
}


@cache
def _german():
    catalogue = polib.pofile(str(files("data") / "locales/de/doublets.po"))
    return {entry.msgid: entry.msgstr for entry in catalogue}


def either_language(text):
    return text, _german().get(text) or text


class Scene:
    def __init__(self, first):
        self.first, self.env = first, first.env
        self._file = first.bot.settings.database
        self.users = {name: self.env.create_user(name) for name in APPS}
        self.names = {str(user.id): name for name, user in self.users.items()}
        self.servers, self.members, self.teams = {}, {}, {}

    async def gather(self):
        for name, user in self.users.items():
            self.first.speak({"en": "en-US", "de": "de"}[APPS[name]], user.id)
        for place in SERVERS:
            server = self.servers[place] = (
                await self.first.another() if self.servers else self.first
            )
            self.teams[place] = {team: await server.plain_role(team) for team in TEAMS}
            for name, user in self.users.items():
                roles = [server.guild.roles["Moderators"]] * (name in MODERATORS)
                roles += [self.teams[place][STARTING_TEAMS[name]]] if name in STARTING_TEAMS else []
                self.members[place, name] = Member(
                    server, server.guild.add_member(user, roles=roles)
                )
        await self.env.settle()

    def person(self, series, player):
        """In that server, or in their DM if the series is a shared one."""
        if series.is_server:
            return self.members[series.name, player]
        return self.members[next(iter(SERVERS)), player].in_dm()

    def post(self, server):
        """Of the server's latest day."""
        return self.servers[server.name].latest(f"Doublets #{server.day.number} ")

    async def press(self, person, seen, *labels):
        """The button whose label begins so, in either language, after a human pause."""
        wanted = tuple(
            each.partition("{")[0] for label in labels for each in either_language(label)
        )
        found = [
            at for at, each in enumerate(seen.buttons) if (each.label or "").startswith(wanted)
        ]
        self.env.backend.advance_clock(1)
        if not found and seen.indexes("more"):
            return await self.press(person, await person.more(seen), *labels)
        assert found, f"no {labels} in {seen}"
        return await person.click(seen, index=found[0])

    def seconds_until(self, instant):
        return (instant - self.env.now()).total_seconds()

    def command_line(self, *arguments):
        """On the bot's clock, and with its file's path, beside which the ledger is kept."""
        environment = databases.environment(self._file) | databases.environment(self.first.database)
        with patch.object(operate, "time", SimpleNamespace(time=self.env.now().timestamp)):
            done = CliRunner().invoke(
                operate.app, arguments, env=environment, catch_exceptions=False
            )
        assert not done.exit_code, done.output
        return done.stdout

    def export(self):
        """What `doublets export` prints, by the name of each series."""
        document = json.loads(self.command_line("export"))
        places = {str(server.guild.id): place for place, server in self.servers.items()}
        servers = {places[each["id"]]: each for each in document["guilds"]}
        return servers | {each["language"]: each for each in document["shared"]}

    def deal(self, series, day, game):
        puzzles = self.export()[series.name]["puzzles"]
        found = [each for each in puzzles if (each["number"], each["game"]) == (day.number, game)]
        assert found, f"{series.name} has no {game} #{day.number} for {day.date}"
        return found[0]["start"], found[0]["end"]
