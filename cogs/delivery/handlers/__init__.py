"""What each kind of delivery does. Every one is safe to repeat."""

from collections.abc import Awaitable, Callable, Mapping

from cogs.delivery.attempt import Attempt
from cogs.delivery.handlers import corrections, daily, matches, notices, seasons

HANDLERS: Mapping[str, Callable[[Attempt], Awaitable[None]]] = {
    "daily": daily.post,
    "edit": daily.edit,
    "retract": daily.retract,
    "thread": daily.open_thread,
    "share": daily.share,
    "unremind": daily.take_reminder_role,
    "recap": daily.post_recap,
    "season": seasons.announce,
    "roles": seasons.move_role,
    "gathering": matches.post,
    "redraw": matches.redraw,
    "replaced": corrections.tell_of_replacement,
    "retitled": corrections.tell_of_new_title,
    "welcome": notices.welcome,
    "notice": notices.tell_moderators,
}
