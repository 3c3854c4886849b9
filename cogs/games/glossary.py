"""A few words' meanings, under a review or a recap."""

from collections.abc import Iterable

from bot.words.meanings import Meaning
from bot.words.spelling import Spelling
from cogs.framework.screens.text import plain


def glossary(meanings: Iterable[Meaning], spelling: Spelling) -> list[str]:
    return [
        f"📖 **{spelling.capitals(each.word)}** · {plain(each.definition)}" for each in meanings
    ]
