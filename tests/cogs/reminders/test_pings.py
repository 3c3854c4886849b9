"""A server's reminders: mentions, and the role that takes over from them."""

import discord
import pytest

from tests.cogs.upkeep.conftest import doublets, operator  # noqa: F401
from tests.support.privacy import delete, my_data
from tests.support.sends import spoil_first_sends
from tests.support.server import DAY, HOUR, Visitor


@pytest.fixture
def pinged(monkeypatch):
    """The ids that each message which was sent or edited was allowed to ping, if any."""
    request, found = discord.http.handle_message_parameters, []

    def noting(*given, **named):
        parameters = request(*given, **named)
        allowed = (parameters.payload or {}).get("allowed_mentions", {})
        assert not allowed.get("parse")
        if ids := [*allowed.get("roles", ()), *allowed.get("users", ())]:
            found.append([*map(int, ids)])
        return parameters

    for module in ("abc", "message"):
        monkeypatch.setattr(f"discord.{module}.handle_message_parameters", noting)
    return found


@pytest.fixture
def two_places(monkeypatch):
    monkeypatch.setattr("bot.features.reminders.pings.MOST_MENTIONED", 2)


async def ask(server, *names):
    people = [server.member(name) for name in names]
    for person in people:
        await person.click(server.dailies()[-1], "Remind me")
    return people


def shown(server):
    post = server.dailies()[-1].message
    return post.raw_role_mentions + post.raw_mentions


def ids(*people):
    return [each.id for each in people]


def offers(server):
    told = server.public() + Visitor(server, server.guild.owner).messages()
    return [each for each in told if "need a role" in each.title]


async def test_the_button_needs_no_setup_and_its_reply_can_stop_it(server, alice, pinged):
    for _ in range(2):
        reply = await alice.click(server.dailies()[0], "Remind me")
        assert reply.private and "I'll mention you" in reply and "even if you're hidden" in reply
    bob = server.member("Bob")
    assert (await bob.slash("remind")).text == reply.text
    await server.next_day()
    assert pinged == [shown(server)] == [ids(alice, bob)]
    stop = await alice.slash("remind", switch="on")
    assert "are off" in await alice.click(stop, "Stop reminders")
    assert "are off" in await bob.slash("remind")
    await server.next_day()
    assert len(pinged) == 1 and not shown(server)


async def test_an_edit_or_a_repost_pings_nobody_and_drops_those_who_stopped(server, pinged):
    keen, stopped, erased = await ask(server, "Keen", "Stopped", "Erased")
    await server.next_day()
    await stopped.slash("remind")
    await delete(erased)
    await ask(server, "Late")
    await server.configure(time="10:00")
    await server.wait(120)
    assert shown(server) == ids(keen) and not server.mentions_of(erased.id)
    await server.configure(reminder_role=(role := await server.plain_role("R", mentionable=True)))
    server.channel = server.guild.create_text_channel("elsewhere")
    await server.set_up()
    assert shown(server) == ids(role, keen)
    assert pinged == [ids(keen, stopped, erased)]


@pytest.mark.usefixtures("simulated_retries")
async def test_a_post_whose_answer_was_lost_pings_once(server, pinged, monkeypatch):
    people = await ask(server, "Ann", "Bob")
    spoil_first_sends(monkeypatch, arrives=True)
    await server.next_day()
    assert len(server.public("#2")) == 1 and pinged == [ids(*people)]


async def test_a_post_that_automod_blocks_goes_out_without_mentions(server):
    [ann] = await ask(server, "Ann")
    server.env.inject_error(
        "POST", f"/channels/{server.channel.id}/messages", status=400, code=200000
    )
    await server.next_day()
    assert len(server.dailies()) == 2 and not shown(server)
    await server.next_day()
    assert shown(server) == ids(ann)


async def test_the_fifty_first_waits_for_a_role_that_moderators_are_offered(server, pinged):
    first = await ask(server, *(f"Player {number}" for number in range(50)))
    assert "No problems" in await server.moderator.slash("puzzles status") and not offers(server)
    last = server.member("Last")
    for switch in ("on", "off", "on"):
        reply = await last.slash("remind", switch=switch)
        await server.wait(1)
    assert "can't remind you yet" in reply and "first 50" in reply
    await server.next_day()
    assert pinged == [shown(server)] == [ids(*first)] and len(offers(server)) == 1

    status = await server.moderator.slash("puzzles status")
    assert "More than 50" in status
    await server.moderator.click(status, "Make a reminder role")
    await server.next_day()
    role = server.guild.roles["Doublets reminder"]
    assert server.holders(role) == set(ids(*first, last)) and pinged[1:] == [ids(role)]
    assert "No problems" in await server.moderator.slash("puzzles status")


@pytest.mark.parametrize("way", ["cleared", "deleted", "silenced", "replaced"])
async def test_nobody_loses_their_reminder_when_a_role_comes_and_goes(server, pinged, way):
    before, leaver = await ask(server, "Before", "Leaver")
    server.guild.remove_member(leaver.actor)
    role = await server.plain_role("Puzzlers", mentionable=True)
    await server.configure(reminder_role=role)
    [after] = await ask(server, "After")
    await server.next_day()
    assert server.holders(role) == set(ids(before, after)) and not server.mentions_of(leaver.id)
    known, wanted = server.bot.get_guild(server.guild.id).get_role(role.id), ids(before, after)
    if way == "cleared":
        await server.configure(clear="reminder_role")
    elif way == "deleted":
        await known.delete()
    elif way == "silenced":
        await known.edit(mentionable=False)
        denied = {server.guild.default_role: discord.PermissionOverwrite(mention_everyone=False)}
        server.channel = server.guild.create_text_channel("quiet", overwrites=denied)
        await server.env.settle()
        assert "won't ping" in await server.set_up()
        wanted = [role.id, *wanted]
    else:
        other = await server.plain_role("Others", mentionable=True)
        await server.configure(reminder_role=other)
        assert server.holders(other) == set(wanted)
        wanted = ids(other)
    await server.next_day()
    assert pinged == [ids(role), wanted]


async def test_someone_whom_discord_refuses_the_role_is_mentioned_until_it_does_not(server, pinged):
    [ann] = await ask(server, "Ann")
    server.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=50013)
    await server.configure(reminder_role=(role := await server.plain_role("R", mentionable=True)))
    await server.next_day()
    await server.next_day()
    assert pinged == [ids(role, ann), ids(role)] and server.holders(role) == {ann.id}


@pytest.mark.usefixtures("two_places")
async def test_someone_who_has_left_gives_up_their_place(server):
    leaver, ann, waiting = await ask(server, "Leaver", "Ann", "Waiting")
    server.guild.remove_member(leaver.actor)
    await server.restart(down_for=7 * DAY)
    await server.wait(2 * HOUR)
    await server.next_day()
    assert shown(server) == ids(ann, waiting) and not server.mentions_of(leaver.id)


async def test_someone_who_hides_later_is_told_and_can_export_and_erase_it(server, alice):
    assert "mention" not in await alice.slash("privacy hide")
    [shy] = await ask(server, "Shy")
    assert "mention in the daily post shows your name" in await shy.slash("privacy hide")
    [quiet] = await ask(server, "Quiet")
    [mine] = (await my_data(quiet.in_dm(), everywhere=True))["guilds"]
    assert len(mine["reminder"]) == 1
    await delete(quiet.in_dm(), everywhere=True)
    assert not server.mentions_of(quiet.id)


@pytest.mark.sqlite_only
async def test_stopping_outlives_a_restore_in_that_server_alone(server, operator):  # noqa: F811
    keen, stopped, back = await ask(server, "Keen", "Stopped", "Back")
    await (other := await server.another()).set_up()
    await other.admit(stopped).slash("remind")
    await operator.back_up()
    for person in (stopped, back, back):
        await person.slash("remind")
    await operator.go_back()
    await server.next_day()
    assert (shown(server), shown(other)) == (ids(keen, back), ids(stopped))


async def test_the_reminder_role_is_opt_in_and_the_only_ping(server, alice):
    role = await server.plain_role("Puzzlers", mentionable=True)
    await server.configure(reminder_role=role)
    assert "I'll ping you" in await alice.slash("remind")
    assert server.holders(role) == {alice.id}
    await server.member("@everyone").solve("ladder")
    await server.next_day()
    pings = [(seen.title[:11], seen.message.raw_role_mentions) for seen in server.public()]
    assert pings == [("Doublets #1", []), ("Recap of #1", []), ("Doublets #2", [role.id])]
    assert "are off" in await alice.slash("remind")
    assert not server.holders(role)


async def test_a_role_with_power_is_never_handed_out(server, alice):
    powerful = await server.plain_role("Staff", permissions=discord.Permissions(kick_members=True))
    assert "moderating powers" in await server.configure(reminder_role=powerful)
    role = await server.plain_role("Hosts")
    await server.configure(reminder_role=role)
    assert "different roles" in await server.configure(moderator_role=role)
    known = server.bot.get_guild(server.guild.id).get_role(role.id)
    await known.edit(permissions=discord.Permissions(ban_members=True))
    await server.env.settle()
    assert "moderating powers" in await alice.slash("remind") and not server.holders(role)
    assert "moderating powers" in await server.moderator.slash("puzzles status")
