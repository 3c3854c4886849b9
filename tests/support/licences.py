"""The licence of each file under data/, as the tables in its READMEs state it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
_TABLE = re.compile(r"^\| Files \| Licence \| Credit \|\n[-|]+\n((?:\|.*\n)+)", re.MULTILINE)


class Statement(NamedTuple):
    readme: Path
    pattern: str
    licence: str
    credit: str

    @property
    def files(self) -> list[str]:
        found = filter(Path.is_file, self.readme.parent.glob(self.pattern))
        return [path.relative_to(ROOT).as_posix() for path in found]


def statements() -> Iterator[Statement]:
    for readme in sorted(ROOT.glob("data/**/README.md")):
        for row in "".join(_TABLE.findall(readme.read_text(encoding="utf-8"))).splitlines():
            files, licence, credit = (cell.strip() for cell in row.strip("|").split("|"))
            for pattern in re.findall(r"`(.+?)`", files):
                yield Statement(readme, pattern, re.sub(r"\[(.+)\]\(.+\)", r"\1", licence), credit)


def without_one_licence(files: list[str]) -> dict[str, list[str]]:
    """Those of the files that no row covers, or that several do, with the licences given."""
    given: dict[str, list[str]] = {file: [] for file in files}
    for statement in statements():
        for file in given.keys() & statement.files:
            given[file].append(statement.licence)
    return {file: licences for file, licences in given.items() if len(licences) != 1}
