"""Error 20026 says that Discord has flagged the bot, and only an appeal mends that."""

import asyncio

from typer.testing import CliRunner

from bot.cli import app
from tests.support.dms import UNTIL_TOMORROW, numbers, refuse
from tests.support.server import HOUR


async def command(server, *arguments):
    location = server.database
    is_url = hasattr(location, "secret")
    setting = {"DOUBLETS_DATABASE_URL": location.secret} if is_url else {}
    setting = setting or {"DOUBLETS_DATABASE": str(location)}
    return (await asyncio.to_thread(CliRunner().invoke, app, arguments, env=setting)).output


async def test_dms_stop_until_the_operator_resumes_them(new_server, caplog):
    server = new_server
    zoe, late = server.stranger("Zoe"), server.stranger("Late")
    await zoe.slash("remind")
    refuse(server, zoe, 403, 20026)
    await server.wait(UNTIL_TOMORROW)
    assert "doublets resume-dms" in caplog.text
    await server.wait(HOUR)
    caplog.clear()
    await server.restart(down_for=HOUR)
    await server.wait(60)
    assert "doublets resume-dms" in caplog.text
    answer = await late.slash("remind")
    assert "Discord has stopped me" in answer and "few minutes" not in answer
    assert "Discord has stopped me" in await zoe.slash("remind", switch="on")
    assert not numbers(zoe) and not late.messages()
    assert "doublets resume-dms" in await command(server, "doctor")

    assert "will resume" in await command(server, "resume-dms")
    await server.wait(600)
    assert numbers(zoe) == [2] and "is on" in await late.slash("remind")
    assert "weren't stopped" in await command(server, "resume-dms")


async def test_a_trial_dm_tells_of_it_and_stops_the_dms_to_moderators(server):
    zoe = server.stranger("Zoe")
    refuse(server, zoe, 403, 20026)
    assert "Discord has stopped me" in await zoe.slash("remind")
    path = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", path, status=400, code=200000, times=None)
    await server.next_day()
    sent = (each for channel in server.env.backend.messages.values() for each in channel.values())
    assert not any("can't post" in str(each.embeds) for each in sent)
    assert ("notice",) in server.query("SELECT kind FROM deliveries")


async def test_a_reply_to_a_dm_tells_of_it_too(new_server):
    zoe = new_server.stranger("Zoe")
    await zoe.chat("help")
    refuse(new_server, zoe, 403, 20026)
    await zoe.chat("help")
    assert "Discord has stopped me" in await zoe.slash("remind")
