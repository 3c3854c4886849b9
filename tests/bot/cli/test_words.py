import subprocess
import sys

import networkx
import pytest

from tests.support.words import lexicon_of, public_list

PUBLISHED = {
    "sgb-words.txt": "chaos order 12, nodes graph 9, plots graph 6, moron smart 16, "
    "pound marks None, amigo signs 29",
    "2of12inf.txt": "crate primp 6, duck ruby 5, lead gold 3, love hate 3, work play 6",
    "enable1.txt": "head tail 4, pig sty 5, four five 6, wheat bread 6, pen ink 5, "
    "chin nose 5, tears smile 6",
}


@pytest.fixture
def small(tmp_path):
    (tmp_path / "small.txt").write_text("cold\ncord\ncard\nward\nwarm\nword\nworm\ncafé\n", "utf-8")
    return ("-d", "small.txt")


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_ladders(doublets, tmp_path, name):
    (tmp_path / "pairs").write_text(PUBLISHED[name].replace("None", "").replace(", ", "\r\n"))
    done = doublets("solve", "--pairs", "pairs", "--json", "-d", public_list(name))
    found = ", ".join(f"{row['start']} {row['end']} {row['moves']}" for row in done.json)
    assert (done.status, found) == (0, PUBLISHED[name])


@pytest.mark.parametrize(("start", "end", "routes"), [("crate", "primp", 5), ("work", "play", 4)])
def test_published_route_counts(doublets, start, end, routes):
    done = doublets("solve", start, end, "--all", "--json", "-d", public_list("2of12inf.txt"))
    assert len({tuple(row["chain"]) for row in done.json}) == routes


def test_knuths_graph(doublets):
    words = doublets("dictionary", "words", public_list("sgb-words.txt")).out.split()
    neighbours = lexicon_of(words).graph.neighbours
    graph = networkx.Graph({word: neighbours(word) for word in words})
    assert (len(graph), graph.number_of_edges()) == (5757, 14135)
    assert networkx.number_connected_components(graph) == 853


def test_solve_prints_a_word_a_line(doublets):
    assert doublets("solve", "COLD", "warm").out == "cold\ncord\ncard\nward\nwarm\n"


def test_no_chain_exits_1_with_nulls(doublets, small):
    done = doublets("solve", "cold", "warm", "--max-moves", 3, "--json", *small)
    assert done.status == 1 and "3 moves or fewer" in done.err
    assert done.json == [{"start": "cold", "end": "warm", "moves": None, "chain": None}]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve cold warmer", "same length"),
        ("solve cold wxrm", "WXRM isn't in the dictionary"),
        ("solve cold wold --common", "WOLD isn't in the common words"),
        ("solve cold", "Give START and END"),
        ("solve cold warm -d missing.txt", "Can't read missing.txt"),
        ("solve cold warm --max-moves x", "--max-moves"),
        ("shift ab", "A lock has 3 to 6"),
        ("shift a1c", "not all letters"),
        ("generate chess", "chess"),
        ("generate shift --length 7", "3 to 6 letters"),
        ("export", "no database"),
        ("run", "DISCORD_TOKEN is not set"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(doublets, arguments, cause):
    done = doublets(*arguments.split())
    assert (done.status, done.out) == (2, "") and cause in done.err


def test_shift_lists_every_nearest_word(doublets, small):
    assert doublets("shift", "CORD", "woro", "zord", "--json", *small).json == [
        {"start": "cord", "moves": 0, "words": ["cord"]},
        {"start": "woro", "moves": 2, "words": ["worm"]},
        {"start": "zord", "moves": 3, "words": ["cord", "word"]},
    ]
    assert doublets("shift", "zord", "--no-wrap", *small).out == "zord: 3 moves to word\n"
    assert doublets("shift", "abc", *small).status == 1


@pytest.mark.parametrize("game", ["ladder", "shift"])
def test_a_seed_gives_the_same_puzzles_in_any_process(doublets, game):
    arguments = ["generate", game, "--count", "5", "--seed", "7", "--difficulty", "hard", "--json"]
    done = doublets(*arguments)
    again = subprocess.run(
        [sys.executable, "-m", "bot", *arguments], capture_output=True, text=True
    )
    assert done.out == again.stdout and len(done.json) == 5
    assert all(row["solution"] and ("end" in row) == (game == "ladder") for row in done.json)


def test_solving_does_not_import_discord():
    command = [sys.executable, "-X", "importtime", "-m", "bot", "solve", "crate", "primp"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.startswith("crate\n")
    assert "discord" not in done.stderr


def test_inspect_prints_the_preview(doublets, small):
    done = doublets("dictionary", "inspect", "small.txt")
    assert done.status == 0 and "8 words kept" in done.out and "café" in done.out
    folded = doublets("dictionary", "inspect", "small.txt", "--accents", "fold", "--json")
    assert folded.json[0]["alphabet"] == "abcdefghijklmnopqrstuvwxyz"


def test_a_list_in_another_script_plays_both_games(doublets, tmp_path):
    (tmp_path / "ru.txt").write_text("кот\nком\nдом\nдым\nрот\nмой\n", "utf-8")
    assert doublets("solve", "КОТ", "ДЫМ", "-d", "ru.txt").out == "кот\nком\nдом\nдым\n"
    assert doublets("shift", "КОР", "-d", "ru.txt", "--json").json[0]["words"] == ["кот"]
    assert "мой" in doublets("dictionary", "words", "ru.txt", "--accents", "fold").out


def test_words_as_json_say_which_are_common(doublets, tmp_path):
    (tmp_path / "few.txt").write_text("wold\ncold\nwarm\n")
    assert doublets("dictionary", "words", "few.txt", "--json").json == [
        {"word": "cold", "common": True},
        {"word": "warm", "common": True},
        {"word": "wold", "common": False},
    ]


def test_words_are_read_as_people_type_them(doublets, small):
    assert doublets("solve", "‘Cold’", "cord.", *small).out.split() == ["cold", "cord"]
    assert doublets("shift", "«core»", "--json", *small).json[0]["words"] == ["cord"]
