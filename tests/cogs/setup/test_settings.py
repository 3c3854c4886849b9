import discord
import pytest

from bot.core.servers.guilds import Guild
from bot.core.servers.setting import COLUMNS, Choice, Switch, declared
from bot.i18n import ENGLISH, render
from tests.support.server import DAY, HOUR, Member


async def test_each_server_posts_its_own_puzzles_on_its_own_schedule(new_server):
    london, tokyo = new_server, await new_server.another()
    await london.set_up(time="6pm", timezone="europe/london")
    await tokyo.set_up(time="7:30", timezone="Tokyo")
    await london.wait(10.5 * HOUR - 60)
    assert [len(london.dailies()), len(tokyo.dailies())] == [1, 1]
    await london.wait(120)
    assert [len(london.dailies()), len(tokyo.dailies())] == [1, 2]
    await london.wait(19.5 * HOUR - 120)
    assert [len(london.dailies()), len(tokyo.dailies())] == [1, 2]
    await london.wait(120)
    assert [len(london.dailies()), len(tokyo.dailies())] == [2, 2]
    assert london.export()["puzzles"][2:] != tokyo.export()["puzzles"][:2]


async def test_the_week_runs_from_easy_to_hard(new_server):
    await new_server.set_up()
    for _ in range(6):
        await new_server.next_day()
    levels = [post.text.split(" · ")[3].split()[0] for post in new_server.dailies()]
    assert levels == ["easy", *["normal"] * 4, "hard", "hard"]


@pytest.mark.parametrize(
    ("options", "cause"), [({"time": "25:00"}, "that time"), ({"timezone": "../etc"}, "time zone")]
)
async def test_a_bad_choice_is_named_and_changes_nothing(new_server, options, cause):
    assert cause in await new_server.set_up(**options)
    assert not new_server.dailies()


async def test_setup_names_the_missing_permission(new_server):
    denied = {new_server.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    bare = new_server.guild.create_text_channel("bare", overwrites=denied)
    await new_server.env.settle()
    assert "Embed Links" in await new_server.moderator.slash("puzzles setup", channel=bare)


async def test_time_zones_autocomplete(new_server):
    async def suggest(typed):
        actor, channel = new_server.moderator.actor, new_server.channel
        choices = await actor.autocomplete(channel, "puzzles setup", "timezone", typed)
        return [choice["value"] for choice in choices]

    assert await suggest("new york") == ["America/New_York"]
    assert len(await suggest("")) == 25


async def test_the_moderator_role_works_but_cannot_widen_itself(server, alice):
    role = server.guild.create_role("Hosts")
    host = Member(server, server.guild.add_member(server.env.create_user("Host"), roles=[role]))
    assert "for moderators" in await host.slash("puzzles pause")
    await server.configure(moderator_role=role)
    assert "Paused" in await host.slash("puzzles pause")
    assert "for moderators" in await alice.slash("puzzles resume")
    assert "Manage Server can" in await host.slash("puzzles settings", clear="moderator_role")
    await server.configure(clear="moderator_role")
    assert "for moderators" in await host.slash("puzzles resume")


async def test_a_pause_stops_the_posts_and_resume_posts_the_current_day(server, alice):
    await server.moderator.slash("puzzles pause")
    assert "100 points" in await alice.solve("ladder")
    await server.wait(3 * DAY)
    assert "paused" in await alice.slash("ladder") and len(server.dailies()) == 1
    await server.moderator.slash("puzzles resume")
    assert server.dailies()[-1].title == "Doublets #2 · Thursday 8 January"
    await server.set_up()
    assert len(server.dailies()) == 2


async def test_a_choice_with_less_than_a_year_of_puzzles_is_warned_of(server):
    assert "less than a year" not in await server.configure()
    assert "less than a year" in await server.configure(ladder_length=7, difficulty="hard")
    await server.next_day()
    assert len(server.today("ladder")["start"]) == 7


async def test_setup_moves_the_post_or_brings_back_a_deleted_one(server, alice):
    first = server.channel
    server.channel = alice.channel = server.guild.create_text_channel("games")
    await server.env.settle()
    await server.set_up()
    [post] = server.dailies()
    assert not server.public("Doublets #", first)
    await post.message.delete()
    await server.set_up()
    [post] = server.dailies()
    assert "COLD → WARM" in await alice.click(post, "Play ladder")


async def test_the_open_post_moves_even_during_a_pause(server):
    await server.moderator.slash("puzzles pause")
    games = server.guild.create_text_channel("games")
    await server.env.settle()
    await server.configure(channel=games)
    assert len(server.public("Doublets #1", games)) == 1 and not server.dailies()


async def test_a_setting_can_be_switched_off_or_unset_and_the_others_stay(server):
    role = await server.plain_role("Champion")
    await server.configure(ladder_length=5, shift_length=4, champion_role=role, games="shift")
    seen = await server.moderator.slash(
        "puzzles settings", ladder_length=0, share=False, clear="champion_role"
    )
    rows = ("Ladder length: by difficulty", "Sharing: off", "Champion role: none")
    assert all(row in seen for row in (*rows, "Shift length: 4", "Games: shift", "Races: on"))
    assert server.query("SELECT ladder_length, champion_role_id FROM guilds") == [(None, None)]


async def test_a_change_refused_for_coming_too_often_saves_nothing(server):
    for _ in range(20):
        assert "new puzzle" in await server.moderator.slash("puzzles replace", game="shift")
    assert "a lot at once" in await server.moderator.slash("puzzles settings", wrap=False)
    seen = await server.moderator.slash("puzzles settings", share=False)
    assert "Wrap-around: on" in seen and "Sharing: off" in seen


async def test_every_switch_and_choice_is_an_option_that_is_stored_and_shown(server):
    switches, choices = declared(Switch), declared(Choice)
    wanted = {each: not each.default for each in switches}
    wanted |= {each: list(each.choices)[-1] for each in choices if each is not Guild.language}
    seen = await server.configure(**{each.option: value for each, value in wanted.items()})
    for setting, value in wanted.items():
        assert server.query(f"SELECT {setting.name} FROM guilds") == [(value,)]
        assert f"{setting.label.key}: {render(setting.show(value), ENGLISH)}" in seen


@pytest.mark.sqlite_only
async def test_every_column_of_a_server_is_declared(server):
    stored = server.query("SELECT name FROM pragma_table_info('guilds')")
    assert {name for (name,) in stored} == {"id", *COLUMNS}


async def test_one_role_cannot_serve_two_settings(server):
    role = await server.plain_role("Hosts")
    seen = await server.configure(moderator_role=role, champion_role=role)
    assert "The moderator, champion and reminder roles must be different roles." in seen
    assert server.query("SELECT moderator_role_id FROM guilds") == [(None,)]
