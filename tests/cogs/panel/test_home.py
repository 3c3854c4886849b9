from cogs.framework.screens.screen import RED, Section, button
from cogs.panel import parts
from tests.cogs.panel.test_access import REFUSED


async def test_it_opens_the_four_parts_in_one_private_message(server, alice):
    home = await server.moderator.slash("puzzles panel")
    titles = [text.splitlines()[0] for text, _ in home.sections]
    assert titles == ["Daily post", "Dictionary", "Calendar", "Members"]
    assert home.private and "Nothing is waiting" in home
    await server.restart()
    for index in range(len(titles)):
        part = await server.moderator.click(home, index=index)
        home = await server.moderator.click(part, "Back")
        assert (home.message.id, home.title) == (part.message.id, "Moderators' panel")
    assert REFUSED in await alice.slash("puzzles panel")


async def test_a_fault_comes_first_however_much_is_waiting(server, monkeypatch):
    async def busy(_):
        waiting = [Section("x" * 900, button("See", "panel"))] * 20
        return parts.Part("Busy", "panel", 0, "y" * 900, waiting)

    async def broken(_):
        return parts.Part("Busy", "panel", 0, waiting=[Section("It broke.")], urgent=True)

    monkeypatch.setattr(parts.summary, "_functions", [busy, *parts.summary._functions, broken])
    home = await server.moderator.slash("puzzles panel")
    assert home.text.splitlines()[1] == "It broke." and "16 more notices" in home
    assert home.components[0].accent_colour.value == RED
    assert (await server.moderator.click(home, index=1)).title == home.title


async def test_a_refusal_that_names_a_command_offers_the_panel(server):
    refused = await server.moderator.slash("queue remove", date="tomorrow")
    assert "No such puzzle" in refused
    assert (await server.moderator.click(refused, "Panel")).title == "Moderators' panel"
