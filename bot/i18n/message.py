"""A message from the catalogue, with its values."""

from abc import abstractmethod
from datetime import date

from bot.i18n.language import Language


class Phrase:
    """Anything whose words depend on the reader's language. Not an ABC: those are slow to test."""

    @abstractmethod
    def render(self, language: Language) -> str: ...

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __str__(self) -> str:
        """An f-string would fix the language before the reader is known."""
        raise TypeError(f"Render this phrase, or pass it as a value: {vars(self)}")


Text = str | Phrase
"""A `str` is the same in every language: a name, a puzzle's word, or punctuation."""


def render(text: Text, language: Language) -> str:
    return text if isinstance(text, str) else text.render(language)


class Message(Phrase):
    """A whole sentence or label. Write its key as a literal, so that it can be extracted.

    `{name}` stands for a value, and `{name:,}` for a number with its digits grouped.
    """

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values

    def render(self, language: Language) -> str:
        template = language.singular(self.key)
        return fill(template, self.values, language) if self.values else template.format()


class Plural(Message):
    """A message whose form depends on `{count}`."""

    def __init__(self, key: str, many: str, count: int, /, **values: object) -> None:
        super().__init__(key, count=count, **values)
        self.many, self.count = many, count

    def render(self, language: Language) -> str:
        return fill(language.plural(self.key, self.many, self.count), self.values, language)


def fill(template: str, values: dict[str, object], language: Language) -> str:
    shown = values.copy()
    for name, value in values.items():
        if type(value) is str:
            continue
        if isinstance(value, Phrase):
            shown[name] = value.render(language)
        elif isinstance(value, tuple):
            shown[name] = ", ".join(render(each, language) for each in value)
        elif not language.has_python_numbers and isinstance(value, int | float):
            shown[name] = _Number(value, language)
        elif isinstance(value, date):
            shown[name] = language.date_to_type(value)
    return template.format_map(shown)


class _Number:
    def __init__(self, value: float, language: Language) -> None:
        self._value, self._language = value, language

    def __format__(self, spec: str) -> str:
        return self._language.number(self._value, spec)
