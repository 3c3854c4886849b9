"""The report, which must be safe to paste anywhere.

So it holds only our own words, and numbers. No text from Discord or from an exception gets in.
"""

import re
import sys
import traceback

import aiohttp
import discord

from bot.cli.output import print_json


class Failed(Exception):
    """Discord didn't do what the bot counts on. The message goes into the report."""


class NotTried(Exception):
    """The message says why, and goes into the report."""


_MEANINGS = {
    10007: "the operator isn't in this server",
    20026: "Discord has quarantined the bot's DMs",
    50001: "the bot has no access",
    50007: "your privacy settings refuse DMs from this server",
    50013: "the bot lacks a permission",
    50035: "Discord found the request invalid",
    60003: "the server requires two-factor authentication of the bot's owner",
    200000: "AutoMod blocked it",
    400001: "Discord has limited this server's uploads",
}
# Where in our request the fault was, as in "In components.0.label: ...".
_FIELD = re.compile(r"^In ((?:[a-z_]+|\d\d?)(?:\.(?:[a-z_]+|\d\d?))*): ", re.MULTILINE)


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Failed(otherwise)


def describe(error: BaseException) -> str:
    if isinstance(error, Failed):
        return str(error)
    if isinstance(error, NotTried):
        return f"Not tried: {error}"
    if isinstance(error, discord.HTTPException):
        meaning = f": {_MEANINGS[error.code]}" if error.code in _MEANINGS else ""
        fields = "".join(f", in {each}" for each in _FIELD.findall(error.text)[:3])
        return f"Discord answered {error.status}, with error {error.code:d}{meaning}{fields}."
    if isinstance(error, discord.PrivilegedIntentsRequired):
        return "DOUBLETS_PREFIX needs the Message Content intent, on the portal's Bot page."
    if isinstance(error, discord.ConnectionClosed):
        return f"Discord closed the gateway, with code {error.code}."
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return "Python doesn't trust Discord's certificate. Start the bot, which tells the cure."
    if isinstance(error, TimeoutError):
        return "Discord didn't answer in time, or its rate limit made the bot wait."
    is_network = isinstance(error, aiohttp.ClientError | ConnectionError)
    cause = "The connection to Discord failed" if is_network else "Unexpected"
    return f"{cause}: {type(error).__name__}{_where(error)}."


def _where(error: BaseException) -> str:
    """By module, as a file's path may hold the operator's name."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_globals.get("__name__", ""), line) for frame, line in frames]
    ours = [each for each in places if each[0].startswith(("bot.", "cogs."))]
    return " in {}, line {}".format(*ours[-1]) if ours else ""


class Report:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self.checks: dict[str, str] = {}
        """How each went: ok, skip or FAIL."""

    def add(self, check: str, outcome: str | BaseException) -> None:
        ok = isinstance(outcome, str)
        mark = "ok" if ok else "skip" if isinstance(outcome, NotTried) else "FAIL"
        self.checks[check] = mark
        detail = outcome if isinstance(outcome, str) else describe(outcome)
        if self._as_json:
            print_json(check=check, ok=ok, detail=detail)
        else:
            print(f"{mark:6}{check}: {detail}")
        sys.stdout.flush()

    def conclude(self) -> int:
        """The exit status. What couldn't be tried is no failure."""
        ok, failed, skipped = map([*self.checks.values()].count, ("ok", "FAIL", "skip"))
        print(f"{ok} ok, {failed} failed, {skipped} not tried.", file=sys.stderr)
        return int(failed > 0)
