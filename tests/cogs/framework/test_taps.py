from cogs.framework.commands.taps import PAGING


async def test_each_action_that_is_exempt_from_the_guard_exists(new_server):
    assert new_server.bot.actions.keys() >= PAGING
