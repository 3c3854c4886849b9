"""What a table's headings say about its columns."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto

from bot.words.importing.languages import CODES_BY_NAME


class Label(Enum):
    """In order of precedence: a `frequency rank` is no count, and a `word count` is no word."""

    NUMBER = auto()
    COUNT = auto()
    OTHER = auto()
    WORD = auto()
    LANGUAGE = auto()


# Not shown: input to match.
_NAMES = {
    Label.NUMBER: """rank ranking rang rango platz position id index no nr num # line row length len
        letters länge longueur longitud score points punkte level difficulty year page ранг""",
    Label.COUNT: """count counts freq frequency frequencies freqcount occurrences uses zipf anzahl
        häufigkeit frequenz fréquence frecuencia frequenza frequência frequentie frekvens antal
        aantal częstość частота количество""",
    Label.OTHER: """definition definitions meaning meanings description translation pos speech type
        category note notes comment comments remarks example examples hint hints clue clues
        translations synonyms bedeutung erklärung wortart übersetzung définition traduction
        definición significado traducción значение""",
    Label.WORD: """word words wordlist headword lemma term terms entry token vocabulary spelling
        answer solution wort wörter begriff mot mots palabra palabras parola parole palavra palavras
        woord woorden ord sana słowo slovo kelime слово слова дума λέξη""",
    Label.LANGUAGE: " ".join(CODES_BY_NAME),
}
_NAME_SETS = {label: frozenset(names.split()) for label, names in _NAMES.items()}
WORD_LABELS = (Label.WORD, Label.LANGUAGE)
"""Those that head a column of words."""


def label_of(heading: str) -> Label | None:
    parts = re.findall(r"#|[^\W\d_]+", unicodedata.normalize("NFC", heading[:100]).lower())
    if len(parts) > 3:
        return None
    return next((label for label in Label if _NAME_SETS[label].intersection(parts)), None)


def is_header(cells: Sequence[str]) -> bool:
    """Known headings only, for the words and for something else."""
    labels = set(map(label_of, cells[:10]))
    return len(labels) > 1 and None not in labels and not labels.isdisjoint(WORD_LABELS)
