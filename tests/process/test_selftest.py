"""`doublets selftest` passes on a sound stand-in, and each check fails when its part misbehaves."""

import asyncio
import json
import math
import re
import signal
import socket
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from bot.db.location import Url
from tests.loopback import CREATE_MESSAGE, DROP, HANG, ApiError, Discord, NoAnswer, Upload, until
from tests.loopback.guilds import FORUM, TEXT, VOICE
from tests.loopback.interactions import DEFER_REPLY
from tests.process.stage import ForkedBot, tweaked
from tests.support import databases

PRESSED = {"deferred_board", "form", "upload_form", "lock_look", "keyboard_look"}
NEED_THE_GATEWAY = {"hidden_channels", "private_thread", *PRESSED}
CHECKS = {
    *("logins_left", "login", "via_header", "history", "nonce_at_once", "nonce_after_a_minute"),
    *("edit", "commands", "largest_board", "picture", "tile", "tile_speed", "dm", "cleanup"),
    *NEED_THE_GATEWAY,
}
NEWS = 5
UPLOAD = "POST /applications/*/emojis"
FILE = Upload("Olivia.txt", b"Secret")
REAL_TILE = {"A_plain": {"id": "77", "name": "A_plain"}}


class Scene:
    """A server as the manual asks for, with a real tile and a member's message to leave alone."""

    def __init__(self, discord):
        self.discord, self.guild = discord, discord.add_guild("Secret Society")
        guild, self.channel = self.guild, self.guild.channel
        guild.set_role_permissions(guild.bot_role, "create_private_threads", "manage_threads")
        self.hidden = [guild.add_channel("hideout", kind) for kind in (TEXT, VOICE, FORUM)]
        for each in self.hidden:
            guild.overwrite(each, guild.everyone, deny=["view_channel"])
        discord.operator.name = "Olivia"
        self.operator = discord.player(guild, user=discord.operator)
        self.stranger = discord.player(guild, "Mallory")
        self.said = self.stranger.say("Hello")
        discord.emojis |= REAL_TILE
        self.calls = []
        discord.rest.watchers.append(self.calls.append)

    @asynccontextmanager
    async def running(self, *, channel=None, flags=("--json",), press=60, **options):
        arguments = ["selftest", "--channel", str(channel or self.channel.id), *flags]
        env = {
            "LOOPBACK_TWEAKS": Path(__file__).with_name("selftest_tweaks.py"),
            "SELFTEST_ARGUMENTS": json.dumps(arguments),
            "SELFTEST_PRESS_WAIT": press,
            "DOUBLETS_REQUESTS_PER_SECOND": 1000,
            "DOUBLETS_TILES": True,
            **options.pop("env", {}),
        }
        self.process = ForkedBot(self.discord, env=env, **options).spawn()
        try:
            yield self.process
            self.status = await self.process.wait()
        finally:
            self.process.kill()
            print(log := self.process.log)
        secrets = (
            r"\d{9}|loopback|Secret|Olivia|Mallory|hideout|general|postgres|/tmp|/dev|\.py\W+line"
        )
        assert not re.search(secrets, log) and "Traceback" not in log
        rows = [json.loads(line) for line in log.splitlines() if line.startswith("{")]
        assert all(row.keys() == {"check", "ok", "detail"} for row in rows)
        assert not rows or sorted(row["check"] for row in rows) == sorted(CHECKS)
        not_ok = {row["check"]: row["detail"] for row in rows if row["ok"] is not True}
        self.untried = {name for name in not_ok if not_ok[name].startswith("Not tried")}
        self.failed = not_ok.keys() - self.untried

    async def run(self, **options):
        async with self.running(**options) as process:
            pass
        return process.log

    async def prompt(self):
        def found():
            assert self.process.running, self.process.log
            return [each for each in self.channel.posts if "press each button" in each.text]

        return (await until(found))[0]

    async def judge(self, player, board, verdict):
        shown = await player.click(await self.prompt(), board)
        assert shown.ephemeral
        await player.click(shown, verdict)

    async def fill_in(self, player, text):
        await player.submit(await player.click(await self.prompt(), "Form"), text)

    async def attach(self, player, *answers):
        await player.fill(await player.click(await self.prompt(), "Upload"), *answers)

    def assert_clean(self):
        discord = self.discord
        left = [each for channel in discord.channels.values() for each in channel.messages.values()]
        assert left == [self.said] and discord.emojis == REAL_TILE
        assert [*self.guild.channels.values()] == [self.channel, *self.hidden]
        assert all(each.original.deleted for each in discord.interactions.values() if each.original)


@pytest.fixture
async def scene():
    async with Discord(answer_deadline=60) as discord:
        yield Scene(discord)


def saying(words):
    return lambda call: words in json.dumps(call.body)


def as_discord_stores(parts):
    """It leaves out defaults, and writes permissions as text."""
    for part in parts:
        as_discord_stores(part.get("options", ()))
        for key in [key for key, value in part.items() if value is False or value == []]:
            del part[key]
        if part.get("default_member_permissions") is not None:
            part["default_member_permissions"] = str(part["default_member_permissions"])


async def test_it_refuses_beside_the_bot_and_then_passes_and_changes_nothing(scene, location):
    discord, operator = scene.discord, scene.operator
    discord.enable_activities()
    scene.guild.system_channel = None
    async with ForkedBot(discord, database=location, env=tweaked({})) as bot:
        assert "Stop it first" in await scene.run(database=location) and scene.status == 2
        await bot.stop()
    for welcome in scene.channel.posts:
        discord.messages.delete(welcome)
    stored, registered = databases.contents(location), discord.commands
    discord.rest.distortions["get_commands"] = as_discord_stores
    discord.gateway.shards, logins = 4, discord.gateway.identifies
    discord.faults.once(CREATE_MESSAGE, 502, after=True)

    async with scene.running(database=location):
        refusal = await scene.stranger.click(await scene.prompt(), "Lock")
        assert refusal.ephemeral and "only my owner" in refusal.text
        await until(lambda: operator.dms)
        [thread] = [each for each in scene.guild.channels.values() if each.parent]
        assert thread.guests == {operator.id} and not thread.invitable
        assert not any(each.pings for each in scene.channel.posts)
        pressed = operator.click(await scene.prompt(), "Lock")
        lock = await pressed
        assert pressed.response_type == DEFER_REPLY and "[D]" in lock.text
        await operator.click(lock, "1 ▲").acknowledged()
        await operator.click(lock, "Looks right")
        await scene.judge(operator, "Keyboard", "Looks right")
        await scene.fill_in(operator, "Olivia")
        await scene.attach(operator, FILE)

    assert (scene.status, scene.failed, scene.untried) == (0, set(), set())
    assert "Boards of 40 components and of 80 tiles" in scene.process.log
    assert discord.commands == registered and discord.syncs == 2
    assert discord.gateway.identifies == logins + 1
    assert databases.contents(location) == stored
    assert isinstance(location, Url) or not [*scene.process.directory.glob("*.db*")]
    scene.assert_clean()


async def test_each_check_notices_what_discord_quietly_gets_wrong(scene):
    discord, operator, distortions = scene.discord, scene.operator, scene.discord.rest.distortions

    def spoil(message):
        for embed in message["embeds"]:
            embed.pop("image", None)
            embed["description"] = re.sub(r"<(:\w+:)\d+>", r"\1", embed["description"])
            embed["description"] = embed["description"].replace("has been edited", "is as it was")
        del message["components"][5:]

    def unhide():
        scene.hidden[1].overwrites.clear()

    def forget_guests():
        for each in scene.guild.channels.values():
            each.guests = each.guests and set()

    distortions["get_message"] = spoil
    distortions["get_history"] = list.clear
    distortions["get_commands"] = lambda listed: (
        listed and listed[0].pop("description_localizations")
    )
    discord.nonce_seconds, discord.rest.sends_via, discord.gateway.logins_allowed = 0, False, 50
    discord.faults.once(f"GET /channels/{scene.hidden[1].id}", hook=unhide)
    discord.faults.once("GET /channels/*/thread-members/*", hook=forget_guests)
    discord.operator.accepts_dms = False

    async with scene.running():
        await scene.judge(operator, "Lock", "Looks wrong")
        await scene.judge(operator, "Keyboard", "Looks wrong")
        await scene.fill_in(operator, "")
        await scene.attach(operator, FILE, scene.hidden[0], None, None, False)

    assert CHECKS - scene.failed == {"login", "tile_speed", "deferred_board", "cleanup"}
    assert "another channel and tick" in scene.process.log
    assert scene.status == 1 and not [*scene.process.directory.glob("*.db*")]
    scene.assert_clean()


async def test_refusals_and_lost_answers_fail_their_checks_and_leak_nothing(scene):
    discord, faults = scene.discord, scene.discord.faults
    developer, reader = (discord.player(scene.guild, name) for name in ("dev", "reader"))
    discord.team = {developer.user: "developer", reader.user: "read_only"}
    leak = f"{discord.token} {scene.guild.id} Olivia\nIn Secret.{scene.guild.id}: /tmp/x"
    faults.once("PUT /applications/*/commands", ApiError(50035, leak))
    faults.once(CREATE_MESSAGE, DROP, after=True, when=saying("picture"))
    faults.once(UPLOAD)
    faults.once(UPLOAD, DROP, after=True)
    faults.once("POST /channels/*/threads", DROP, after=True)
    faults.once("PATCH /webhooks/*", ApiError(50035, leak))
    faults.once("POST /interactions/*", ApiError(50035, leak), when=saying("Type any word"))
    discord.rest.distortions["get_gateway"] = lambda answer: answer.update(session_start_limit=leak)

    async with scene.running():
        prompt = await scene.prompt()
        assert "only my owner" in (await reader.click(prompt, "Lock")).text
        with pytest.raises(NoAnswer):
            await developer.click(prompt, "Lock").answer(timeout=0.2)
        developer.click(prompt, "Form")
        await until(lambda: developer.dms)
        await scene.attach(developer)
        await scene.judge(developer, "Keyboard", "Looks right")

    refused = {"commands", "deferred_board", "form"}
    lost = {"picture", "tile_speed", "private_thread", "upload_form"}
    assert scene.failed == {"logins_left", *lost, *refused}
    assert scene.untried == {"lock_look"} and scene.status == 1
    assert "TypeError in bot.cli.selftest.connection, line" in scene.process.log
    assert scene.process.log.count("with error 50035") == len(refused)
    scene.assert_clean()


async def test_with_no_gateway_the_rest_goes_on_and_what_is_left_behind_is_told(scene):
    scene.discord.faults.once("DELETE /applications/*", ApiError(50013), times=math.inf)
    await scene.run(env={"DOUBLETS_PREFIX": "!"})
    assert (scene.failed, scene.untried) == ({"login", "cleanup"}, NEED_THE_GATEWAY)
    assert "Message Content intent" in scene.process.log and not scene.channel.posts


async def test_what_nobody_pressed_or_set_up_is_neither_ok_nor_a_failure(scene):
    scene.guild.delete_channel(scene.hidden.pop())
    scene.guild.set_role_permissions(scene.guild.bot_role, "create_private_threads")
    log = await scene.run(flags=(), press=0.1)
    assert set(re.findall(r"^skip  (\w+): Not tried", log, re.MULTILINE)) == NEED_THE_GATEWAY
    assert set(re.findall(r"^ok    (\w+): ", log, re.MULTILINE)) == CHECKS - NEED_THE_GATEWAY
    assert "no forum channel" in log and "lacks Manage Threads" in log and scene.status == 0
    assert "14 ok, 0 failed, 7 not tried." in log
    scene.assert_clean()


@pytest.mark.parametrize("cause", ["Administrator", "announcement channel"])
async def test_a_thread_is_not_tried_where_it_would_prove_nothing(scene, cause):
    if cause == "Administrator":
        scene.guild.set_role_permissions(scene.guild.bot_role, "administrator")
    else:
        scene.channel.type = NEWS
    log = await scene.run(press=0.1)
    assert re.search(f"private_thread.*Not tried.*{cause}", log) and not scene.failed
    scene.assert_clean()


async def test_a_check_that_hangs_fails_and_the_rest_go_on(scene):
    slow = scene.discord.faults.once("PATCH /channels/*", HANG)
    async with scene.running(press=0.1, env={"SELFTEST_CHECK_WAIT": 3}) as process:
        await until(lambda: re.search('"edit".*answer in time', process.log), 60)
        slow.stop()
    assert "edit" in scene.failed and not {"dm", "cleanup"} & (scene.failed | scene.untried)
    scene.assert_clean()


async def test_sigterm_and_then_ctrl_c_still_delete_a_post_that_was_on_its_way(scene):
    slow = scene.discord.faults.once(CREATE_MESSAGE, HANG, when=saying("A tile"))
    async with scene.running() as process:
        await until(lambda: slow.hits)
        for each in (signal.SIGTERM, signal.SIGINT):
            process.signal(each)
            await asyncio.sleep(0.1)
        slow.stop()
    assert scene.status == 130 and not scene.failed and {"tile", *PRESSED} <= scene.untried
    scene.assert_clean()


async def test_bad_input_gets_one_line_that_names_the_cause(scene):
    scene.guild.overwrite(scene.channel, deny=["attach_files"])
    thread = scene.guild.add_channel("thread", parent=scene.channel)
    for options, cause in (
        ({"channel": scene.discord.token}, "Copy Channel ID"),
        ({"channel": scene.guild.id}, "No channel has that id"),
        ({"channel": scene.hidden[0].id}, "View Channel"),
        ({"channel": thread.id}, "text channel"),
        ({"env": {"DISCORD_TOKEN": ""}}, "DISCORD_TOKEN is not set"),
        ({"env": {"DISCORD_TOKEN": "wrong"}}, "rejected DISCORD_TOKEN"),
        ({}, "Attach Files"),
    ):
        [line] = (await scene.run(**options)).splitlines()
        assert cause in line and scene.status == 2
    assert {call.method for call in scene.calls} == {"GET"}


async def test_it_refuses_if_postgresql_cant_say_whether_the_bot_is_running(scene):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://Olivia:Secret@127.0.0.1:{deaf.getsockname()[1]}/hideout"
        [line] = (await scene.run(env={"DOUBLETS_DATABASE_URL": url})).splitlines()
    assert "Can't reach the database" in line and scene.status == 2 and not scene.calls
