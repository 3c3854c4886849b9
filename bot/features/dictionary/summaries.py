"""The line that each change of dictionary leaves in the history."""

from collections.abc import Mapping
from enum import Enum, auto

from bot.i18n import Storable, Template


class Change(Enum):
    """What happened to a word."""

    ADDED = auto()
    REMOVED = auto()
    BLOCKED = auto()
    UNBLOCKED = auto()


_WORDS_NAMED = 5

UPLOADED = Template("dictionary.uploaded", "Uploaded {count:,} word", "Uploaded {count:,} words")
_ADDED = Template("dictionary.added", "Added {words}")
_BLOCKED = Template("dictionary.blocked", "Blocked {words}")
_AND_MORE = Template(
    "dictionary.and_more", "{items} and {count:,} more", "{items} and {count:,} more"
)
_ROLLED_BACK = Template("dictionary.rolled_back", "Rolled back to version {number}")
# Translators: a rollback, then one of its effects.
_WITH_EFFECT = Template("dictionary.with_effect", "{summary}; {effect}")
# Translators: one effect of a rollback.
_EARLIER_UPLOAD = Template(
    "dictionary.effect.upload",
    "back to its upload of {count:,} word",
    "back to its upload of {count:,} words",
)
_EFFECTS = {
    # Translators: one effect of a rollback.
    Change.ADDED: Template("dictionary.effect.added", "added {words}"),
    # Translators: one effect of a rollback.
    Change.REMOVED: Template("dictionary.effect.removed", "removed {words}"),
    # Translators: one effect of a rollback.
    Change.BLOCKED: Template("dictionary.effect.blocked", "blocked {words}"),
    # Translators: one effect of a rollback.
    Change.UNBLOCKED: Template("dictionary.effect.unblocked", "unblocked {words}"),
}


def edited(words: list[str], *, block: bool) -> Storable:
    return (_BLOCKED if block else _ADDED)(words=_in_brief(words))


def rolled_back(
    number: int, upload_size: int | None, words: Mapping[Change, list[str]]
) -> Storable:
    effects = [] if upload_size is None else [_EARLIER_UPLOAD(count=upload_size)]
    effects += [_EFFECTS[change](words=_in_brief(each)) for change, each in words.items()]
    summary = _ROLLED_BACK(number=number)
    for effect in effects:
        summary = _WITH_EFFECT(summary=summary, effect=effect)
    return summary


def _in_brief(words: list[str]) -> tuple[str, ...] | Storable:
    named, more = tuple(words[:_WORDS_NAMED]), len(words) - _WORDS_NAMED
    return _AND_MORE(items=named, count=more) if more > 0 else named
