"""Prints the lowest version that pyproject.toml allows of each dependency, for pip install -r."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
for line in (*project["dependencies"], *project["optional-dependencies"]["languages"]):
    requirement = Requirement(line)
    [lowest] = (each.version for each in requirement.specifier if each.operator == ">=")
    print(f"{requirement.name}=={lowest}")
