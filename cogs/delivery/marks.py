"""An invisible mark on each post, by which it is found again whatever its words."""

import re
import zlib
from dataclasses import replace
from functools import partial

import discord

from bot.i18n import joined, styled
from bot.storage.subjects import (
    AnnounceSeason,
    AnnounceTournament,
    PostDaily,
    PostFinale,
    PostMatch,
    PostRecap,
    Subject,
)
from bot.storage.tables.deliveries import Delivery
from cogs.ui.screen import Screen

# Known by their subject alone: an edit must keep the mark, and a restored backup make it again.
_ONE_OF_A_KIND = (PostDaily, PostRecap, AnnounceSeason, PostMatch, AnnounceTournament, PostFinale)
_ZERO_WIDTH = str.maketrans("01", "\u200b\u200c")
# After a code block, the mark would take a line of its own.
_END = r"(?=(\n```)?\Z)"
_MARK = re.compile(f"[\u200b\u200c]{{33}}{_END}")


def of_subject(subject: Subject, serial: int = 0) -> str:
    """Posted messages bear it, so how it is made must never change."""
    digest = zlib.crc32(f"{subject.kind} {subject.dump()} {serial}".encode())
    # It ends in the character that Discord is known not to trim.
    return f"{digest:032b}0".translate(_ZERO_WIDTH)


def of_delivery(delivery: Delivery) -> str:
    subject = delivery.subject
    return of_subject(subject, 0 if isinstance(subject, _ONE_OF_A_KIND) else delivery.id)


def marked(screen: Screen, mark: str) -> Screen:
    assert screen.card
    body = styled(joined("\n", screen.card.lines), partial(_append, mark))
    return replace(screen, card=replace(screen.card, lines=[body]))


def _append(mark: str, body: str) -> str:
    return re.sub(_END, mark, body.rstrip(), count=1)


def on(message: discord.Message) -> str | None:
    found = _MARK.search(message.embeds[0].description or "") if message.embeds else None
    return found[0] if found else None
