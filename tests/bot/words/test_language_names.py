from gettext import NullTranslations

from bot.i18n import ENGLISH, Language
from bot.words.importing.languages import CODES_BY_NAME, language_code
from bot.words.language_names import LanguageName


def test_the_english_name_shown_is_one_that_a_moderator_can_type():
    for code in CODES_BY_NAME.values():
        assert CODES_BY_NAME[LanguageName(code).render(ENGLISH).lower()] == code


def test_a_language_is_named_in_the_readers_own():
    french = Language("fr", NullTranslations())
    assert LanguageName(language_code("German")).render(french) == "allemand"
