"""Where a person plays: the servers that count their results, and their daily outside servers.

Both follow from the boards that they open.
"""

from dataclasses import replace

from bot.core.play import copies, followers
from bot.core.play.facts import PlayFacts
from bot.core.play.position import Position
from bot.core.results import streaks
from bot.core.servers import members, player_languages
from bot.core.servers.members import Member
from bot.core.servers.player_languages import PlayerLanguage
from bot.db.connection import Connection
from bot.words.bundled import bundled_for


def take_part(db: Connection, member: Member, now: float) -> None:
    """They play in this server, so their shared results count here, today's included."""
    members.note_name(db, member)
    if not followers.plays(db, member.guild_id, member.user_id):
        followers.note_playing(db, member.guild_id, member.user_id)
        copies.bring(db, member, now)


def has_news(position: Position, known: PlayFacts) -> bool:
    """Whether just opening this board gives `note` anything to store."""
    in_follower = known.follows or position.context.original
    return bool(in_follower and _is_new(position, known)) or (
        _languages_after(position, known) != known.languages
    )


def note(
    db: Connection, before: Position, after: Position, known: PlayFacts, *, begun: bool
) -> None:
    """After each action on a board. It isn't `begun` if they have only ever looked at it."""
    context, member = after.context, after.context.player
    is_new = _is_new(before, known)
    if isinstance(member, Member) and (is_new or known.name):
        if member.name != known.name:
            members.note_name(db, member)
        if is_new or (context.original and begun and not before.participant):
            followers.note_playing(db, member.guild_id, member.user_id)
    if context.puzzle.is_shared_daily and begun and not after.board.erased:
        copies.follow(db, before, after, known)
    if is_new:
        copies.bring(db, context.member, context.now)
    if (languages := _languages_after(after, known)) != known.languages:
        _switch(db, after, languages)


def _is_new(position: Position, known: PlayFacts) -> bool:
    """Coming back to a board that they deleted doesn't undo the deletion."""
    removed = position.removed_here or position.board.erased
    return isinstance(position.context.player, Member) and not known.plays and not removed


def _languages_after(position: Position, known: PlayFacts) -> PlayerLanguage:
    """The shared daily whose board they opened last is theirs outside servers, until it closes."""
    context, own, daily = position.context, known.languages, known.shared_language
    if not daily or not context.puzzle.mode.scheduled or position.board.erased:
        return own
    is_current, spoken = own.daily_at(context.now) == daily, None
    if isinstance(context.player, Member):
        own = replace(own, messages=context.player.app_language or own.messages)
        spoken = known.server_language if bundled_for(known.server_language) == daily else None
        if is_current and own.daily == own.messages == daily and spoken in (None, daily):
            return own
    elif is_current:
        return own
    elif daily == own.visited:
        spoken = own.visited_in
    elif daily == own.daily:
        return replace(own, visit_ends_at=0)
    return replace(own, visited=daily, visited_in=spoken, visit_ends_at=context.home.closes_at or 0)


def _switch(db: Connection, position: Position, own: PlayerLanguage) -> None:
    """A server's daily becomes their usual one too, unless that would cost a board or a streak."""
    context, daily = position.context, position.context.home
    if (
        context.original
        and (visited := own.daily_at(context.now)) != own.daily
        and not own.chosen
        and not streaks.has_board_or_streak(db, own.user_id, own.daily, context.now)
    ):
        own = replace(own, daily=visited)
        player_languages.daily_set(db, own.user_id, daily.series_id, daily.number or 0)
    player_languages.save(db, own)
