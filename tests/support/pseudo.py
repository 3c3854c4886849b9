"""A made-up translation: the real catalogue in Greek letters, so that any Latin word is a leak."""

import re
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from string import ascii_lowercase

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from bot.i18n import Language, catalogues
from data.catalogue import CATALOGUE

_GREEK = "αβγδεζηθικλμνξοπρστυφχψωϊϋ"
_TO_GREEK = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), _GREEK + _GREEK.upper())


def disguised(english):
    parts = re.split(r"(\{.*?\})", english)
    return "".join(part if part.startswith("{") else part.translate(_TO_GREEK) for part in parts)


@cache
def pseudo_catalogue():
    """As the bytes of a .po file."""
    catalogue, written = Catalog("el", fuzzy=False), BytesIO()
    with CATALOGUE.open("rb") as file:
        for message in read_po(file):
            if message.pluralizable:
                catalogue.add(message.id, tuple(map(disguised, message.id)))
            elif message.id and "CLDR" not in str(message.auto_comments):
                catalogue.add(message.id, disguised(message.id), context=message.context)
    write_po(written, catalogue, width=0)
    return written.getvalue()


@cache
def pseudo_language():
    compiled = catalogues.compiled(pseudo_catalogue().decode())
    return Language("el", GNUTranslations(BytesIO(compiled)))
