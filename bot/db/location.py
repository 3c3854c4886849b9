"""Where the data is: in a SQLite file, or on a PostgreSQL server."""

import re
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from bot.errors import OperatorError

# Strict, because libpq would take part of an odd password for a host or a port, and print it.
_HOST = r"(?:\[[\da-fA-F:.]+\]|[\w.%-]*)(?::\d+)?"
_URL = re.compile(
    rf"postgres(?:ql)?://(?:[^@/?\s]*@)?(?P<place>{_HOST}(?:,{_HOST})*(?:/[^@?\s]*)?)(?:\?[^@\s]*)?"
)
BAD_URL = (
    "DOUBLETS_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE. "
    "In a password, write @ as %40, / as %2F, ? as %3F, % as %25 and a space as %20."
)


@dataclass(frozen=True)
class Url:
    secret: str = field(repr=False)
    place: str

    def __str__(self) -> str:
        return f"postgresql://{self.place}"


def read_url(text: str) -> Url:
    if not (found := _URL.fullmatch(text.strip())):
        raise OperatorError(BAD_URL)
    if not find_spec("psycopg"):
        raise OperatorError(
            "DOUBLETS_DATABASE_URL needs the postgres extra. "
            "In a clone, run: pip install '.[postgres]'"
        )
    return Url(found[0], found["place"])


Location = Path | Url
