def test_define_reads_typed_words_and_gives_each_a_row(doublets):
    rows = doublets("define", "ＭＯＵＳＥ,", "mice colx", "half-wit", "bastard", "--json").json
    mouse = "a small rodent with a long tail"
    assert rows == [
        {"word": "mouse", "accepted": True, "definition": mouse},
        {"word": "mice", "accepted": True, "definition": f"plural of mouse: {mouse}"},
        {"word": "colx", "accepted": False, "definition": None},
        {"word": "half-wit", "accepted": False, "definition": None},
        {"word": "bastard", "accepted": True, "definition": None},
    ]
    assert doublets("define", "mouse", "colx").out == f"mouse: {mouse}\ncolx: (not accepted)\n"
    refused = doublets("define", "mouse", "123")
    assert (refused.status, refused.out) == (2, "") and "no word in “123”" in refused.err


def test_a_list_in_another_language_gets_no_english_meaning(doublets, tmp_path):
    (tmp_path / "de.txt").write_text("gift\nboot\nhaus\nmaus\nbär\nschön\nzwei\n", "utf-8")
    rows = doublets("define", "gift", "-d", "de.txt", "--json").json
    assert rows == [{"word": "gift", "accepted": True, "definition": None}]


def test_typed_accents_and_capitals_are_kept_when_they_make_a_word(doublets):
    def shown(language, typed):
        rows = doublets("define", typed, "--language", language, "--json").json
        return " ".join(row.get("spelling", row["word"]) for row in rows)

    assert shown("fr", "péché PÉCHÉ Pèche pe\u0301che\u0301") == "péché péché pèche péché"
    assert shown("fr", "peche pëche foret marche MARCHE") == "pêche pêche forêt marche marché"
    assert shown("pt", "avô avó") == "avô avó"
    assert shown("de", "Essen essen ESSEN hund Schön") == "Essen essen essen Hund schön"


def test_a_language_picks_its_bundled_dictionary(doublets):
    def run(*arguments):
        return doublets(*arguments, "--language", "es")

    assert run("define", "CAFE", "año", "--json").json == [
        {"word": "cafe", "accepted": True, "definition": None, "spelling": "café"},
        {"word": "año", "accepted": True, "definition": None},
    ]
    assert run("solve", "NIÑO", "piña", "--json").json[0]["moves"] == 2
    assert "niño" in run("shift", "nino").out
    assert run("generate", "ladder", "--related").status == 2
    refused = doublets("dictionary", "words", "--language", "it")
    assert refused.status == 2 and "en, de, es, fr, pt" in refused.err
