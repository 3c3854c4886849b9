from collections import Counter

from bot.puzzles.games import GAMES


def is_related(row):
    return (row["start"], row["end"]) in GAMES["ladder"].related().values()


def test_dailies_in_a_row_keep_the_caps_and_three_a_week_are_related(doublets):
    options = ("--count", 450, "--difficulty", "easy", "--seed", 1, "--json")
    rows = doublets("generate", "ladder", *options).json
    assert len({frozenset((row["start"], row["end"])) for row in rows}) == 450
    for first in range(len(rows) - 364):
        year = [row["solution"] for row in rows[first : first + 365]]
        assert max(Counter(word for route in year for word in route).values()) <= 10
        assert max(Counter(route[end] for route in year for end in (0, -1)).values()) <= 3
    assert all(sum(map(is_related, rows[day : day + 7])) in (3, 4) for day in range(100))


def test_related_gives_only_related_pairs_until_they_run_out(doublets):
    done = doublets("generate", "ladder", "--related", "--length", 3, "--count", 999, "--json")
    assert done.status == 1 and f"after {len(done.json)} related pairs" in done.err
    assert all(is_related(row) and len(row["start"]) == 3 for row in done.json)
    assert done.json[0]["par"] in (5, 6) and min(row["par"] for row in done.json) < 5
    assert doublets("generate", "shift", "--related").status == 2
