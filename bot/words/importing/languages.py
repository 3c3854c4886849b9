"""The codes and names by which a list's language may be given."""

import re

from bot.errors import Refusal
from bot.words.importing.report import excerpt

# Not shown: input to match.
_LANGUAGES = """
af Afrikaans, am Amharic, ar Arabic, az Azerbaijani, be Belarusian, bg Bulgarian, bn Bengali,
br Breton, bs Bosnian, ca Catalan, cs Czech, cy Welsh, da Danish, de German, el Greek, en English,
eo Esperanto, es Spanish, et Estonian, eu Basque, fa Persian, fi Finnish, fil Filipino, fo Faroese,
fr French, fy Frisian, ga Irish, gd Gaelic, gl Galician, gu Gujarati, ha Hausa, haw Hawaiian,
he Hebrew, hi Hindi, hr Croatian, hu Hungarian, hy Armenian, id Indonesian, is Icelandic,
it Italian, ja Japanese, ka Georgian, kk Kazakh, kn Kannada, ko Korean, ku Kurdish, ky Kyrgyz,
la Latin, lb Luxembourgish, lt Lithuanian, lv Latvian, mi Maori, mk Macedonian, ml Malayalam,
mn Mongolian, mr Marathi, ms Malay, mt Maltese, nb Norwegian, ne Nepali, nl Dutch, nn Nynorsk,
oc Occitan, pa Punjabi, pl Polish, pt Portuguese, ro Romanian, ru Russian, sh Serbo-Croatian,
sk Slovak, sl Slovenian, so Somali, sq Albanian, sr Serbian, sv Swedish, sw Swahili, ta Tamil,
te Telugu, th Thai, tr Turkish, uk Ukrainian, ur Urdu, uz Uzbek, vi Vietnamese, xh Xhosa,
yi Yiddish, yo Yoruba, zh Chinese, zu Zulu
"""
_NAMES: dict[str, str] = dict(re.findall(r"(\w+) ([\w-]+)", _LANGUAGES))
CODES_BY_NAME = {name.lower(): code for code, name in _NAMES.items()} | {
    "deutsch": "de",
    "español": "es",
    "farsi": "fa",
    "français": "fr",
    "português": "pt",
    "slovene": "sl",
    "tagalog": "fil",
}
_OTHER_CODES = {"no": "nb", "tl": "fil"}


def language_code(text: str | None) -> str | None:
    """`de` for de, de-DE or German."""
    name = (text or "").strip().lower()
    if not name:
        return None
    first = re.split(r"[-_ (]", name)[0]
    code = CODES_BY_NAME.get(name) or (CODES_BY_NAME | _OTHER_CODES).get(first, first)
    if code not in _NAMES:
        raise Refusal(
            "“{text}” is not a language I know. "
            "Give a code or an English name, such as de or German, or leave it out.",
            text=excerpt(text or ""),
        )
    return code
