"""Forms and selects, through a cog made for the purpose."""

import discord
import pytest

from bot.errors import Refusal
from bot.i18n import ENGLISH
from cogs.framework.commands.base import BaseCog, action, moderators
from cogs.framework.screens import forms, selects
from cogs.framework.screens.forms import Form
from cogs.framework.screens.paging import page_line, page_of, pager
from cogs.framework.screens.screen import Screen, Section, button, card
from cogs.framework.screens.selects import Option
from tests.support.server import prefilled

SIZES = [Option("Small", "s"), Option("Large", "l", "For a crowd")]
AWKWARD = "**x** @everyone <#1>\n````\n\\ — ✅`"


def digits(text):
    if not text.isdigit():
        raise Refusal("That is no number.")
    return int(text)


class Trial(BaseCog):
    def __init__(self, bot, seen):
        super().__init__(bot)
        self.seen, self.count = seen, "3"

    @action("panel")
    async def home(self, reply, page="0"):
        found = page_of(["first", "second", "third"], int(page), 2)
        rows = [
            [selects.one_of("Size", SIZES, "pick", "size", chosen="s", optional=True)],
            [selects.user("Who", "pick", "user")],
            [selects.channel("Where", "pick", "channel", chosen=reply.channel_id)],
            [*pager("panel", page=found.number, pages=found.count), button("Form", "form", "a")],
        ]
        sections = [Section(each, button("Open", "form", "b")) for each in found.items]
        shown = card("Trial", footer=page_line(found.number, found.count))
        attachment = (f"chart.{'png' if found.number else 'txt'}", b"content", "A chart")
        await reply.go_to(Screen(shown, rows, sections=sections, attachment=attachment))

    @action("pick")
    async def pick(self, reply, kind, value=None):
        self.seen.append(value)
        await self.home(reply)

    @action("form")
    @moderators
    async def form(self, reply, which):
        fields = {
            "a": {
                "count": forms.text("Count", self.count, parse=digits, hint="A number"),
                "text": forms.paragraph("Note", "old", required=False),
                "size": forms.radio("Size", SIZES, "s"),
                "loud": forms.checkbox("Loud", True),
                "role": forms.role("Role", required=False),
            },
            "b": {
                "size": forms.select("Size", SIZES, "s"),
                "where": forms.channel("Where", reply.channel_id),
                "who": forms.user("Who", reply.user.id),
                "file": forms.upload("File"),
            },
        }
        if answers := await reply.ask(Form("Trial", fields[which])):
            if which == "b":
                with answers.about("file"):
                    digits((await answers["file"].read()).decode())
            self.seen.append(answers.changed)
            await self.home(reply)


@pytest.fixture
def seen(server):
    found = []
    server.trial = Trial(server.bot, found)
    return found


async def trial_home(server):
    server.bot.get_cog("Panel").show_home = server.trial.home
    return await server.moderator.slash("puzzles panel")


async def test_a_refused_form_is_kept_across_a_restart_and_saves_only_its_changes(server, seen):
    mod, role = server.moderator, await server.plain_role("Fans")
    home = await trial_home(server)
    typed = {"Count": "many", "Note": AWKWARD, "Size": "Large", "Loud": False, "Role": role}
    refused = await mod.fill(await mod.click(home, "Form"), typed)
    assert "Count: That is no number." in refused and refused.message.id == home.message.id

    await server.restart()
    trial = Trial(server.bot, seen)
    form = await mod.click(refused, "Edit")
    assert prefilled(form) == typed | {"Role": role.id}
    trial.count = "7"  # as by another moderator
    home = await mod.fill(form, {"Count": "3", "Role": None})
    assert seen == [{"text": AWKWARD, "size": "l", "loud": False}]

    form = await mod.click(home, "Open", beside="second")
    refused = await mod.fill(form, {"Size": "Large", "File": ("n.txt", b"x")})
    assert "File: That is no number." in refused
    await mod.fill(await mod.click(refused, "Edit"), {"File": ("n.txt", b"1")})
    assert (set(seen[-1]), seen[-1]["size"]) == ({"size", "file"}, "l")


async def test_selects_pages_and_files_on_one_message(server, seen, alice):
    mod = server.moderator
    home = await trial_home(server)
    for choice, menu in (("Large", None), (None, "Size"), (alice, "Who"), (mod.channel, "Where")):
        home = await mod.choose(home, choice, menu=menu)
    assert seen == ["l", None, str(alice.actor.id), str(mod.channel.id)]
    last = await mod.click(home, "Next")
    assert "Page 2 of 2" in last and "Next" not in last.labels
    assert [text for text, _ in last.sections] == ["third"]
    assert [each.filename for each in last.message.attachments] == ["chart.png"]


def test_the_longest_texts_give_way_to_the_limit_for_them_all():
    sections = [Section("a" * 3000), Section("short", button("Open", "x")), Section("b" * 3000)]
    sent = Screen(card("Title"), sections=sections).as_new(ENGLISH)
    title, first, short, rule, last = sent["view"].to_components()[0]["components"]
    assert rule == {"type": discord.ComponentType.separator.value}
    texts = [each["content"] for each in (title, first, short["components"][0], last)]
    assert sum(map(len, texts)) == 4000 and texts[2] == "short"
    assert texts[1].endswith("a…") and texts[3].endswith("b…")
