"""Arranging whole messages, lists and dates, without choosing their language yet."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date

from bot.i18n.language import Language
from bot.i18n.message import Message, Phrase, Plural, Text, fill, render


class _Later(Phrase):
    """A function and its arguments, where a closure couldn't come back from the child process."""

    def __init__(self, function: Callable[..., str], *arguments: object) -> None:
        self._function, self._arguments = function, arguments

    def render(self, language: Language) -> str:
        return self._function(*self._arguments, language)


class Remembered(Phrase):
    """For words that are shown again and again: each language's are worked out once."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._rendered: dict[Language, str] = {}

    def render(self, language: Language) -> str:
        if language not in self._rendered:
            self._rendered[language] = render(self._text, language)
        return self._rendered[language]


def layout(template: str, /, **values: object) -> Phrase:
    """Markdown and signs around values. The template has no words, so it is not translated."""
    return _Later(fill, template, values)


def joined(separator: str, parts: Iterable[Text | None]) -> Phrase:
    """Parts that each stand alone, such as lines. None is left out."""
    return _Later(_join, separator, [part for part in parts if part is not None])


def styled(text: Text, style: Callable[[str], str]) -> Phrase:
    """For what can be done only to finished words, such as escaping or clipping them."""
    return _Later(_style, text, style)


def labelled(label: Text, value: Text | tuple[Text, ...]) -> Phrase:
    # Translators: only the punctuation may differ.
    return Message("{label}: {value}", label=label, value=value)


def listed(items: Sequence[Text], most: int) -> Text:
    if len(items) > most:
        shown, more = tuple(items[:most]), len(items) - most
        return Plural("{items} and {count:,} more", "{items} and {count:,} more", more, items=shown)
    if len(items) > 1:
        return Message("{items} and {last}", items=tuple(items[:-1]), last=items[-1])
    return items[0] if items else ""


def long_date(iso: str) -> Phrase:
    # Translators: a CLDR date pattern, for Monday 4 January.
    return _Later(_date, iso, Message("EEEE d MMMM"))


def short_date(iso: str) -> Phrase:
    # Translators: a CLDR date pattern, for 4 Jan.
    return _Later(_date, iso, Message("d MMM"))


def month_name(iso: str) -> Phrase:
    # Translators: a CLDR date pattern, for January 2027.
    return _Later(_date, f"{iso[:7]}-01", Message("LLLL y"))


def _join(separator: str, parts: list[Text], language: Language) -> str:
    return separator.join([render(part, language) for part in parts])


def _style(text: Text, style: Callable[[str], str], language: Language) -> str:
    return style(render(text, language))


def _date(iso: str, pattern: Message, language: Language) -> str:
    return language.date(date.fromisoformat(iso), pattern.render(language))
