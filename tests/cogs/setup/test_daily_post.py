import discord

from bot.core.servers.setting import Setting, declared
from tests.support.server import DAY, Member, prefilled


async def edit(mod, group, page="Settings"):
    return await mod.click(
        await mod.click(await mod.open("Daily post"), page), "Edit", beside=group
    )


async def test_every_setting_has_one_field_and_an_untouched_form_changes_nothing(server):
    mod, labels = server.moderator, []
    before = server.query("SELECT * FROM guilds")
    form = await mod.click(await mod.open("Daily post"), "Channel and time")
    labels += prefilled(form)
    assert "saved" not in await mod.fill(form, {})
    for page in ("Settings", "Advanced"):
        for text, _ in (await mod.click(await mod.open("Daily post"), page)).sections:
            form = await edit(mod, text, page)
            labels += prefilled(form)
            assert "saved" not in await mod.fill(form, {})
    assert sorted(labels) == sorted(each.label.key for each in declared(Setting))
    assert server.query("SELECT * FROM guilds") == before


async def test_a_form_keeps_what_another_moderator_changed_and_outlives_a_restart(server):
    mod = server.moderator
    form = await edit(mod, "Playing together")
    await server.configure(coop=False)
    await server.restart()
    seen = await mod.fill(form, {"Races": False, "Games channel": server.channel})
    assert "Races: off\nCo-op: off\nChallenges: on" in seen
    seen = await mod.fill(await edit(mod, "Playing together"), {"Games channel": None})
    assert "Games channel: any channel" in seen

    await server.configure(difficulty="hard")
    seen = await mod.fill(await edit(mod, "Ladder length", "Advanced"), {"Ladder length": "7"})
    assert "Ladder length: 7" in seen and "less than a year" in seen
    form = await mod.click(seen, "Edit")
    assert "less than a year" not in await mod.fill(form, {"Ladder length": "by difficulty"})
    assert server.query("SELECT ladder_length FROM guilds") == [(None,)]


async def test_roles_are_checked_made_and_cleared(server):
    mod, hosts = server.moderator, await server.plain_role("Hosts")
    guard = await server.plain_role("Guard", permissions=discord.Permissions(kick_members=True))
    refused = await mod.fill(await edit(mod, "Roles"), {"Champion role": guard})
    assert "Champion role: That role has moderating powers" in refused
    everyone = {"Moderator role": server.guild.default_role}
    assert "Moderator role: Everyone has" in await mod.fill(await edit(mod, "Roles"), everyone)
    seen = await mod.fill(await edit(mod, "Roles"), {"Moderator role": hosts})
    seen = await mod.click(seen, "Make a champion role")
    assert "is the champion role now" in seen and "Make a champion role" not in seen.labels

    host = Member(server, server.guild.add_member(server.env.create_user("Host"), roles=[hosts]))
    home = await host.slash("puzzles status")
    form = await host.click(await host.click(home, "Settings"), "Edit", beside="Roles")
    assert "Manage Server can" in await host.fill(form, {"Moderator role": None})
    form = await host.click(home := await host.slash("puzzles status"), "Channel and time")
    seen = await mod.fill(await edit(mod, "Roles"), {"Moderator role": None, "Champion role": None})
    assert "Moderator role: none\nChampion role: none" in seen
    assert "for moderators" in await host.fill(form, {"Time": "6pm"})
    assert "for moderators" in await host.click(home, "Pause")


async def test_the_post_is_paused_brought_back_and_moved(server):
    mod = server.moderator
    seen = await mod.open("Daily post")
    await mod.slash("puzzles pause")
    seen = await mod.click(seen, "Pause")
    await server.wait(DAY)
    assert len(server.dailies()) == 1
    await mod.click(await mod.open("Daily post"), "Resume")

    await server.dailies()[1].message.delete()
    homes = [await mod.slash("puzzles panel") for _ in range(2)]
    for home in homes:
        assert "The post of #2 has been deleted" in home
        seen = await mod.click(home, "Post again")
    assert "No problems" in seen and len(server.dailies()) == 2

    games = server.guild.create_text_channel("games")
    await server.env.settle()
    await mod.fill(await mod.click(seen, "Channel and time"), {"Channel": games})
    assert len(server.public("Doublets #2", games)) == 1 and len(server.dailies()) == 1


async def test_what_was_deleted_is_cleared_by_its_form(server, alice):
    mod, games = server.moderator, server.guild.create_text_channel("games")
    role = await server.plain_role("Champion")
    await server.configure(games_channel=games, champion_role=role)
    await server.bot.get_channel(games.id).delete()
    await server.bot.get_guild(server.guild.id).get_role(role.id).delete()
    await server.env.settle()
    assert "is on!" in await alice.slash("coop")
    assert "It no longer exists" in await mod.slash("puzzles panel")
    for group in ("Roles", "Playing together"):
        await mod.fill(await edit(mod, group))
    assert server.query("SELECT games_channel_id, champion_role_id FROM guilds") == [(None, None)]


async def test_a_role_holder_mends_a_fault_from_its_notice_without_a_command(server):
    role = await server.plain_role("Hosts")
    await server.configure(moderator_role=role)
    host = Member(server, server.add_player("Host", role))
    host.channel = server.guild.create_text_channel("staff")
    await server.env.settle()
    guild = server.bot.get_guild(server.guild.id)
    await guild.edit(system_channel=guild.get_channel(host.channel.id))
    await guild.get_channel(server.channel.id).delete()
    await server.wait(DAY)

    [notice] = server.public("Doublets can't post", host.channel)
    seen = await host.click(notice, "Status")
    assert "no longer exists" in seen and "/puzzles" not in notice.text + seen.text
    assert "Posting in" not in seen
    seen = await host.fill(await host.click(seen, "Channel and time"), {"Channel": host.channel})
    assert "No problems" in seen and server.public("Doublets #2", host.channel)
