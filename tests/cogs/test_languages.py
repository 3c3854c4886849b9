"""Everything that players and moderators read comes from the catalogue."""

import re

import pytest
from discord.app_commands import Command
from PIL.ImageDraw import ImageDraw

from bot.core.outbox.subjects import Subject, Unknown
from cogs.framework.bot_base import BotBase
from cogs.framework.delivery.handlers import HANDLERS
from tests.cogs.shared_tour import SharedTour
from tests.cogs.tour import Tour, action_of
from tests.support import databases
from tests.support.pseudo import disguised, pseudo_language

SHOWN = {"content", "title", "description", "name", "value", "text", "label", "placeholder"}
MARKUP = r"<t:\d+(:\w)?>|https://\S+"
# The bundled list is called English in every language, since moderators type its name.
# The buttons that switch language give each its own name.
NAMES = r"Word Club|Moderator|UTC|English|Deutsch|Español|Français|Português"
TO_TYPE = r"practice ladder/shift .*|hint ladder/shift|en, de, es, fr, pt"


def texts(part, key=None):
    if isinstance(part, dict):
        if key == "options":  # A menu sends its option's value back, and never shows it.
            part = part | {"value": None}
        return [text for key, value in part.items() for text in texts(value, key)]
    if isinstance(part, list):
        return [text for each in part for text in texts(each, key if key == "options" else None)]
    return [part] if key in SHOWN and isinstance(part, str) else []


def sent(server):
    return [
        text
        for kind, request, body in server.env.backend.transcript
        if kind == "HTTP" and not request.endswith("/commands")
        for text in texts(body)
    ]


def leaks(server, shown):
    """The lines with a Latin letter, other than in markup or the name of a command."""
    commands = sorted((each.qualified_name for each in server.bot.tree.walk_commands()), key=len)
    allowed = re.compile(
        "|".join([MARKUP, NAMES, TO_TYPE, *(f"/{name}" for name in reversed(commands))])
    )
    lines = {line for text in shown for line in text.splitlines()}
    return "\n".join(sorted(line for line in lines if re.search("[A-Za-z]", allowed.sub("", line))))


def without_puzzle_words(text):
    """The shared daily's words are English, in capitals, and so are their definitions."""
    undefined = re.sub(r"(?m)^📖 \*\*[A-Z]+\*\* · .*", "", text)
    return re.sub(rf"{MARKUP}|(?<![A-Za-z])[A-Z]+(?![A-Za-z])", "", undefined)


def visited(server):
    """The commands, and the actions of the buttons and forms, that members have used."""
    for _, event, interaction in server.env.backend.transcript:
        if event == "INTERACTION_CREATE":
            data = interaction["data"]
            if "custom_id" in data:
                yield action_of(data["custom_id"])
            else:
                inner = [each["name"] for each in data.get("options", ()) if each["type"] == 1]
                yield "/" + " ".join([data["name"], *inner])


def stored(server):
    rows = [row for table in databases.contents(server.database).values() for row in table]
    return [value for row in rows for value in row if isinstance(value, str)]


@pytest.fixture
def lettering(monkeypatch):
    drawn, draw = [], ImageDraw.text

    def text(pen, at, words, *style, **named):
        drawn.append(words)
        draw(pen, at, words, *style, **named)

    monkeypatch.setattr(ImageDraw, "text", text)
    return drawn


@pytest.fixture
def delivered(monkeypatch):
    kinds = set()
    for kind, handler in HANDLERS.items():

        async def noting(attempt, subject, handler=handler):
            kinds.add(type(subject))
            await handler(attempt, subject)

        monkeypatch.setitem(HANDLERS, kind, noting)
    return kinds


@pytest.fixture
def translated(monkeypatch):
    monkeypatch.setattr(BotBase, "language", pseudo_language())


@pytest.mark.long
async def test_a_tour_of_everything_shows_no_english(translated, delivered, lettering, new_server):
    server = new_server
    await Tour(server).take()
    shown = sent(server) + lettering
    before = len(sent(server)), len(lettering)
    await SharedTour(await server.another()).take()
    shown += map(without_puzzle_words, sent(server)[before[0] :] + lettering[before[1] :])

    tree = server.bot.tree.walk_commands()
    commands = {f"/{each.qualified_name}" for each in tree if isinstance(each, Command)}
    assert set(visited(server)) == commands | set(server.bot.actions)
    assert delivered == set(Subject.__subclasses__()) - {Unknown}
    assert any(re.search("[α-ω]", text) for text in lettering)
    assert not (found := leaks(server, shown)), found
    assert not [text for text in stored(server) if re.search("[α-ω]", text)]


async def test_what_was_stored_before_a_change_of_language_shows_in_the_new_one(
    server, alice, monkeypatch
):
    moderator = server.moderator
    await alice.slash("ladder", chain="colx")
    await moderator.slash("dictionary add", words="colx")
    server.env.inject_error("POST", "/channels/*/messages", status=400, code=200000, times=9)

    async def check(member, command, english):
        assert english in await member.slash(command)
        assert not [text for text in stored(server) if english in text]
        with monkeypatch.context() as patch:
            patch.setattr(BotBase, "language", pseudo_language())
            assert disguised(english) in await member.slash(command)

    await check(alice, "ladder", "is not a word")
    await check(moderator, "dictionary history", "Added")
    await server.next_day()
    await check(moderator, "puzzles status", "AutoMod blocked the post")
