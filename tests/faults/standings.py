"""The recaps, season posts and streaks that one server is owed, by the run's own record.

The database is asked only what the run can't know: whether an unconfirmed answer arrived.
"""

import re
from collections import Counter
from itertools import pairwise

from tests.support.streaks import by_the_manual

from .excuses import ONE_DAY, verdicts

STREAK = re.compile(r"\*\*Streak\*\* (\d+) days? · \*\*Best\*\* (\d+)")
FREEZES = re.compile(r"\*\*Freezes\*\* (\d+)")


class Standings:
    def __init__(self, stage, record, server, on_disk):
        self._record, self._server = record, server
        self._players = {player.id: player.user.name for player in record.players[server]}
        self._dailies = dict(zip(server.numbers, server.dailies, strict=True))
        self._results = {}  # by user, day and game: the points, and when a restore took them
        for answer in record.answers:
            kept = answer.confirmed_points or on_disk.get(answer.key)
            points = answer.points_lost if answer.lost_at else kept
            if points and answer.user_id in self._players and record.counts_in(answer, server):
                self._results[answer.key[1:]] = points, answer.lost_at
        self.verdicts = verdicts(record, server)
        query = "SELECT number FROM days WHERE series_id = ? AND excused = 1"
        self._excused_by_bot = {number for (number,) in stage.rows(query, server.id)}

    def _standing(self, post=None):
        """The results as they were when it was posted, or else as they are."""
        return {
            key: points
            for key, (points, lost_at) in self._results.items()
            if not lost_at or (post and post.created_at < lost_at)
        }

    def owed_recaps(self):
        """How many played, by day. After an outage a recap is stale, and is not owed."""
        posts, owed = {int(number): post for number, post in self._server.posts("recap")}, {}
        for number, (day, following) in enumerate(pairwise(self._record.days), 1):
            results = self._standing(posts.get(number) or self._dailies.get(number + 1))
            played = {user_id for user_id, on_day, _ in results if on_day == number}
            if played and following.date - day.date == ONE_DAY:
                owed[number] = len(played)
        return owed

    def owed_seasons(self):
        """Each finished month's points and aces, by player."""
        months = [f"{day.date:%Y-%m}" for day in self._record.days]
        posts, seasons = dict(self._server.posts("season")), {}
        for month in set(months) - {months[-1]}:
            for (user_id, number, _), points in self._standing(posts.get(month)).items():
                if months[number - 1] == month:
                    season, name = seasons.setdefault(month, {}), self._players[user_id]
                    so_far, aces = season.get(name, (0, 0))
                    # A puzzle gets one answer and no hint, so par leaves no room for a slip.
                    season[name] = so_far + points, aces + (points == 100)
        return seasons

    def undecided(self):
        return [f"{self._server.name}: #{n}" for n, owed in self.verdicts.items() if owed is None]

    def wrong_recaps(self):
        owed = self.owed_recaps()
        posts = [(int(number), post) for number, post in self._server.posts("recap")]
        yield from self._miscounted("recap", owed, posts)
        for number, post in posts:
            if number in owed and not re.search(rf"^{owed[number]} players?\b", post.text, re.M):
                yield f"{self._server.name}: recap {number} should count {owed[number]} players"
            if number + 1 in self._dailies and post.id > self._dailies[number + 1].id:
                yield f"{self._server.name}: recap {number} came after the next puzzles"

    def wrong_seasons(self):
        owed, posts = self.owed_seasons(), self._server.posts("season")
        yield from self._miscounted("season", owed, posts)
        for month, post in posts:
            if scores := owed.get(month):
                best, crowning = max(scores.values()), post.text.partition("Final table")[0]
                crowned = {name for name in self._players.values() if name in crowning}
                rightful = {name for name, score in scores.items() if score == best}
                if crowned != rightful or f"{best[0]:,} points" not in crowning:
                    yield f"{self._server.name}: {crowning!r}, but the scores were {scores}"

    def wrong_excuses(self):
        for number, owed in self.verdicts.items():
            if owed not in (None, number in self._excused_by_bot):
                yield f"{self._server.name}: #{number} should {'be excused' if owed else 'count'}"

    def wrong_streaks(self):
        counting = {
            number
            for number, owed in self.verdicts.items()
            if not (number in self._excused_by_bot if owed is None else owed)
        }
        played = {key[:2] for key in self._standing()}
        for user_id in (each for server, each in self._record.stats if server is self._server):
            marks = "".join(
                "x" if (user_id, number) in played else "-" * (number in counting)
                for number in range(1, len(self._record.days) + 1)
            )
            stats = self._record.stats[self._server, user_id]
            said, held = STREAK.search(stats), FREEZES.search(stats)
            told = (*(map(int, said.groups()) if said else (0, 0)), int(held[1]) if held else 0)
            if told != by_the_manual(marks):
                yield f"{self._server.name}: {self._players[user_id]} has {told} for {marks!r}"

    def _miscounted(self, kind, owed, posts):
        posted = Counter(subject for subject, _ in posts)
        for subject in {*owed, *posted}:
            if posted[subject] != (subject in owed):
                yield f"{self._server.name}: {kind} {subject} was posted {posted[subject]} times"
