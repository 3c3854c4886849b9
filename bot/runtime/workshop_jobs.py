"""What passes between the bot and its workshop."""

import pickle
from collections.abc import Callable
from io import BytesIO
from struct import Struct
from typing import Any, NamedTuple

from bot.i18n import Language, catalogues

REPLY_HEADER = Struct("!QQ")
"""A job's number, and the size of its pickled outcome."""


class Job(NamedTuple):
    work: Callable[..., Any]
    arguments: tuple[object, ...]


class WorkshopError(Exception):
    """A bug in a job, or a workshop that keeps stopping."""


def pickled(job: Job) -> bytes:
    """A language goes as its code."""
    pickler = pickle.Pickler(output := BytesIO())
    pickler.dispatch_table = {Language: lambda each: (catalogues.language, (each.code,))}
    pickler.dump(job)
    return output.getvalue()
