"""Build what the bot knows about an uploaded list's language: `python -m data.uploads.build`."""

import json
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bot.puzzles.shift.dial import MAX_DIAL_LETTERS
from bot.words.bundled import LANGUAGES
from bot.words.importing.languages import CODES_BY_NAME
from bot.words.spelling import Spelling, is_letters
from bot.words.wordlist import WORD_LENGTHS
from data.sources import SCOWL, read_lines

HERE = Path(__file__).parent
NPM = HERE.parents[1] / "build/node_modules"
CODES = sorted(set(CODES_BY_NAME.values()))
_DIGRAPH = re.compile(r"\{(.*?)\}")


def _json(package: str, name: str) -> Any:
    return json.loads("".join(read_lines(NPM / package / name, package, "npm i --prefix build")))


def _has(package: str, name: str) -> bool:
    _json(package, "package.json")
    return (NPM / package / name).exists()


def letters(code: str) -> list[str]:
    """CLDR's exemplars, grouped as it sorts them: a letter, then its variants."""
    locale = {"sh": "sr-Latn"}.get(code, code)
    if not _has("cldr-misc-full", name := f"main/{locale}/characters.json"):
        return []
    exemplars = _json("cldr-misc-full", name)["main"][locale]["characters"]["exemplarCharacters"]
    exemplars = re.sub(r"\\u(\w{4})", lambda found: chr(int(found[1], 16)), exemplars)
    # A dial has no place for a digraph, but Breton's c is only in {ch}.
    singles = set(_DIGRAPH.sub("", exemplars))
    groups = _DIGRAPH.sub(lambda found: "".join(sorted(set(found[1]) - singles)), exemplars).split()
    kept = ["".join(filter(_is_dialled, group)) for group in groups]
    return list(dict.fromkeys(filter(None, kept)))


def _is_dialled(char: str) -> bool:
    return unicodedata.category(char) in ("Ll", "Lo", "Mn", "Mc")


def coarse(code: str) -> list[str]:
    """Single words in the language's own script. The bundled languages have better lists."""
    name = {"nb": "no", "nn": "no"}.get(code, code) + ".json"
    if code in LANGUAGES or not _has("naughty-words", name):
        return []
    is_latin = code == "hi" or "a" in "".join(letters(code))  # Hindi's list is all romanised.
    words = map(Spelling(language=code).lower, _json("naughty-words", name))
    return sorted({w for w in words if is_letters(w) and bool(re.search("[a-z]", w)) == is_latin})


def names() -> list[str]:
    read_lines(SCOWL / "english-upper.10", "scowl")
    paths = [*SCOWL.glob("*-upper.*"), *SCOWL.glob("*-proper-names.*")]
    entries = (entry for path in paths for entry in read_lines(path, "scowl"))
    words = map(Spelling(fold_accents=True).normalise, entries)
    return sorted({word for word in words if word.isalpha() and len(word) in WORD_LENGTHS})


def _write(name: str, rows: Mapping[str, list[str]]) -> None:
    text = "".join(f"{code} {' '.join(row)}\n" for code, row in rows.items() if row)
    (HERE / name).write_text(text, "utf-8")


def main() -> None:
    dials = {code: letters(code) for code in CODES}
    _write("letters.txt", {c: d for c, d in dials.items() if len("".join(d)) <= MAX_DIAL_LETTERS})
    _write("coarse.txt", {code: coarse(code) for code in CODES})
    (HERE / "names.txt").write_text("".join(f"{name}\n" for name in names()), "utf-8")


if __name__ == "__main__":
    main()
