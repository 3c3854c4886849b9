"""What an export holds, and what hiding and deleting do and leave."""

from bot.core.servers import personal
from bot.features.privacy.privacy import Reach
from bot.i18n import Message, Phrase, Text, joined
from cogs.framework.screens.screen import DANGER, Screen, button, card

_GOES_IN_SERVERS = Message(
    "Your name, results, streak, titles and choice to hide go for good, "
    "and I take back the reminder and champion roles. "
    "Open puzzles that you have begun can't be played again. "
    "Messages already posted stay, and so does a ban from the tables."
)
_GOES_OUTSIDE = Message(
    "Your shared daily results and streak, your practice outside servers and your place in the "
    "world table go for good, and the daily DM stops. "
    "If you have begun today's shared puzzles, you can't play them again anywhere."
)
_RATINGS_GO = Message("Your ratings go too.")
_RATINGS_MAY_GO = Message(
    "Your ratings go too, unless some of your recent rated practice was elsewhere."
)


def export_note(reach: Reach, everywhere: bool) -> Phrase:
    if everywhere:
        if reach.has_shared_data:
            return Message("Everything I store about you, in every server and outside them.")
        return Message("Everything I store about you in every server.")
    if reach.shared:
        return Message(
            "Everything I store about you outside servers. For your servers too, use `everywhere`."
        )
    if reach.has_shared_data:
        return Message("Everything I store about you in this server, and outside servers.")
    return Message("Everything I store about you in this server.")


def hidden(still_named: list[Text | None]) -> Screen:
    text = Message(
        "You're hidden from this server's lists, and your points and streak carry on. "
        "If you win, others see “A hidden player”.\n"
        "A season's title is still yours, but you can't hold the champion role while hidden."
    )
    show_again = button(Message("Show me again"), "unhide")
    return Screen(text=joined("\n", (text, *still_named)), rows=[[show_again]])


def _what_stays(reach: Reach, everywhere: bool) -> Phrase | None:
    if reach.shared and reach.has_other_servers and not everywhere:
        return Message(
            "What your servers hold stays, including the shared results that count there. "
            "To delete that too, use `/privacy delete everywhere:True`."
        )
    if not reach.shared and reach.has_shared_data:
        return Message(
            "What belongs to no server stays: your shared daily boards and results, your place "
            "in the world table and any daily DM. "
            "To delete that too, use `/privacy delete everywhere:True`."
        )
    return None


def delete_warning(reach: Reach, everywhere: bool) -> Screen:
    if everywhere and reach.has_shared_data:
        question = Message("Delete your data in every server and outside them?")
    elif everywhere:
        question = Message("Delete your data in every server?")
    elif reach.shared:
        question = Message("Delete your data outside servers?")
    else:
        question = Message("Delete your data in this server?")
    in_servers = everywhere or not reach.shared
    outside = reach.shared and (reach.has_shared_data or not everywhere)
    paragraphs = (
        _GOES_IN_SERVERS if in_servers else None,
        *(personal.remains() if in_servers else ()),
        _GOES_OUTSIDE if outside else None,
        _RATINGS_GO if reach.shared else _RATINGS_MAY_GO,
        _what_stays(reach, everywhere),
    )
    yes = button(Message("Yes, delete"), "erase", int(everywhere), style=DANGER)
    buttons = [button(Message("Cancel"), "cancel"), yes]
    return Screen(card(question, joined("\n\n", paragraphs)), [buttons])


def deleted(reach: Reach, everywhere: bool) -> Screen:
    if everywhere and reach.has_shared_data:
        done = Message("Your data in every server and outside them is deleted.")
    elif everywhere:
        done = Message("Your data in every server is deleted.")
    elif reach.shared:
        done = Message("Your data outside servers is deleted.")
    else:
        done = Message("Your data in this server is deleted.")
    return Screen(text=joined("\n", (done, _what_stays(reach, everywhere))))
