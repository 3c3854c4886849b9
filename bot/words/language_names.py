"""What a word list's language is called in the reader's own."""

from bot.i18n import Language, Message, Phrase

# Where the name that moderators may type is not the one that Babel has in English.
_OWN_NAMES = {
    "bn": Message("Bengali"),
    "fy": Message("Frisian"),
    "gd": Message("Gaelic"),
    "mi": Message("Maori"),
    "nb": Message("Norwegian"),
    "nn": Message("Nynorsk"),
}


def own_name(code: str) -> str:
    """What its speakers call a language, so that they find it whatever language they are shown."""
    from babel import Locale

    return str(Locale.parse(code).languages[code]).capitalize()


class LanguageName(Phrase):
    def __init__(self, code: str) -> None:
        self.code = code

    def render(self, language: Language) -> str:
        from babel import Locale  # Slow to load, and most commands name no language.

        if own := _OWN_NAMES.get(self.code):
            return own.render(language)
        return str(Locale.parse(language.code).languages.get(self.code, self.code))
