import discord
from simcord.backend.models import Overwrite

from bot.features.matches import coop, races
from tests.cogs.matches.test_matches import ends_of
from tests.support.server import DAY, ladder_route


async def test_again_repeats_a_race_once_and_enters_whoever_presses_it(server, alice):
    hatter, dodo = server.member("Hatter"), server.member("Dodo")
    await alice.slash("race", game="ladder", difficulty="easy", minutes=2)
    board = await alice.click(server.latest("race"), "Start now")
    await alice.type(board, " ".join(ladder_route(*ends_of(board))))
    await server.restart()
    ended = server.latest("race")

    assert "Ladder race #2 is on" in await hatter.click(ended, "Again")
    link = server.latest("race").message.jump_url
    for racer in (hatter, alice):
        led = await racer.click(ended, "Again")
        assert led.private and link in led.raw and "You're in" in led
    lobby = server.latest("race")
    assert "2 minutes on the clock" in lobby and "Alice and Hatter" in lobby
    await server.wait(30)
    assert "Go!" in server.latest("race")
    assert "Type" in (await dodo.click(ended, "Again")).labels
    assert server.query("SELECT difficulty FROM puzzles WHERE mode = 'race'") == [("easy",)] * 2

    await server.wait(120)
    await alice.slash("race", game="shift")
    assert "Shift race #3 is already open" in await dodo.click(ended, "Again")
    assert "Dodo" not in server.latest("race")


async def test_a_press_that_is_overtaken_is_led_to_the_other_rematch(server, alice, monkeypatch):
    hatter = server.member("Hatter")
    await alice.slash("race", game="shift")
    await alice.slash("coop")
    await server.wait(DAY + 1)
    for module, title in ((races, "race"), (coop, "Co-op")):

        async def at_once(runtime, host, *more, call=module.call):
            other = type(host)(host.guild_id, hatter.id, "Hatter")
            await call(runtime, other, *more)
            return await call(runtime, host, *more)

        monkeypatch.setattr(module, "call", at_once)
        led = await alice.click(server.latest(title), "Again")
        [_, rematch] = server.public(title)
        assert rematch.message.jump_url in led.raw
    assert "Alice and Hatter" in server.latest("race")


async def test_again_is_refused_where_the_command_would_be(server, alice):
    await alice.slash("coop")
    await server.wait(DAY + 1)
    ended = server.latest("Co-op")
    await server.configure(coop=False)
    assert "turned off" in await alice.click(ended, "Again")
    await server.configure(coop=True)

    overwrites = server.env.backend.get_channel(server.channel.id).overwrites
    for permission in ("send_messages", "use_application_commands"):
        denied = discord.Permissions(**{permission: True}).value
        overwrites.append(Overwrite(alice.id, 1, allow=0, deny=denied))
        assert "who can use commands" in await alice.click(ended, "Again")
        overwrites.pop()

    for _ in range(9):
        assert "is on" in await alice.click(ended, "Again")
        await server.latest("Co-op").message.delete()
    assert "Try again in" in await alice.click(ended, "Again")
