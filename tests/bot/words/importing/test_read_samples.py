"""Lists kept outside the repository, in folders named by the environment."""

import os
from collections import Counter
from pathlib import Path

import pytest

from bot.words.importing import ReadOptions, read_list


def folder(variable: str) -> Path:
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable])


def test_every_sample_upload_reads_as_the_same_words():
    paths = [path for path in folder("DOUBLETS_TEST_UPLOADS").iterdir() if path.suffix != ".md"]
    assert paths
    for path in paths:
        words = read_list(path.read_bytes(), ReadOptions()).words.accepted
        assert " ".join(sorted(words)) == "café card cold cord ward warm word worm", path.name


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("sgb-words.txt", {5: 5757}),
        ("2of12inf.txt", {4: 2536, 5: 5032}),
        ("enable1.txt", {4: 3903}),
    ],
)
def test_public_lists(name, sizes):
    raw = (folder("DOUBLETS_TEST_WORDLISTS") / name).read_bytes()
    words = read_list(raw, ReadOptions(for_server=False)).words
    lengths = Counter(map(len, words.accepted))
    assert {length: lengths[length] for length in sizes} == sizes
    assert words.spelling.language == "en"
