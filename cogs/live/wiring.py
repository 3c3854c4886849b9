"""Where this feature joins the bot."""

from bot.core.results import results
from bot.core.servers import bans, opt_outs
from bot.core.setup import settings
from bot.db.recovery import restored
from bot.features.live import named, posts
from bot.features.live.subjects import UpdatePost
from cogs.framework.delivery import handlers
from cogs.live import delivery
from cogs.live.updater import LivePosts
from cogs.posting.posts import extra_fields

COGS = (LivePosts,)


def connect() -> None:
    handlers.add(UpdatePost, delivery.update)
    extra_fields.add(delivery.fields_to_keep)
    results.changed.add(posts.follow_result)
    settings.changed.add(posts.follow_server)
    bans.changed.add(posts.follow_server)
    opt_outs.visibility_changed.add(posts.follow_server)
    bans.changed.add(named.follow_ban)
    opt_outs.visibility_changed.add(named.remove_hidden)
    results.voided.add(named.follow_void)
    restored.happened.add(named.after_restore)
