"""Where this feature joins the bot."""

from bot.core.play import playing, spoilers
from bot.features.practice import ratings
from cogs.chat import typed_commands
from cogs.help import screens as help_screens
from cogs.play import boards, finish
from cogs.practice import rated_screens, screens
from cogs.practice.commands import Practice, own_ratings
from cogs.results import commands as results

COGS = (Practice,)


def connect() -> None:
    help_screens.GET_BETTER.update(practice=1, archive=2)
    typed_commands.NOT_TO_REPEAT.add("practice")
    finish.after_the_day.add(screens.one_more)
    playing.saved.add(ratings.follow_board)
    playing.remarking.add(rated_screens.remarks)
    boards.extra_buttons.add(rated_screens.another)
    spoilers.rated_at_stake.add(ratings.at_stake)
    results.private_stats.add(own_ratings)
