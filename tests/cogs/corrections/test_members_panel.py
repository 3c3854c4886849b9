"""The panel's Members, and replacing a puzzle, by buttons and forms alone."""

import pytest

from tests.support.server import DAY, Member, prefilled


@pytest.fixture
def colleague(server):
    role = server.guild.roles["Moderators"]
    return Member(server, server.simulation.add_player("Queen", role))


async def ranked(player):
    return (await player.slash("leaderboard", period="all")).text


async def test_voids_and_bans_outlast_a_restart_and_a_colleague(server, alice, colleague):
    mod, hatter = server.moderator, server.member("Hatter")
    route = server.answer("ladder").upper().split()
    await alice.solve("ladder")
    await hatter.solve("ladder", 1)
    audit = await mod.choose(await mod.open("Members"), alice)
    assert "Still open" in audit and route[1] not in audit and "100" not in audit

    await server.restart(down_for=DAY)
    audit = await mod.click(audit, "Void", beside="Ladder #1")
    assert "Struck Alice's result" in audit and " → ".join(route) in audit
    assert "Alice" not in await ranked(hatter)
    members = await colleague.open("Members")
    assert "1 player this week" in members and "1 result is void" in members
    voids = await colleague.click(members, "Voids")
    assert "No result is void" in await colleague.click(voids, "Unvoid", beside="Alice · Ladder #1")
    audit = await mod.click(audit, "Unvoid")
    assert "isn't voided" in audit and "Void" in audit.labels
    assert "1 Alice" in await ranked(hatter)

    await colleague.slash("puzzles ban", member=alice.actor)
    audit = await mod.click(audit, "Ban")
    assert "already banned" in audit and "Alice" not in await ranked(hatter)
    assert "back in the rankings" in await mod.click(audit, "Unban")
    assert "1 Alice" in await ranked(hatter)


async def test_bans_have_pages_and_name_nobody_who_is_hidden(server, alice, monkeypatch):
    monkeypatch.setattr("cogs.corrections.records.PAGE_SIZE", 2)
    mod, hare, lurker = server.moderator, server.member("Hare"), server.member("Lurker")
    for member in (alice, hare):
        await member.solve("shift")
    await hare.slash("privacy hide")
    for member in (alice, hare, lurker):
        await mod.click(await mod.choose(await mod.open("Members"), member), "Ban")
    first = await mod.click(await mod.open("Members"), "Bans")
    assert [text for text, _ in first.sections] == ["Alice", "A hidden player"]
    last = await mod.click(first, "Next")
    assert f"<@{lurker.id}>" in last
    after = await mod.click(last, "Unban")
    assert "Alice" in after and "Next" not in after.labels
    assert set(server.query("SELECT user_id FROM bans")) == {(alice.id,), (hare.id,)}

    audit = await mod.choose(await mod.open("Members"), hare)
    assert "private" in audit and not audit.sections
    form = await mod.click(audit, "Void by number")
    wrong = await mod.fill(form, {"Game": "Shift", "Day's number": "7"})
    assert "Day's number" in wrong and "no shift puzzle #7" in wrong
    form = await mod.click(wrong, "Edit")
    assert prefilled(form)["Day's number"] == "7"
    assert "Shift #1" in await mod.fill(form, {"Day's number": "#1"})
    assert server.query("SELECT user_id FROM voided_results") == [(hare.id,)]


async def test_a_player_who_has_left_is_found_by_name_or_id(server, alice):
    mod, alicia, hidden = server.moderator, server.member("Alicia"), server.member("Alina")
    for member in (alice, alicia, hidden):
        await member.solve("shift")
    await hidden.slash("privacy hide")
    server.guild.remove_member(alicia.actor)
    await server.next_day()

    async def search(typed):
        form = await mod.click(await mod.open("Members"), "Find a player")
        return await mod.fill(form, {"Name or user id": typed})

    several = await search("ALI")
    assert [each.label for each in several.selects[0].options] == ["Alice", "Alicia"]
    assert "Struck Alicia's" in await mod.click(await mod.choose(several, "Alicia"), "Void")
    for typed in ("cia", str(alicia.id)):
        assert "Unvoid" in (await search(typed)).labels
    for typed in ("Alina", "9" * 30, "%"):
        assert "No player here" in await search(typed)


async def test_insights_and_the_results_file(server, alice):
    mod = server.moderator
    await alice.solve("ladder")
    await server.restart(down_for=6 * DAY)
    await server.member("Hatter").solve("shift")
    assert "2 players this week" in await mod.slash("puzzles panel")
    await server.next_day()
    members = await mod.open("Members")
    assert "0 players this week" in members
    charts = await mod.click(members, "Insights")
    assert (await charts.attachment()).startswith(b"\x89PNG")

    form = await mod.click(await mod.click(charts, "Back"), "Export")
    wrong = await mod.fill(form, {"First day": "6 Jan", "Last day": "soon"})
    assert "Last day" in wrong and "can't read that date" in wrong
    await server.restart()
    file = await mod.fill(await mod.click(wrong, "Edit"), {"Last day": None})
    [_, row] = (await file.attachment()).decode().splitlines()
    assert row.startswith("2026-01-11") and "Hatter" in row
    assert not (await mod.click(file, "Back")).message.attachments


async def test_replacing_is_confirmed_by_name_and_never_takes_a_newer_puzzle(
    server, alice, colleague
):
    async def ask(moderator):
        choice = await moderator.click(await moderator.open("Daily post"), "Replace a puzzle")
        return await moderator.click(choice, "Replace", beside="Ladder #1")

    await alice.solve("ladder")
    old = server.today("ladder")
    mine, theirs = await ask(server.moderator), await ask(colleague)
    assert "1 player has solved it" in mine and server.today("ladder") == old
    await server.restart()
    assert "is a new puzzle now" in await colleague.click(theirs, "Replace Ladder #1")
    new = server.today("ladder")
    assert "been replaced" in await server.moderator.click(mine, "Replace Ladder #1")
    assert old != new == server.today("ladder")
