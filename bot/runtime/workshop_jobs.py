"""What passes between the bot and its workshop."""

import pickle
from collections.abc import Callable
from io import BytesIO
from struct import Struct
from typing import Any, NamedTuple

from bot.i18n import Language, catalogues
from bot.runtime.kept_lexicons import Shelf
from bot.words.edits import Edits
from bot.words.spelling import Spelling

REPLY_HEADER = Struct("!QQ")
"""A job's number, and the size of its pickled outcome."""


class Words(NamedTuple):
    """What a lexicon is made from."""

    packed: bytes | None
    spelling: Spelling
    edits: Edits
    lasting: bool


class Job(NamedTuple):
    work: Callable[..., Any]
    arguments: tuple[object, ...]
    shelf: Shelf | None = None
    """Names the lexicon that goes before the arguments."""
    words: Words | None = None
    """Sent only once the workshop has answered `WordsWanted`."""


class WordsWanted:
    """The outcome of a job whose lexicon the workshop doesn't have."""


class WorkshopError(Exception):
    """A bug in a job, or a workshop that keeps stopping."""


def pickled(job: Job) -> bytes:
    """A language goes as its code."""
    pickler = pickle.Pickler(output := BytesIO())
    pickler.dispatch_table = {Language: lambda each: (catalogues.language, (each.code,))}
    pickler.dump(job)
    return output.getvalue()
