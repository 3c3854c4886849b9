"""What each kind of delivery does. Every one is safe to repeat."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from bot.core.outbox.subjects import (
    AnnounceNewTitle,
    AnnounceReplacement,
    AnnounceSeason,
    AnnounceTournament,
    EditCard,
    EditDaily,
    FindLeavers,
    FindTeams,
    MoveChampionRole,
    OpenThread,
    PostCard,
    PostDaily,
    PostFinale,
    PostMatch,
    PostRecap,
    RedrawMatch,
    RetractDaily,
    Subject,
    TakeReminderRole,
    TellModerators,
    TellQueueMissed,
    Welcome,
)
from cogs.calendar import delivery as queue
from cogs.corrections import delivery
from cogs.framework.delivery.attempt import Attempt
from cogs.matches import delivery as matches
from cogs.play import cards, leavers
from cogs.posting import daily, notices, recap_delivery
from cogs.seasons import delivery as seasons
from cogs.seasons import roles
from cogs.tournaments import delivery as tournaments

HANDLERS: Mapping[type[Subject], Callable[[Attempt, Any], Awaitable[None]]] = {
    PostDaily: daily.post,
    EditDaily: daily.edit,
    RetractDaily: daily.retract,
    OpenThread: daily.open_thread,
    PostCard: cards.post,
    EditCard: cards.edit,
    TakeReminderRole: roles.take_reminder_role,
    PostRecap: recap_delivery.post,
    AnnounceSeason: seasons.announce,
    AnnounceTournament: tournaments.announce,
    FindTeams: tournaments.find_teams,
    FindLeavers: leavers.find,
    PostFinale: tournaments.post_finale,
    MoveChampionRole: roles.move_champion_role,
    PostMatch: matches.post,
    RedrawMatch: matches.redraw,
    AnnounceReplacement: delivery.tell_of_replacement,
    AnnounceNewTitle: delivery.tell_of_new_title,
    Welcome: notices.welcome,
    TellModerators: notices.tell_moderators,
    TellQueueMissed: queue.tell_of_missed,
}
