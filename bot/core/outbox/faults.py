"""Why a server's daily post can't go out. Importing this is enough to render any stored fault."""

from bot.core.outbox import permission_names  # noqa: F401 (a stored fault may hold them)
from bot.i18n import Phrase, Storable, Template

NO_CHANNEL = Template("fault.no_channel", "The puzzle channel no longer exists. Choose another.")()
NO_FAIR_PUZZLE = Template(
    "fault.no_fair_puzzle",
    "The dictionary in use has no fair puzzle for the chosen games. "
    "Change it in the panel, under Dictionary.",
)()
NEEDS_2FA = Template(
    "fault.needs_2fa",
    "This server requires two-factor authentication (2FA) for moderation, so I can't "
    "manage roles, messages or threads until the bot's owner turns on 2FA for their account.",
)()
UPLOADS_LIMITED = Template(
    "fault.uploads_limited",
    "Discord has limited file uploads in this server, so I can't send files or "
    "pictures here for now.",
)()
AUTOMOD = Template("fault.automod", "AutoMod blocked the post. Exempt my role from its rules.")()
UNREACHABLE = Template("fault.unreachable", "I couldn't reach Discord.")()
BUG = Template("fault.bug", "Something went wrong on my side.")()
BUG_IN_PUZZLES = Template(
    "fault.bug_in_puzzles", "Something went wrong on my side while making the puzzles."
)()
DISCORD_ERROR = Template("fault.discord_error", "Discord answered with error {code}.")
LACKING = Template("fault.lacking", "I need these permissions in the puzzle channel: {names}.")


def storable(cause: Phrase) -> Storable:
    """A refusal that isn't declared here is none that a moderator could mend."""
    return cause if isinstance(cause, Storable) else BUG
