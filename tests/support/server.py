"""A simulated server, driven the way its members would drive it."""

import re
from datetime import UTC, datetime
from unittest.mock import patch

import discord
import networkx
import simcord

from bot.core.results.export import guild_documents
from tests.support import databases
from tests.support.words import bfs_nearest, english, english_graph

MONDAY_NOON = datetime(2026, 1, 5, 12, tzinfo=UTC)
HOUR, DAY = 3600, 24 * 3600
_MARKUP = re.compile(r"\\(.)|\*\*|__|`|\u200b|^(?:#+|-#) ", re.MULTILINE)


def walk(components):
    for component in components:
        yield component
        yield from walk(getattr(component, "children", ()))
        if accessory := getattr(component, "accessory", None):
            yield accessory


def _fields(form):
    return {
        each["label"]: each["component"] for each in form.modal["components"] if "label" in each
    }


def prefilled(form):
    """By label: a box's text, an option's label, a checkbox's tick, or an id."""

    def shown(field):
        options = [each["label"] for each in field.get("options", ()) if each.get("default")]
        picked = [int(each["id"]) for each in field.get("default_values", ())]
        if picked[1:]:
            return picked
        return [*options, *picked, field.get("value", field.get("default"))][0]

    return {label: shown(field) for label, field in _fields(form).items()}


def _stamping_taps(backend, gap):
    """Only the tap's id is moved on, so the server's clock stays where the test put it."""
    create = backend.new_interaction

    def stamped(type, channel_id, user_id, guild_id):
        earlier = reversed(backend.interactions.values())
        last = next(
            (each.id for each in earlier if (each.type, each.user_id) == (type, user_id)), 0
        )
        milliseconds = max(backend.snowflake() >> 22, (last >> 22) + round(gap * 1000))
        unique = milliseconds << 22 | 1 << 21 | len(backend.interactions)
        with patch.object(backend, "snowflake", return_value=unique):
            return create(type, channel_id, user_id, guild_id)

    return patch.object(backend, "new_interaction", stamped)


class Seen:
    """A message as a member sees it."""

    def __init__(self, message):
        self.message = getattr(message, "message", message)
        self.private = self.message.flags.ephemeral
        self.components = list(walk(self.message.components))
        displayed = [c.content for c in self.components if isinstance(c, discord.TextDisplay)]
        parts = [self.message.content, *displayed]
        for embed in self.message.embeds:
            fields = (f"{field.name}\n{field.value}" for field in embed.fields)
            parts += [embed.title, embed.description, *fields, embed.footer.text]
        self.raw = "\n".join(filter(None, parts))
        self.text = _MARKUP.sub(lambda mark: mark[1] or "", self.raw)
        titles = [embed.title for embed in self.message.embeds]
        self.title = [*titles, *re.findall("^### (.*)", "".join(displayed)), ""][0]
        self.buttons = [item for item in self.components if isinstance(item, discord.Button)]
        self.selects = [item for item in self.components if isinstance(item, discord.SelectMenu)]
        self.sections = [
            (_MARKUP.sub(lambda mark: mark[1] or "", item.children[0].content), item.accessory)
            for item in self.components
            if isinstance(item, discord.SectionComponent)
        ]
        self.labels = [item.label for item in self.buttons if not item.disabled]

    def indexes(self, action):
        """Of the buttons that have this action."""
        ids = (item.custom_id for item in self.buttons)
        return [at for at, each in enumerate(ids) if re.split("[:#]", each)[0] == action]

    async def attachment(self):
        return await self.message.attachments[0].read()

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"{self.text}\n{self.labels}"


class Member:
    def __init__(self, server, actor):
        self.server, self.actor, self.id = server, actor, actor.id
        self.channel = server.channel

    def _answer(self, result):
        assert result.acknowledged
        return Seen((result.followups or [result.response])[-1])

    def be_shown(self, command):
        """As by an admin, under Integrations."""
        for each in self.server.env.backend.commands.get(None, {}).values():
            if each["name"] == command.split()[0] and each.get("default_member_permissions"):
                self.server.guild.set_command_permissions(int(each["id"]), {self.actor: True})

    async def slash(self, command, /, **options):
        """Even one that is hidden from them, so that it is the bot that must refuse."""
        self.be_shown(command)
        return self._answer(await self.actor.slash(self.channel, command, **options))

    async def click(self, seen, label=None, *, index=None, beside=None, after=0.5):
        """Discord gets the tap no sooner than `after` seconds after this person's last.

        A label that a board lacks is looked for behind More…. `beside` is text in its section.
        """
        if label and label not in (b.label for b in seen.buttons) and seen.indexes("more"):
            seen = await self.more(seen)
        buttons = [b for text, b in seen.sections if beside in text] if beside else seen.buttons
        matches = [b for b in buttons if b.label == label] if label else [buttons[index or 0]]
        assert matches, f"no {label} in {seen}"
        pressing = self.actor.click(seen.message, custom_id=matches[0].custom_id)
        return await self._tap(seen, pressing, after)

    async def _tap(self, seen, acting, after=0.5):
        with _stamping_taps(self.server.env.backend, after):
            result = await acting
        if result.acknowledged and not (result.modal or result.followups or result.response):
            return seen
        return result if result.modal else self._answer(result)

    async def open(self, part):
        """A part of the moderators' panel."""
        home = await self.slash("puzzles panel")
        ways_in = [b for text, b in home.sections if text.splitlines()[0] == part]
        assert ways_in, f"no {part} in {home}"
        return await self.click(home, index=home.buttons.index(ways_in[0]))

    async def choose(self, seen, choice, *, menu=None):
        """An option's label, a member, a role, a channel, or None. `menu` is a placeholder."""
        menus = [each for each in seen.selects if menu in (None, each.placeholder)]
        if isinstance(choice, str):
            offered = ((each, option) for each in menus for option in each.options)
            found = [(each, option.value) for each, option in offered if option.label == choice]
        else:
            found = [(each, getattr(choice, "actor", choice)) for each in menus if not each.options]
        assert found or (menus and choice is None), f"no {choice} to choose in {seen}"
        select, value = found[0] if found else (menus[0], None)
        values = [] if value is None else [value]
        picking = self.actor.select(seen.message, values, custom_id=select.custom_id)
        return await self._tap(seen, picking)

    async def fill(self, form, answers=None):
        """By label. None empties a field, and those left out keep what they show."""
        fields, values = _fields(form), {}
        for label, answer in (prefilled(form) | (answers or {})).items():
            field = fields[label]
            if answer is None:
                continue
            if "options" in field:
                answer = {each["label"]: each["value"] for each in field["options"]}[answer]
            elif type(answer) is int:
                answer = self._handle(answer)
            elif type(answer) is list:
                answer = [self._handle(getattr(each, "id", each)) for each in answer]
            answer = getattr(answer, "actor", answer)
            is_select = discord.ComponentType(field["type"]).name.endswith("select")
            values[field["custom_id"]] = (
                [answer] if is_select and type(answer) is not list else answer
            )
        return self._answer(await self.actor.submit_modal(form, values))

    def _handle(self, identifier):
        """SimCord takes no bare id."""
        env, guild = self.server.env, self.server.guild
        stored = env.backend.get_guild(guild.id)
        if identifier in stored.roles:
            return simcord.RoleHandle(env, guild, stored.roles[identifier])
        if identifier in stored.members:
            return simcord.UserHandle(env, env.backend.get_user(identifier))
        return simcord.ChannelHandle(env, guild, env.backend.get_channel(identifier))

    async def more(self, board):
        """A refusal, such as a hint's, leaves the message showing those buttons already."""
        history = self.channel.history(viewer=self.actor)
        shown = (Seen(each) for each in history if each.id == board.message.id)
        board = next(shown, board)
        found = board.indexes("more")
        return await self.click(board, index=found[0]) if found else board

    async def tap_letter(self, board, place):
        return await self.click(board, index=board.indexes("keypad")[place])

    async def turn(self, lock, place, direction=1, **how):
        return await self.click(lock, f"{place + 1} {'▲' if direction > 0 else '▼'}", **how)

    async def review(self, game):
        """Says yes, if it asks first."""
        seen = await self.slash("review", game=game)
        return await self.click(seen, index=0) if seen.indexes("review") else seen

    async def submit(self, form, text):
        return self._answer(await self.actor.submit_modal(form, {"text": text}))

    async def type(self, board, text, label="Type"):
        return await self.submit(await self.click(board, label), text)

    async def chat(self, text, *, mention=True):
        await self.actor.send(self.channel, f"<@{self.server.bot.user.id}> " * mention + text)
        return self.server.public()[-1]

    def in_dm(self):
        return Visitor(self.server, self.actor.user)

    def installed(self, *, in_server=False, commands_added=False):
        """In a chat with friends, or in a server that lacks the bot but may have its commands."""
        guild_id = 4242 if in_server else None
        owners = {"0": str(guild_id)} if commands_added else {"1": str(self.id)}
        return Installer(self.server, self.in_dm().actor, guild_id, owners)

    async def solve(self, game, over_par=0):
        answer = self.server.answer(game, over_par)
        return await self.slash(game, **{"chain" if game == "ladder" else "word": answer})


class Visitor(Member):
    """A person outside the bot's servers. By default, in their DM with the bot."""

    def __init__(self, server, user):
        self.server, self.actor, self.id = server, user, user.id
        self.channel = user.dm_channel

    async def slash(self, command, /, **options):
        return self._answer(await self.actor.slash(command, **options))

    def messages(self):
        """What the bot has left in the DM."""
        sent = (each for each in self.channel.history() if each.author.bot)
        return [seen for seen in map(Seen, sent) if not seen.private]

    async def chat(self, text):
        await self.actor.send_dm(text)
        return self.messages()[-1]

    def in_dm(self):
        return Visitor(self.server, self.actor)

    async def solve(self, game, over_par=0):
        await self.slash(game)  # The shared day opens when it is first wanted.
        answer = answer_to(self.server.shared_today(game), over_par)
        return await self.slash(game, **{"chain" if game == "ladder" else "word": answer})


class Installer(Visitor):
    """Uses the app as their own install, in a private chat or a server that lacks the bot.

    SimCord has neither, so each interaction of their DM is dressed as Discord would send it.
    """

    def __init__(self, server, user, guild_id, owners):
        super().__init__(server, user)
        self._guild_id, self._owners = guild_id, owners

    async def _dressed(self, acting):
        backend = self.server.env.backend
        emit = backend.emit

        def dress(event, payload, *more, **named):
            if event == "INTERACTION_CREATE":
                payload.update(authorizing_integration_owners=self._owners, context=2)
                if self._guild_id:
                    place = {"guild_id": str(self._guild_id)}
                    member = {"user": payload.pop("user"), "nick": "Nickname", "roles": []}
                    member.update(flags=0, permissions=str(discord.Permissions.text().value))
                    channel = {"id": payload["channel_id"], "type": 0, "name": "x", "position": 0}
                    payload.update(place, context=0, member=member, channel=channel | place)
            return emit(event, payload, *more, **named)

        with patch.object(backend, "emit", dress):
            return await acting

    async def slash(self, command, /, **options):
        return await self._dressed(super().slash(command, **options))

    async def click(self, seen, label=None, **how):
        return await self._dressed(super().click(seen, label, **how))

    async def submit(self, form, text):
        return await self._dressed(super().submit(form, text))


class Server:
    def __init__(self, simulation, database):
        self.simulation, self.database = simulation, database
        self.moderator = Member(self, simulation.moderator)

    def __getattr__(self, name):
        return getattr(self.simulation, name)

    def member(self, name):
        return Member(self, self.simulation.add_player(name))

    def as_the_bot(self):
        """Tasks started in this context see SimCord's clock, and SimCord waits for them."""
        return self.env._bot_scope()

    def stranger(self, name):
        """Someone in none of the bot's servers."""
        return Visitor(self, self.env.create_user(name))

    async def another(self):
        """A second server with the same bot in it."""
        simulation = type(self.simulation)(self.env, self.simulation.make_bot)
        await self.env.settle()
        return Server(simulation, self.database)

    async def set_up(self, **options):
        return await self.moderator.slash("puzzles setup", channel=self.channel, **options)

    async def follow(self, **settings):
        await self.configure(source="shared", **settings)
        await self.set_up()
        return self

    def admit(self, member):
        """Someone from another server joins this one too."""
        return Member(self, self.guild.add_member(member.actor.user))

    async def configure(self, **options):
        return await self.moderator.slash("puzzles settings", **options)

    def public(self, title="", channel=None):
        seen = map(Seen, (channel or self.channel).history())
        return [each for each in seen if not each.private and title in each.title]

    def dailies(self):
        return self.public("Doublets #")

    def latest(self, title):
        return self.public(title)[-1]

    def query(self, sql, *values):
        return databases.query(self.database, sql, *values)

    def mentions_of(self, value):
        """The tables that hold this value anywhere."""
        tables = databases.contents(self.database)
        return {name for name, rows in tables.items() if str(value) in str(rows)}

    async def plain_role(self, name, **fields):
        """A role below the moderators' and the bot's."""
        role = self.guild.create_role(name, **fields)
        await self.env.settle()
        return role

    def holders(self, role):
        members = self.env.backend.get_guild(self.guild.id).members.values()
        return {member.user_id for member in members if role.id in member.role_ids}

    def export(self):
        return next(guild_documents(self.database, self.guild.id))

    def today(self, game):
        return [puzzle for puzzle in self.export()["puzzles"] if puzzle["game"] == game][-1]

    def answer(self, game, over_par=0):
        return answer_to(self.today(game), over_par)

    def shared_today(self, game):
        start, end, par = self.query(
            "SELECT start, goal, par FROM puzzles WHERE series_id < 0 AND mode = 'daily' "
            "AND game = ? ORDER BY id DESC",
            game,
        )[0]
        return {"game": game, "start": start, "end": end, "par": par}


def answer_to(puzzle, over_par=0):
    if puzzle["game"] == "ladder":
        return " ".join(ladder_route(puzzle["start"], puzzle["end"], over_par))
    return lock_word(puzzle["start"], over_par)


def ladder_route(start, end, over_par=0):
    """An oracle's route with exactly that many spare moves. Common words only, at par."""
    if not over_par:
        return networkx.shortest_path(english_graph(len(start), "common"), start, end)
    graph = english_graph(len(start))
    left = networkx.single_source_shortest_path_length(graph, end)
    moves, pending = left[start] + over_par, [[start]]
    while pending:
        route = pending.pop()
        if route[-1] == end and len(route) == moves + 1:
            return route
        if route[-1] != end:
            onward = (word for word in graph[route[-1]] if len(route) + left[word] <= moves)
            pending += [[*route, word] for word in sorted(onward) if word not in route]
    raise LookupError(f"no route {over_par} over par")


def lock_word(start, over_par=0, words=None, **dial):
    """The word at par, or a typed chain that wastes `over_par` moves (an even number)."""
    nearest = bfs_nearest(start, words or english().accepted, **dial)
    word = min(nearest)
    if not over_par:
        return word
    states = [turned(start, 0, +1), start] * (over_par // 2)
    for place, direction in turns(start, word):
        states.append(turned(states[-1], place, direction))
    return " ".join(states)


def turns(start, word):
    for place, (letter, target) in enumerate(zip(start, word, strict=True)):
        up = (ord(target) - ord(letter)) % 26
        yield from [(place, +1)] * up if up <= 13 else [(place, -1)] * (26 - up)


def turned(state, place, direction):
    letter = chr((ord(state[place]) - ord("a") + direction) % 26 + ord("a"))
    return state[:place] + letter + state[place + 1 :]
