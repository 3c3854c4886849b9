"""The letters of the shift dial, in order."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from string import ascii_lowercase

from bot.errors import Refusal
from bot.words.entries import is_letters
from bot.words.report import excerpt
from bot.words.spelling import Spelling

# Latin letters that Unicode does not take apart, and the letter that each follows.
_BASE_LETTERS = dict(zip("æðđħıłŋøœßþəŧ", "addhilnoostet", strict=True))
# Code points put the letters that Russian lacks, and ё, after я.
_CYRILLIC = "аәбвгґғдђѓеёєжзѕиіїйјкқлљмнңњоөпрстћќуўұүфхһцчџшщъыьэюя"
# They also put the letters of Persian and Urdu after all those of Arabic.
_PERSIAN = "ءآاأإبپتٹثجچحخدڈذرڑزژسشصضطظعغفقكکگلمنںوؤهةہھيیئے"


def alphabet_of(words: Collection[str]) -> str:
    """The letters of the list's main script. A few foreign words don't lengthen the dial."""
    uses = Counter("".join(words))
    scripts: Counter[str] = Counter()
    for letter, count in uses.items():
        scripts[_script(letter)] += count
    main = max(sorted(scripts), key=scripts.__getitem__)
    letters = {letter for letter in uses if _script(letter) in (main, "COMBINING")}
    if main == "LATIN":
        letters.update(ascii_lowercase)
    order = _PERSIAN if "ی" in letters else _CYRILLIC
    return "".join(sorted(letters, key=lambda letter: _place(letter, order)))


def chosen_alphabet(text: str, spelling: Spelling) -> str:
    """A moderator's own dial."""
    letters = spelling.normalise(re.sub(r"[\s,]+", "", text))
    if len(letters) < 2 or not is_letters(letters):
        raise Refusal(f"“{excerpt(text)}” is not an alphabet. Write out every letter, in order.")
    letter, count = Counter(letters).most_common(1)[0]
    if count > 1:
        folded = " once accents are folded" if spelling.fold_accents else ""
        raise Refusal(f"The alphabet has “{letter}” more than once{folded}. Give each letter once.")
    return letters


def _script(letter: str) -> str:
    script = re.split("[ -]", unicodedata.name(letter, ""))[0]
    return "CJK" if script in ("HIRAGANA", "KATAKANA") else script


def _place(letter: str, order: str) -> tuple[int, int, str]:
    """Where `order` has it, else after its base letter, else by code point."""
    parts = letter if letter in order else unicodedata.normalize("NFD", letter)
    base = _BASE_LETTERS.get(parts[0], parts[0])
    return (0, order.index(base), parts) if base in order else (1, ord(base), parts)
