"""What ships in data/uploads about the languages that a list may be in."""

from functools import cache
from importlib.resources import files


def _text(name: str) -> str:
    return files("data").joinpath(f"uploads/{name}.txt").read_text("utf-8")


@cache
def by_language(name: str) -> dict[str, list[str]]:
    """Of a file whose lines each begin with a language's code."""
    return {code: rest for code, *rest in map(str.split, _text(name).splitlines())}


def proper_names() -> list[str]:
    """In lower case, and without accents. Many are ordinary words too."""
    return _text("names").split()
