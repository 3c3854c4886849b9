"""Every way of saving one list must read as the same words, or be refused with the cause."""

import functools
import gzip
import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.i18n import ENGLISH
from bot.words.files import MAX_BYTES
from bot.words.importing import Reading, ReadOptions, known, limits, read_list
from bot.words.importing.limits import MAX_ENTRIES

WORDS = ["cold", "cord", "card", "ward", "warm", "word", "worm", "café"]
MIXED = ["plant", "cat", "window", "tree", "animal", "dog", "house", "bird"]


@pytest.fixture(autouse=True, scope="module")
def _load_bundled_tiers_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(known, "bundled_tier", functools.cache(known.bundled_tier))
        yield


def read(content: str | bytes, **options) -> Reading:
    raw = content.encode() if isinstance(content, str) else content
    return read_list(raw, ReadOptions(**options))


def lines(template: str = "{word}", words: list[str] = WORDS) -> str:
    return "".join(
        template.format(word=word, n=n, count=9000 // n, caps=word.upper(), title=word.title())
        + "\n"
        for n, word in enumerate(words, 1)
    )


def skipped(reading: Reading) -> dict[str, tuple[int, tuple[str, ...]]]:
    return {group.reason: (group.count, group.examples) for group in reading.skipped}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]
)
def test_encodings_and_line_endings(encoding, ending):
    words = [*WORDS, "résumé", "fiancée"]
    assert read(ending.join(words).encode(encoding)).words.accepted == set(words)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "вода гора дома река слово"),
        ("koi8-r", "вода гора дома река слово"),
        ("cp1250", "żółw ręka łąka świat"),
        ("cp1254", "ışık dağ şeker güneş çiçek yağmur kardeş"),
        ("cp1252", "grün süß schön"),
        ("mac-roman", "grün süß schön käse müde"),
    ],
)
def test_a_short_file_in_a_code_page(encoding, text):
    reading = read(lines(words=text.split()).encode(encoding))
    assert reading.words.accepted == set(text.split())
    assert any("not Unicode" in note.render(ENGLISH) for note in reading.notes)


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("pl", "cp1250", "żółw ręka łąka świat"),
        ("tr", "cp1254", "ışık dağ şeker"),
        ("de", "cp1252", "GRÜN SCHÖN KÄSE"),
    ],
)
def test_the_language_settles_a_short_file_s_code_page(language, encoding, text):
    reading = read(lines(words=text.split()).encode(encoding), language=language)
    assert reading.words.accepted == set(text.lower().split())


def test_an_accent_at_the_end_of_a_long_file():
    assert "café" in read("# padding\n" * 30_000 + lines()).words.accepted


LAYOUTS = [
    *map(
        lines,
        [
            "{caps}",
            "{title}",
            "  {word}\xa0",
            "\t{word}",
            "{word}\t",
            '"{word}",',
            "{n}. {word}",
            "{n}){word}",
            "{n} {word}",
            "{n}.\t{word}",
            "#{n} {word}",
            "[{n}] {word}",
            "{n} - {word}",
            "- {word}",
            "-{word}",
            "•\t{word}",
            "\uf0b7\t{word}",
            "\uf0a7 {word}",
            "\uf0b7\t{word} - chilly",
            "➢ {word}",
            "iii. {word}",
            "* **{word}**",
            "- [x] {word}",
            "{word} {count}",
            "   {count} {word}",
            "{count} {word} nn1 {n}",
            "{word}: {count}",
            "{word} ({count})",
            "{word} - chilly, icy; cool",
            "{n}. {word}: of low heat",
            "{word} (noun)",
            "{word}  # checked",
            "{word}     a meaning {caps}",
            "{caps} a meaning [n]",
            "{word},noun",
            "noun,{word}",
            "{word},a meaning, with commas",
            "{word};a meaning, with commas",
            "{word}\tchilly, icy, cool",
            '{word}\t"a stray quote',
            '{word},"two\nlines, quoted"',
            "a meaning here\t{word}",
            "{n},{word},{count}",
            "{word}/MS",
            "{word}!",
        ],
    ),
    ", ".join(WORDS) + ".",
    ", ".join(WORDS[:-1]) + " and café.",
    ", ".join(WORDS[:-1]) + ", or café",
    "; ".join(WORDS[:-1]) + " & café",
    "cold, cord, card and ward.\nwarm, word, worm and café.",
    "cold\ncord\ncard\nward\nwarm\nword, worm and café.",
    lines("{word}, chilly and icy"),
    *(
        f"{title}\n{', '.join(WORDS)}"
        for title in ["Book club words, March", "Words, March", "my list, 2024", "Our list:"]
    ),
    "Book club words, March\n" + ", ".join(WORDS).upper(),
    "Book club words, March\n" + lines(),
    "Words: " + ", ".join(WORDS),
    "First lot: cold, cord, card\nSecond lot: ward, warm, word, worm and café.",
    "- Week 1 - cold, cord, card\n- Week 2 - ward, warm, word,\nworm, café",
    "4 letters: cold cord card ward\nMore words: warm word worm café",
    "Level 1: cold, cord\nLevel 2: card, ward, warm, word, worm\nLevel 3: café",
    "First lot: cold, cord, card, ward\nSecond lot: warm, 2nd, word, ice cream, worm, café",
    "First lot:\ncold, cord, card\nSecond lot:\nward, warm, word, worm, café",
    "First lot,cold,cord,card,ward\nSecond lot,warm,word,worm,café",
    lines("{word}: of low heat") + "ice cream: sweet, soft, icy",
    "\uf0b7\tcold\no\tcord\n" + lines("\uf0a7\t{word}", WORDS[2:]),
    *(
        f"{header}\n" + lines("{word},a clue here")
        for header in ["answer,clue", "english,notes", "item,hints", "english,example sentence"]
    ),
    "clue,answer\n" + lines("{word}ish,{word}"),
    "english,notes\ncold,chilly\n" + lines(words=WORDS[1:]),
    "word,synonyms\n" + lines("{word},chilly,icy,cool"),
    " ".join(WORDS),
    "\t".join(WORDS),
    str(WORDS),
    "Our club list\n" + " ".join(WORDS),
    "Our club list\n\n" + ", ".join(WORDS),
    "Animals\n=======\n" + lines("{title}"),
    "word,cold,cord\ncard,ward,warm\nworm,café",
    "word cold\ncord card\nward warm\nworm café",
    "word,cold\ncord,card\nward,warm\nworm,café",
    "cold\ncord, card\nward\tpart of a hospital\nwarm\nword\nworm\ncafe\u0301",
    lines("{word},meaning unclear"),
    "words\n" + lines(),
    "Words\n" + lines("{caps}"),
    "# note\n// note\n; note\n```\n" + lines() + "```",
    "term,count\n" + lines("{word},{count}"),
    "#,term,uses\n" + lines("{n},{word},{count}"),
    "foo;bar\n" + lines("{word};{count}"),
    "sep=;\nreport;\nauthor;sam\nterm;count\n;-\n" + lines("{word};{count}") + ";\n;\n",
    "term;count\n" + lines("{word};10") + "total;80",
    "term;count\ncold;n/a\n" + lines("{word};{count}", WORDS[1:]),
    "cold;n/a\n" + lines("{word};{count}", WORDS[1:]),
    "notes,term\n" + lines("{word}ish,{word}"),
    "term,notes\ncold,chilly\n" + lines(words=WORDS[1:]),
    "English,German\n" + lines("{word},{word}en"),
    "| term | meaning |\n|---|---|\n" + lines("| {word} | a meaning |"),
    "8\n\tA licence\n" + lines("{word}/12,7 po:noun"),
    json.dumps(WORDS, indent=2),
    "// exported\n" + json.dumps(WORDS).replace("]", ",]"),
    f"export const WORDS: string[] = {json.dumps(WORDS)};",
    json.dumps({"name": "club", "tags": ["spring"], "words": WORDS}),
    json.dumps({"3": [], "4": WORDS}),
    json.dumps(dict.fromkeys(WORDS, 1)),
    json.dumps(dict.fromkeys(WORDS, "a meaning")),
    json.dumps([{"id": n, "kind": "noun", "word": word} for n, word in enumerate(WORDS)]),
    json.dumps([[word, 5] for word in WORDS]),
    "\n".join(json.dumps({"word": word}) for word in WORDS),
]


@pytest.mark.parametrize("text", LAYOUTS, ids=lambda text: ascii(text[:30]))
def test_layouts(text):
    assert read(text).words.accepted == set(WORDS)


@pytest.mark.parametrize("rest", ["", "\ta meaning here", ",noun", ",12"])
def test_word_on_the_first_line_is_a_word_unless_it_heads_a_column(rest):
    words = ["word", "ward", "card", "cord", "cold"]
    assert read(lines("{word}" + rest, words)).words.accepted == set(words)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("word card cold cord ward warm", True),
        ("word works world worms worry", True),
        ("word window plant cat animal", True),
        ("WORD CARD COLD CORD WARD", True),
        ("word animal cat plant window", False),
        ("word plant house tiger", False),
        ("Word card cold cord ward", False),
    ],
)
def test_the_preview_says_how_a_first_line_of_word_was_read(text, kept):
    reading = read(lines(words=text.split()))
    assert ("word" in reading.words.accepted) == kept
    assert any(
        f"read as a {'word' if kept else 'heading'}" in note.render(ENGLISH)
        for note in reading.notes
    )


@pytest.mark.parametrize(
    "title", ["Book club words, March", "Spelling words, year two", "my, list"]
)
def test_a_title_costs_a_long_run_no_words(title):
    words = [f"zu{first}{last}" for first in "bcdfghjklm" for last in "aeiou"]
    assert read(f"{title}\n{', '.join(words)}").words.accepted >= set(words)


def test_labels_before_runs_are_counted_as_headings():
    reading = read("Three letters: cat, cot, dot\nFour letters: cold, cord, card, ward")
    assert len(reading.words.accepted) == 7
    assert skipped(reading) == {
        "titles, headings and comments": (2, ("Three letters", "Four letters"))
    }


def test_a_run_read_as_a_definition_is_named():
    notes = read(lines() + "trees: oak, elm, ash").notes
    assert any("one word and its meanings: 1" in note.render(ENGLISH) for note in notes)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("first", ["BMX", "MZUNGU", "OTTOMAN", "dex"])
def test_a_list_may_start_like_a_file_signature(first, encoding):
    raw = lines(words=[first, *WORDS]).encode(encoding)
    assert read(raw).words.accepted - {first.lower()} == {*WORDS}


def test_total_is_a_word_unless_it_sums_the_column():
    assert "total" in read(lines("{word},{count}", [*WORDS, "total"])).words.accepted


def test_the_language_picks_its_column():
    text = "English,German\ncold,kalt\ndog,hund\n"
    assert read(text, language="de").words.accepted == {"kalt", "hund"}


def test_the_advice_for_two_columns_works():
    text = "word,notes\n" + lines("{word},{word}en", MIXED)
    assert read(text).words.accepted == set(MIXED)


def test_skipped_entries_are_counted_by_reason():
    extra = "Bonn\nNASA\ncard's\n'tis\nadvices%\nice cream\nox\nextraordinary\ncold\ncafÃ©\n# hi"
    assert skipped(read(lines() + extra)) == {
        "capitalised": (2, ("Bonn", "NASA")),
        "not only letters": (2, ("card's", "'tis")),
        "marked doubtful with %": (1, ("advices%",)),
        "more than one word": (1, ("ice cream",)),
        "too short": (1, ("ox",)),
        "too long": (1, ("extraordinary",)),
        "repeated": (1, ("cold",)),
        "garbled letters": (1, ("cafÃ©",)),
        "titles, headings and comments": (1, ("# hi",)),
    }


def test_examples_are_few_and_short():
    [(count, examples)] = skipped(read(lines() + lines("{word}" + "x" * 500))).values()
    assert (count, len(examples)) == (8, 3)
    assert max(map(len, examples)) < 30


def test_capitalised_entries_and_accents():
    german = "Haus\nMaße\ngrün\nkalt\n"
    assert read(german).words.accepted == {"grün", "kalt"}
    assert any("capitalised to keep" in note.render(ENGLISH) for note in read(german).notes)
    kept = read(german, keep_capitalised=True, fold_accents=True)
    assert kept.words.accepted == {"haus", "masse", "grun", "kalt"}


def test_hunspell_is_said_to_hold_stems():
    assert any(
        "stems only" in note.render(ENGLISH) for note in read("8\n" + lines("{word}/MS")).notes
    )


def test_offensive_words_are_removed_and_never_quoted():
    reading = read(lines() + "fuck\nfuck\nFuck\nfuck's\n")
    assert reading.words.accepted == set(WORDS)
    assert {"fuck", "shit"} <= reading.words.offensive
    assert skipped(reading)["offensive"] == (1, ())
    assert "uck" not in repr(reading.skipped)


def test_the_command_line_keeps_every_length_and_offensive_words():
    words = read(lines() + "a\nfuck\nextraordinary", for_server=False).words
    assert words.accepted == {*WORDS, "a", "fuck", "extraordinary"}
    assert "fuck" in words.offensive - words.common


def test_other_languages_keep_words_that_offend_in_english():
    assert "slut" in read("slut\nhus\nbok", language="sv").words.accepted


@pytest.mark.parametrize("name", ["de", "DE", "de-DE", "de_AT.UTF-8", " German ", "Deutsch"])
def test_language_names(name):
    assert read("kalt", language=name).words.spelling.language == "de"


def test_an_unknown_language_is_refused():
    with pytest.raises(Refusal, match="Germen"):
        read("kalt", language="Germen")


def zipped(name: str) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(name, lines())
    return buffer.getvalue()


REFUSED = [
    (b"", "empty"),
    (b"\xef\xbb\xbf \r\n", "empty"),
    ("[]", "empty"),
    (bytes(range(256)) * 4, "not plain text"),
    (zipped("xl/workbook.xml"), "workbook"),
    (zipped("word/document.xml"), "document"),
    (zipped("words.txt"), "archive"),
    (gzip.compress(lines().encode()), "archive"),
    (b"BM6\x03\0\0\0\0\0\x006\0\0\0(\0\0\0" + bytes(range(256)) * 3, "picture"),
    (b"MZ\x90\0\x03\0\0\0\x04\0\0\0\xff\xff" + bytes(200), "not plain text"),
    (b"%PDF-1.7\n", "document"),
    ("<!DOCTYPE html>\n<p>\ncold\n</p>", "web page"),
    ("{\\rtf1\ncold\n}", "formatted text"),
    ("SET UTF-8\nSFX S Y 1\nSFX S 0 s .", r"\.dic"),
    ("Word;Count\n", "no usable words"),
    ("1\n2\n3\n", "no usable words"),
    ("ox\nax\n", "3 to 8 letters"),
    ("1,2\n3,4\n", "No column"),
    ('["cold", "warm"', "JSON is broken"),
    ("[" * 100_000, "JSON"),
    ('{"answers": ["cold"], "guesses": ["warm"]}', "several lists"),
    (lines("{word},{word}en", MIXED), "two columns"),
    (lines("{word} some meaning here"), "could be several words"),
    ("pets: cat, dog, fish\ntrees: oak, elm, ash", "could be a heading"),
    ("farm animals: cow, pig, hen\ntrees: oak, elm, ash", "could be a heading"),
    ("4 letters: cold, cord\ntrees: oak, elm, ash", "could be a heading"),
    ("It was the best of times and it was the worst of times", "could be several words"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_refusals_name_the_cause_on_one_line(content, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        read(content)
    assert "\n" not in str(refusal.value)


def test_the_limits():
    with pytest.raises(Refusal, match="10 MiB"):
        read(b"a" * (MAX_BYTES + 1))
    with pytest.raises(Refusal, match="1,000,000 entries"):
        read(b"cat\n" * (MAX_ENTRIES + 1))


@pytest.mark.parametrize("join", ["\n".join, ",".join, " ".join, json.dumps])
def test_the_entry_limit_is_exact_in_every_layout(monkeypatch, join):
    monkeypatch.setattr(limits, "MAX_ENTRIES", len(WORDS))
    assert read(join(WORDS)).words.accepted == set(WORDS)
    with pytest.raises(Refusal, match="entries"):
        read(join([*WORDS, "more"]))


PIECES = [
    *WORDS,
    *"\n\n\n\t ,;|\"'[]{}:#/-.%(",
    "1",
    "20",
    "1,5",
    "Word",
    "count",
    "total",
    "İ",
    "ﷺ",
]


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        words = read(text).words
    except Refusal:
        return
    assert words.ends and words.ends <= words.common <= words.accepted
    assert all(word.isalpha() and 3 <= len(word) <= 8 for word in words.accepted)
