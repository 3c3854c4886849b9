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
_PERSIAN_ARABIC = "ءآأؤإئابپةتٹثجچحخدڈذرڑزژسشصضطظعغفقكکگلمنںهھہوىيیے"
_USUAL_ORDER = {
    letter: (ord(run[0]), at)
    for run in (_CYRILLIC, _PERSIAN_ARABIC)
    for at, letter in enumerate(run)
}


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
    return "".join(sorted(letters, key=_place))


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


def _place(letter: str) -> tuple[int, int, str]:
    if letter in _USUAL_ORDER:
        return *_USUAL_ORDER[letter], ""
    parts = unicodedata.normalize("NFD", letter)
    base = _BASE_LETTERS.get(parts[0], parts[0])
    return *_USUAL_ORDER.get(base, (ord(base), 0)), parts
