"""Right values in the Portuguese lists."""

import pytest

from bot.words.bundled import bundled


@pytest.fixture(scope="module")
def words():
    return bundled("pt")


def played(words, text):
    return set(map(words.spelling.normalise, text.split()))


def test_everyday_words_of_brazil_are_common_with_their_inflections(words):
    assert played(words, "ônibus garota gol amigos foi vamos crê durmo educação") <= words.common


def test_portugals_own_words_are_accepted_and_not_shown(words):
    assert played(words, "ecrã golo gajo facto sandes") <= words.accepted - words.common


def test_names_foreign_words_and_coarse_words_are_not_common(words):
    assert not played(words, "maria paulo silva show site merda bunda rapariga") & words.common


def test_ends_are_pleasant_and_uninflected(words):
    assert played(words, "gato maçã praia janela estrela") <= words.ends
    assert not played(words, "gatos linda deve morte roubo") & words.ends


def test_obscenities_are_refused_and_words_with_an_innocent_sense_are_not(words):
    assert played(words, "puta putas fodeu caralho viado cona") <= words.offensive
    assert played(words, "cágado veado pinto rola piranha") <= words.accepted - words.common


def test_a_verb_clipped_for_a_pronoun_is_no_word(words):
    assert not played(words, "amamo falamo golpeá") & words.accepted


def test_obscure_short_words_are_no_short_cuts_and_known_ones_stay(words):
    assert not played(words, "ubucu guexa ptero jiti usia") & words.accepted
    assert played(words, "lerdo lerda gosma bumbo gafes memes cuíca blefe") <= words.accepted


def test_words_are_shown_as_brazil_spells_them(words):
    shown = [words.spellings.get(word, word) for word in ("acao", "genio", "bebe", "maca", "casa")]
    assert shown == ["ação", "gênio", "bebê", "maçã", "casa"]
    assert words.spellings["judo"] == "judô"
    assert "aquela" not in words.spellings


@pytest.mark.parametrize(
    "forms",
    [
        pytest.param("ouça diga fique fosse quiser tenha venha", id="subjunctive"),
        pytest.param("ride vinde podes tens queres falaste sabeis", id="tu and vós"),
        pytest.param("fizera dera faria direi", id="other tenses"),
        pytest.param("lhe lhes vos", id="clitic"),
        pytest.param("perca percas chegas tornas", id="verb form that a noun's spelling let in"),
        pytest.param("soros ódios matos leites", id="rare plural"),
        pytest.param("judeu cigano câncer matar gorda burra", id="unkind on a lock"),
    ],
)
def test_some_real_words_are_played_and_never_shown(words, forms):
    assert played(words, forms) <= words.accepted - words.common


def test_the_spoken_forms_of_everyday_verbs_are_common(words):
    assert played(words, "falo fala falam falei falou falava falando falado coube") <= words.common


def test_a_word_that_folds_to_a_coarse_one_is_never_shown(words):
    assert played(words, "caça caças coco cágado") <= words.accepted - words.common


def test_loanwords_are_accepted_with_their_plurals(words):
    loans = "ninja sushi krill padel donuts blog wifi selfies kebab emojis cupcake playlist tofu"
    assert played(words, f"{loans} delivery hostel looks yakisoba") <= words.accepted
    assert not played(words, "house love with table") & words.accepted
