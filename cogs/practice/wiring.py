"""Where this feature joins the bot."""

from cogs.chat import typed_commands
from cogs.help import screens as help_screens
from cogs.play import finish
from cogs.practice import screens
from cogs.practice.commands import Practice

COGS = (Practice,)


def connect() -> None:
    help_screens.GET_BETTER.update(practice=1, archive=2)
    typed_commands.NOT_TO_REPEAT.add("practice")
    finish.after_the_day.add(screens.one_more)
