"""The role that a server gives its champions."""

from bot.core.servers.setting import GivenRole, Section
from bot.i18n import Message

CHAMPION_ROLE = GivenRole(
    "champion_role_id",
    label=Message("Champion role"),
    description="A role for the winners of the last season",
    place=(Section.ROLES, 2),
    # Translators: as in "the champion role".
    noun=Message("champion"),
    make_button=Message("Make a champion role"),
    # Translators: the name of a role. At most 100 characters.
    made_name=Message("Doublets champion"),
    made_reply=lambda role: Message("{role} is the champion role now.", role=role),
)
