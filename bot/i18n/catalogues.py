"""The languages that have a catalogue in data/locales. Each is read when it is first needed."""

from functools import cache
from pathlib import Path

import data
from bot.i18n.language import ENGLISH

LOCALES = Path(data.__file__).with_name("locales")


@cache
def codes() -> tuple[str, ...]:
    return ENGLISH.code, *sorted(path.parent.name for path in LOCALES.glob("*/doublets.po"))
