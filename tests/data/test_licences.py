"""The wheel ships all of data/. CI checks the built one too, with tests.process.check_wheel."""

import re
import tomllib

from tests.support.licences import ROOT, statements, without_one_licence


def test_every_data_file_has_exactly_one_licence():
    paths = (path.relative_to(ROOT) for path in ROOT.glob("data/**/*") if path.is_file())
    files = [path.as_posix() for path in paths if "__pycache__" not in path.parts]
    assert "data/packs/fr/by-frequency.txt" in files
    assert without_one_licence([*files, "data/unlisted.txt"]) == {"data/unlisted.txt": []}


def test_every_row_covers_a_file_and_gives_credit():
    assert [each for each in statements() if not (each.files and each.credit)] == []


def test_the_notices_that_the_readmes_link_exist():
    for readme in {each.readme for each in statements()}:
        for link in re.findall(r"\]\(([^):]*licences/[^)]+)\)", readme.read_text(encoding="utf-8")):
            assert (readme.parent / link).is_file(), (readme, link)


def test_the_package_declares_the_stated_licences_and_carries_every_notice():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    stated = {each.licence.replace("Notice", "LicenseRef-word-lists") for each in statements()}
    assert set(project["license"].split(" AND ")) == stated
    notices = {file for each in statements() if each.licence == "Notice" for file in each.files}
    carried = (path for pattern in project["license-files"] for path in ROOT.glob(pattern))
    assert notices <= {path.relative_to(ROOT).as_posix() for path in carried}
