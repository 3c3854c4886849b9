"""Asking for the token in a terminal, when there is none."""

import asyncio
import re
import sys
from getpass import getpass

import discord
import typer
from pydantic import SecretStr

from bot import env_file
from bot.cli.live import CONNECTION_FAILURES, why_unreachable
from bot.config import Settings

_SECONDS_TO_CHECK = 30
_WELCOME = """Doublets needs your bot's token.
1. Open https://discord.com/developers/applications and choose New Application.
2. On its Bot page, choose Reset Token and copy it.
3. Paste it here and press Enter. It won't show. Ctrl-C stops."""
# What else the developer portal offers to copy.
_LOOKALIKES = {
    r"\d{17,20}": "the application ID",
    r"[0-9a-f]{64}": "the public key",
    r"[\w-]{32}": "the client secret",
}


def with_token(settings: Settings) -> Settings:
    """Unchanged if they have one, or if there is nobody to ask."""
    if settings.has_token or not all(each and each.isatty() for each in (sys.stdin, sys.stdout)):
        return settings
    if misnamed := env_file.misnamed():
        print(f"There is a file named {misnamed}, which is not read. Its name must be .env.")
    print(_WELCOME)
    while not _is_accepted(token := _ask()):
        print(_why_rejected(token))
    env_file.save("DISCORD_TOKEN", token)
    print(f"Discord accepts it. Saved in {env_file.PATH.absolute()}.", flush=True)
    return settings.model_copy(update={"token": SecretStr(token)})


def _ask() -> str:
    # Typer's prompt shows before typing is hidden, so a quick paste would show too.
    while not (pasted := getpass("Token: ").strip()):
        pass
    return pasted.removeprefix("DISCORD_TOKEN=").strip("\"' ").removeprefix("Bot ")


def _could_be_sent(token: str) -> bool:
    return bool(re.fullmatch(r"[!-~]+", token))


def _is_accepted(token: str) -> bool:
    if not _could_be_sent(token):
        return False
    try:
        asyncio.run(_log_in(token))
    except discord.LoginFailure:
        return False
    except (*CONNECTION_FAILURES, OSError) as error:
        print(f"{why_unreachable(error)} The token was not saved.", file=sys.stderr)
        raise typer.Exit(1) from None
    return True


async def _log_in(token: str) -> None:
    """Without the gateway, so it uses none of the day's logins."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client = discord.Client(intents=discord.Intents(guilds=True))
    async with asyncio.timeout(_SECONDS_TO_CHECK), client:
        await client.login(token)


def _why_rejected(token: str) -> str:
    if not _could_be_sent(token):
        return "That has characters that no token has. If Ctrl-V doesn't paste here, right-click."
    for shape, name in _LOOKALIKES.items():
        if re.fullmatch(shape, token):
            return f"That looks like {name}. The token is on the Bot page, under Reset Token."
    return "Discord rejected that token. Choose Reset Token on the Bot page, and paste the new one."
