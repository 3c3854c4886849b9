"""Who sees the moderators' commands, and who may use the panel."""

from inspect import signature

from bot.i18n import ENGLISH
from cogs.framework.screens import selects
from cogs.framework.screens.screen import Screen, button
from tests.cogs.tour import action_of
from tests.support.server import Member, Seen

HIDDEN = {"puzzles", "dictionary", "queue", "tournament"}
REFUSED = "That's for moderators"


def is_guarded(handler):
    return getattr(handler, "for_moderators", False)


async def deputy_of(server):
    role = await server.plain_role("Deputies")
    await server.configure(moderator_role=role)
    return Member(server, server.add_player("Dee", role))


async def test_only_what_is_for_moderators_is_hidden(server, alice):
    everything, own = (
        set(each.actor.available_commands(server.channel)) for each in (server.moderator, alice)
    )
    assert {name.split()[0] for name in everything - own} == HIDDEN
    samples = {"string": "cold", "integer": 1, "user": alice.actor, "channel": server.channel}
    samples["attachment"] = ("words.txt", b"cold")
    for group in map(server.bot.tree.get_command, HIDDEN):
        for command in group.commands:
            options = {
                each.name: each.choices[0].value if each.choices else samples[each.type.name]
                for each in command.parameters
                if each.required
            }
            assert REFUSED in await alice.slash(command.qualified_name, **options), command.name


async def test_every_action_refuses_someone_who_is_no_longer_a_moderator(server, alice):
    dee = await deputy_of(server)
    assert "Panel" not in (await alice.slash("help")).labels
    home = await dee.click(await dee.slash("help"), "Panel")
    assert home.title == "Moderators' panel"
    await server.configure(clear="moderator_role")

    guarded = {name: each for name, each in server.bot.actions.items() if is_guarded(each)}
    assert {action_of(each.custom_id) for each in home.buttons} | {"panel"} <= set(guarded)
    channel = server.bot.get_channel(server.channel.id)
    for name, handler in guarded.items():
        wanted = list(signature(handler).parameters.values())[1:]
        arguments = ["1" for each in wanted if each.default is each.empty]
        rows = [[button("Old", name, *arguments)]]
        if arguments:
            rows.append([selects.user("Who", name, *arguments[1:])])
        with server.as_the_bot():
            old = Seen(await channel.send(**Screen(text="Old", rows=rows).as_new(ENGLISH)))
        assert REFUSED in await dee.click(old, "Old"), name
        assert not arguments or REFUSED in await dee.choose(old, alice), name


async def test_whatever_the_panel_leads_to_is_guarded_and_has_a_way_back(server, alice):
    """It uses each control once, from a fresh panel, and submits no form."""
    await alice.solve("ladder")
    mod, tried, paths = server.moderator, {"panel"}, [[]]

    async def use(seen, custom_id):
        for at, each in enumerate(seen.buttons):
            if each.custom_id == custom_id and not each.disabled:
                return await mod.click(seen, index=at)
        for each in seen.selects:
            if each.custom_id == custom_id:
                picks = {"user_select": alice, "channel_select": server.channel}
                if pick := each.options[0].label if each.options else picks.get(each.type.name):
                    return await mod.choose(seen, pick, menu=each.placeholder)
        return None

    while paths:
        path, seen = paths.pop(0), await mod.slash("puzzles panel")
        for custom_id in path:
            seen = await use(seen, custom_id) if isinstance(seen, Seen) else None
        if not isinstance(seen, Seen) or not (controls := [*seen.buttons, *seen.selects]):
            continue
        assert seen.private and (seen.title == "Moderators' panel" or "Back" in seen.labels), seen
        for each in controls:
            if (name := action_of(each.custom_id)) not in tried:
                assert is_guarded(server.bot.actions[name]), name
                tried.add(name)
                paths.append([*path, each.custom_id])
    assert len(tried) > 10
