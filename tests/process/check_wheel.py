"""Checks a built wheel's size and licences. Its path is the one argument."""

import sys
from pathlib import Path
from zipfile import ZipFile

from tests.support.licences import without_one_licence

MOST_MIB = 15


def check(wheel: Path) -> None:
    mib = wheel.stat().st_size / 2**20
    assert mib < MOST_MIB, f"The wheel is {mib:.1f} MiB, and must stay under {MOST_MIB}"
    with ZipFile(wheel) as archive:
        files = [name for name in archive.namelist() if name.startswith("data/")]
    assert files, "The wheel has no data"
    unclear = without_one_licence(files)
    assert not unclear, f"Each needs exactly one row in a README's table of licences: {unclear}"
    print(f"The wheel is {mib:.1f} MiB, and its {len(files)} data files have one licence each.")


if __name__ == "__main__":
    check(Path(sys.argv[1]))
