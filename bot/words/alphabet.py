"""The letters of the shift dial, in order."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from string import ascii_lowercase

from bot.words.language_data import by_language
from bot.words.spelling import Spelling

# Latin letters that Unicode does not take apart, and the letter that each follows.
_BASE_LETTERS = dict(zip("æðđħıłŋøœßþəŧ", "addhilnoostet", strict=True))
# Code points put the letters that Russian lacks, and ё, after я.
_CYRILLIC = "аәбвгґғдђѓеёєжзѕиіїйјкқлљмнңњоөпрстћќуўұүфхһцчџшщъыьэюя"
# They also put the letters of Persian and Urdu after all those of Arabic.
_PERSIAN = "ءآاأإبپتٹثجچحخدڈذرڑزژسشصضطظعغفقكکگلمنںوؤهةہھيیئے"
_ACCENT = re.compile("[\u0300-\u036f]")
# German's ß and Spanish's ñ are in one word in a hundred; the é of German's loans is far rarer.
_WORDS_PER_RARE_LETTER = 1000
# The share of a list's letters that must be a language's, if it is named and if it is not.
_FITS_NAMED, _FITS_UNNAMED = 0.8, 0.99


def dial_for(words: Collection[str], spelling: Spelling) -> str:
    """The language's own letters, if it is named or they plainly show it. Else the list's."""
    used, uses = alphabet_of(words, spelling.language), Counter("".join(words))
    exemplars, named = by_language("letters"), spelling.language
    fits: dict[str, float] = {}
    for code in exemplars.keys() & {named} if named else exemplars:
        # CLDR groups a letter with its variants, such as Swedish's é, which the list must use.
        letters = [c for group in exemplars[code] for c in group if c in used or _leads(c, group)]
        dial = "".join(dict.fromkeys("".join(map(spelling.normalise, letters))))
        # Letters of their own show a language, as ğ does. Variants such as é are in too many.
        special = {group[0] for group in exemplars[code]}.intersection(dial) - set(ascii_lowercase)
        if named or (special and special.issubset(used)):
            fits[dial] = sum(uses[letter] for letter in dial) / uses.total()
    enough = max([_FITS_NAMED if named else _FITS_UNNAMED, *fits.values()])
    best = [dial for dial, fit in fits.items() if fit == enough]
    return best[0] if len(best) == 1 else used


def _leads(letter: str, group: str) -> bool:
    return letter == group[0] and letter.isalpha()


def alphabet_of(words: Collection[str], language: str | None = None) -> str:
    """The letters of the list's main script. Loan words don't lengthen the dial."""
    uses = Counter("".join(words))
    scripts: Counter[str] = Counter()
    for letter, count in uses.items():
        scripts[_script(letter)] += count
    main = max(sorted(scripts), key=scripts.__getitem__)
    if main == "LATIN" and language == "en":
        return ascii_lowercase
    letters = {
        letter
        for letter, count in uses.items()
        if _script(letter) in (main, "COMBINING")
        and not (_is_accented(letter) and count * _WORDS_PER_RARE_LETTER < len(words))
    }
    if main == "LATIN":
        letters.update(ascii_lowercase)
    order = _PERSIAN if "ی" in letters else _CYRILLIC
    return "".join(sorted(letters, key=lambda letter: _place(letter, order)))


def _is_accented(letter: str) -> bool:
    return letter in _BASE_LETTERS or bool(_ACCENT.search(unicodedata.normalize("NFD", letter)))


def _script(letter: str) -> str:
    script = re.split("[ -]", unicodedata.name(letter, ""))[0]
    return "CJK" if script in ("HIRAGANA", "KATAKANA") else script


def _place(letter: str, order: str) -> tuple[int, int, str]:
    """Where `order` has it, else after its base letter, else by code point."""
    if letter == "ı":
        return 1, ord("i"), ""  # The one letter that comes before its base: H I İ J.
    parts = letter if letter in order else unicodedata.normalize("NFD", letter)
    base = _BASE_LETTERS.get(parts[0], parts[0])
    return (0, order.index(base), parts) if base in order else (1, ord(base), parts)
