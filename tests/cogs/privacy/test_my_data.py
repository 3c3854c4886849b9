"""/privacy and the operator's export, on the shared daily."""

import json

from tests.support.privacy import counted, delete, in_world, my_data
from tests.support.server import DAY, HOUR, Member


async def test_someone_in_no_server_can_export_and_delete_everything(home):
    zoe, other = home.stranger("Zoe"), home.stranger("Other")
    await zoe.solve("ladder")
    await other.solve("ladder", over_par=1)
    await zoe.slash("shift", word="dpi")
    await zoe.slash("practice", game="shift")
    await zoe.slash("remind")
    await zoe.slash("privacy world")
    assert "use this command in that server" in await zoe.slash("privacy hide")

    document = await my_data(zoe.installed())
    [mine] = document["shared"]
    assert (document["guilds"], mine["language"]) == ([], "en")
    assert [(each["trail"][:4], each["points"]) for each in mine["results"]] == [("cold", 100)]
    assert [each["kind"] for each in mine["puzzles_started"]] == ["rated"]
    assert {each["game"] for each in mine["boards"]} == {"ladder", "shift"}
    assert {each["points"] for each in mine["world_scores"]} == {100}
    assert [each["name"] for each in document["world_profile"]] == ["Zoe"]
    assert [each["language"] for each in document["daily_dm"]] == ["en"]
    assert str(other.id) not in json.dumps(document)

    warning = await zoe.slash("privacy delete")
    assert "daily DM stops" in warning and "your servers" not in warning
    assert "outside servers is deleted" in await zoe.click(warning, "Yes, delete")
    assert home.mentions_of(zoe.id) == {"boards"} and not home.mentions_of("Zoe")
    assert {each for (each,) in home.query("SELECT players FROM world_counts")} == {1}
    joined = Member(home, home.guild.add_member(zoe.actor))
    for player in (zoe, joined):
        assert "result was removed" in await player.solve("shift")
    assert in_world(home) == [(other.id, 80)] and not counted(home)
    await delete(joined)
    await home.wait(DAY + 3 * HOUR)
    assert not home.mentions_of(zoe.id)


async def test_deleting_in_one_place_says_what_stays_in_the_others(home, away):
    alice = home.member("Alice")
    abroad, alone = away.admit(alice), alice.in_dm()
    await alice.slash("privacy hide")
    for place in (alice, abroad):
        await place.slash("shift", word="dpi")
    await alone.solve("ladder", over_par=1)
    assert not home.query("SELECT * FROM players WHERE in_world = 1")
    mine = [(alice.id, 80)]
    assert counted(home) == counted(away) == in_world(home) == mine
    assert [len(each["results"]) for each in (await my_data(alice))["shared"]] == [1]

    warning = await alice.slash("privacy delete")
    assert "belongs to no server stays" in warning
    assert "belongs to no server stays" in await alice.click(warning, "Yes, delete")
    await alice.solve("ladder")
    mine = [(alice.id, 100)]
    assert not counted(home) and counted(away) == in_world(home) == mine

    assert "What your servers hold stays" in await delete(alone)
    assert counted(away) == mine and not in_world(home)
    everything = await my_data(alone, everywhere=True)
    assert [len(each["results"]) for each in everything["guilds"]] == [0, 1]
    await delete(alone, everywhere=True)
    assert home.mentions_of(alice.id) == {"boards", "participants"}
    await abroad.solve("shift")
    assert not counted(away) and not in_world(home)


async def test_hiding_and_deleting_say_if_the_world_table_still_names_them(alice):
    assert "world" not in await alice.slash("privacy hide")
    await alice.slash("privacy world")
    assert "world table still names you" in await alice.slash("privacy hide")
    assert "your place in the world table" in await delete(alice)
