"""Sends that fail, whether or not Discord got them."""

from gettext import NullTranslations

import discord

from bot.i18n import ENGLISH, Language
from cogs.framework.bot_base import BotBase


class Rewording(NullTranslations):
    def gettext(self, message):
        return f"¡{message}"


REWORDED = Language("es", Rewording())


def spoil_first_sends(monkeypatch, *, arrives):
    """Each post's first attempt fails, and the language changes before its retry."""
    send, tried = discord.PartialMessageable.send, set()

    async def spoilt(channel, *, nonce, **message):
        if nonce in tried:
            return await send(channel, **message)
        tried.add(nonce)
        if arrives:
            await send(channel, **message)
        monkeypatch.setattr(BotBase, "language", REWORDED if len(tried) % 2 else ENGLISH)
        raise ConnectionResetError

    monkeypatch.setattr(discord.PartialMessageable, "send", spoilt)
