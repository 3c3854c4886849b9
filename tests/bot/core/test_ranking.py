from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from bot.core.results import standings
from bot.core.results.standings import Score
from tests.support.databases import loosely_connected

few = st.integers(0, 2)
players = st.lists(st.tuples(st.sampled_from("AB"), st.booleans(), few, few, few), max_size=12)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@example([("B", True, 1, 1, 0), ("A", True, 1, 1, 0)], 0, 0)  # Hidden names must not sort.
@given(players, st.integers(0, 12), st.integers(-1, 5))
def test_a_ranking_is_a_page_of_the_whole_table(location, players, viewer, page):
    with loosely_connected(location) as db:
        for user_id, (name, hidden, *sums) in enumerate(players):
            query = "INSERT INTO members (guild_id, user_id, name, hidden) VALUES (1, ?, ?, ?)"
            db.execute(query, (user_id, name, hidden))
            db.execute(
                "INSERT INTO totals VALUES (1, 'all', ?, 'shift', ?, ?, 0, ?)", (user_id, *sums)
            )
        ranking = standings.ranking(db, standings.period_sums(1, "all", None), viewer, page, 3)

    def place(user_id):
        name, hidden, points, _, aces = players[user_id]
        return -points, -aces, hidden, "" if hidden else name

    order = sorted(range(len(players)), key=place)
    scores = [Score(each, players[each][2], players[each][4]) for each in order if players[each][3]]
    table = [(1 + sum(other[1:] > score[1:] for other in scores), score) for score in scores]
    pages = [table[at : at + 3] for at in range(0, len(table), 3)] or [[]]
    own = next((row for row in table if row[1].user_id == viewer), None)
    assert ranking == (len(table), pages[max(0, min(page, len(pages) - 1))], own)
