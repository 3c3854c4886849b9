"""What someone meets who has only unpacked the bot and started main.py."""

import asyncio
import shutil
import socket
import ssl
import subprocess
import sys

import pytest

from data.catalogue import ROOT
from tests.loopback import Discord, until
from tests.process.host import Host

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def folder(tmp_path):
    shutil.copy(ROOT / "main.py", tmp_path)
    return tmp_path


async def test_a_terminal_asks_until_discord_accepts_the_token_and_saves_it(folder):
    env, lines = folder / ".env", "# Für später\nDISCORD_TOKEN={}\nDOUBLETS_BACKUPS_KEPT=3\n"
    env.write_text(lines.format(""), "utf-16", newline="\r\n")
    before, secret = env.read_bytes(), "s3cret-_" * 4
    async with Discord() as discord, Host(discord, folder, terminal=True) as bot:
        assert "client secret" in await bot.answer(secret)
        assert "rejected" in await bot.answer("an.old.token")
        assert "right-click" in await bot.answer("é")
        assert env.read_bytes() == before
        assert "Saved" in await bot.answer(f' "{discord.token}" ')
        await bot.wait_until_ready()
        assert await bot.stop() == 0
        assert not any(each in bot.log for each in (secret, discord.token, "Traceback"))
    assert env.read_text("utf-16") == lines.format(discord.token)
    assert env.stat().st_mode & 0o777 == 0o600
    assert (folder / "doublets-data" / "doublets.db").is_file()


async def test_the_prompt_shows_only_once_typing_is_hidden(folder):
    slow_to_hide = """import runpy, termios, time
read = termios.tcgetattr
termios.tcgetattr = lambda terminal: time.sleep(0.2) or read(terminal)
runpy.run_path("main.py", run_name="__main__")"""
    async with Discord() as discord:
        bot = Host(discord, folder, terminal=True)
        bot.argv = (sys.executable, "-c", slow_to_hide)
        async with bot:
            await bot.type("\n")
            await until(lambda: bot.log.count("Token:") == 2)
            assert "rejected" in await bot.answer("an.old.token")
            await bot.type("\x04")  # Ctrl-D.
            assert await bot.wait() == 130
            assert "an.old.token" not in bot.log and "Traceback" not in bot.log


async def test_started_from_another_folder_it_finds_its_token_and_data(folder):
    (elsewhere := folder / "elsewhere").mkdir()
    async with Discord() as discord:
        (folder / ".env").write_text(f"DISCORD_TOKEN={discord.token}")
        bot, other = Host(discord, elsewhere), Host(discord, elsewhere)
        bot.argv, other.argv = [(sys.executable, "../main.py", *rest) for rest in ((), ["backup"])]
        async with bot, other:
            await bot.wait_until_ready()
            assert await other.wait() == 2 and f"Run this in {folder}" in other.log
    assert (folder / "doublets-data" / "doublets.db").is_file()


async def test_with_no_network_nothing_is_saved(folder):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        env = {"LOOPBACK_URL": f"http://127.0.0.1:{deaf.getsockname()[1]}"}
        async with Discord() as discord, Host(discord, folder, terminal=True, env=env) as bot:
            assert "internet connection" in await bot.answer(discord.token)
            assert await bot.wait() == 1 and not (folder / ".env").exists()


async def test_an_untrusted_certificate_names_the_cure(folder):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=stand-in -keyout key -out cert"
    subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert", folder / "key")
    server = await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=context)
    url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    async with server, Discord() as discord:
        env = {"LOOPBACK_URL": url, "DISCORD_TOKEN": discord.token}
        async with Host(discord, folder, env=env) as bot:
            assert await bot.wait() == 1
            [line] = bot.log.splitlines()
            assert "Install Certificates.command" in line


@pytest.mark.parametrize(
    ("before", "advice"),
    [("sys.version_info = (3, 10)", "Python 3.11 or newer"), ("", "-r requirements.txt")],
)
def test_a_python_that_cant_run_it_says_why(folder, before, advice):
    code = f"import runpy, sys\n{before}\nrunpy.run_path('main.py', run_name='__main__')"
    command = (sys.executable, "-ISc", code)  # With no packages.
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    [line] = ran.stderr.splitlines()
    assert ran.returncode == 2 and advice in line
