"""The id that each post carries in a button, by which it is found again whatever its words."""

import discord

from bot.core.outbox.deliveries import Delivery
from bot.core.outbox.subjects import (
    AnnounceReplacement,
    AnnounceSeason,
    AnnounceTournament,
    PostDaily,
    PostFinale,
    PostMatch,
    PostRecap,
    Subject,
)
from cogs.framework.screens.screen import Screen, post_id_in

# Known by their subject alone: an edit must keep the id, and a restored backup make it again.
_ONE_OF_A_KIND = (
    PostDaily,
    PostRecap,
    AnnounceSeason,
    AnnounceReplacement,
    PostMatch,
    AnnounceTournament,
    PostFinale,
)


def of_subject(subject: Subject) -> str:
    """Posted messages bear it, so how it is made must never change."""
    return "_".join(map(str, (subject.kind, *vars(subject).values())))


def of_delivery(delivery: Delivery) -> str:
    """Anyone can read it, so it leaves out a subject that may be about a person."""
    if isinstance(delivery.subject, _ONE_OF_A_KIND):
        return of_subject(delivery.subject)
    # After a restore, a row's id may be one that a lost row had.
    return f"{delivery.subject.kind}_{delivery.id}_{delivery.first_due_at:.0f}"


def on(message: discord.Message) -> str | None:
    buttons = buttons_on(message)
    return post_id_in(buttons[-1].custom_id or "") if buttons else None


def daily_on(message: discord.Message) -> PostDaily | None:
    match (on(message) or "").split("_"):
        case [PostDaily.kind, number, date]:
            return PostDaily(int(number), date)
    return None


def buttons_on(message: discord.Message) -> list[discord.Button]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [each for row in rows for each in row.children if isinstance(each, discord.Button)]


def is_post_of(delivery: Delivery, screen: Screen, message: discord.Message) -> bool:
    """A message with no id counts only if its buttons could belong to no other post."""
    if found := on(message):
        return found == of_delivery(delivery)
    theirs = [(each.custom_id, each.style) for each in buttons_on(message)]
    ours = [(each.custom_id, each.style) for row in screen.rows for each in row]
    if not message.embeds or not theirs:
        return False
    match delivery.subject:
        case PostDaily() | AnnounceSeason() | AnnounceReplacement():
            return theirs == ours
        case PostMatch(puzzle_id):
            # Its buttons change as it goes on, but the first always names its puzzle.
            return theirs[0][0] in {f"{each}:{puzzle_id}" for each in ("play", "race", "coopform")}
    return False
