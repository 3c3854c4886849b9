"""The languages that have a catalogue in data/locales. Each is read when it is first needed."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

import data
from bot.i18n.language import ENGLISH, Language

LOCALES = Path(data.__file__).with_name("locales")


def path_of(code: str) -> Path:
    return LOCALES / code / "doublets.po"


@cache
def codes() -> tuple[str, ...]:
    return ENGLISH.code, *sorted(path.parent.name for path in LOCALES.glob("*/doublets.po"))


@cache
def code_for(locale: str) -> str:
    """Discord's pt-BR is served by pt_BR, else by pt, else in English."""
    wanted = locale.replace("-", "_"), locale.partition("-")[0]
    return next((code for code in wanted if code in codes()), ENGLISH.code)


@cache
def language(code: str | None) -> Language:
    if code is None or code not in codes()[1:]:
        return ENGLISH
    return Language(code, read(code))


def read(code: str) -> NullTranslations:
    """Not cached, so that a caller who wants a few texts keeps no whole language in memory."""
    if code not in codes()[1:]:
        return NullTranslations()
    return GNUTranslations(BytesIO(compiled_file(path_of(code))))


@cache
def compiled_file(path: Path) -> bytes:
    """Compiling is the slow part, and its result is small."""
    return compiled(path.read_text("utf-8"))


def compiled(source: str) -> bytes:
    """As a .mo file. A fuzzy or missing translation is left out, so its English shows."""
    import polib  # The command line must start fast without it.

    return polib.pofile(source, encoding="utf-8").to_binary()
