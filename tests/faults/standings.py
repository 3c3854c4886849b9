"""The recaps, season posts and streaks that one server is owed, by the run's own record.

The database is asked only what the run can't know: whether an unconfirmed answer arrived, and
whether trouble near a day's close came before it or after.
"""

import re
from collections import Counter
from datetime import datetime, time, timedelta
from functools import partial
from itertools import pairwise
from zoneinfo import ZoneInfo

from tests.process.stage import title_of

from .following import turn_on

RECAP = re.compile(r"Recap of #(\d+)")
SEASON = re.compile(r"The (\w+ \d+) season is over")
STREAK = re.compile(r"\*\*Streak\*\* (\d+) days? · \*\*Best\*\* (\d+)")
ONE_DAY, EXCUSING = timedelta(days=1), timedelta(hours=2)


class Standings:
    def __init__(self, stage, record, server):
        self._record, self._server = record, server
        self._players = {player.id: player.user.name for player in record.players[server]}
        self._nights = list(enumerate(pairwise(record.days), 1))
        # For a shared puzzle this asks the original, so that a copy that was never made is missed.
        query = """SELECT user_id, number, game, points FROM puzzles
            JOIN results ON puzzle_id = coalesce(original_id, id) WHERE puzzles.series_id = ?"""
        on_disk = {row[:3]: row[3] for row in stage.rows(query, server.id)}
        results = {}
        for answer in record.answers:
            key = answer.user_id, answer.number, answer.game
            points = answer.confirmed_points or on_disk.get(key)
            if points and answer.user_id in self._players and record.counts_in(answer, server):
                results[key] = points
        self._points = Counter()  # by user and day
        self._aces = Counter()
        for key, points in results.items():
            self._points[key[:2]] += points
            # A puzzle gets one answer and no hint, so par leaves no room for a slip.
            self._aces[key[:2]] += points == 100
        query = "SELECT number FROM days WHERE series_id = ? AND excused = 1"
        self._excused_by_bot = {number for (number,) in stage.rows(query, server.id)}

    def owed_recaps(self):
        """How many played, by day. After an outage a recap is stale, and is not owed."""
        played = Counter(number for _, number in self._points)
        return {
            number: played[number]
            for number, (day, following) in self._nights
            if played[number] and following.date - day.date == ONE_DAY
        }

    def owed_seasons(self):
        """Each finished month's points and aces, by player."""
        months = [f"{day.date:%B %Y}" for day in self._record.days]
        seasons = {}
        for (user_id, number), points in self._points.items():
            if months[number - 1] != months[-1]:
                season, name = seasons.setdefault(months[number - 1], {}), self._players[user_id]
                so_far, aces = season.get(name, (0, 0))
                season[name] = so_far + points, aces + self._aces[user_id, number]
        return seasons

    def owed_excuses(self):
        """Whether each closed day must be excused, or None if the run can't tell."""
        posts = dict(zip(self._server.numbers, self._server.dailies, strict=True))
        verdicts = {}
        for number, (day, following) in self._nights:
            due = self._due(number, day.date)
            if number not in posts:
                continue
            if number == 1:  # It was due when the server was set up.
                due = posts[1].created_at
            late = posts[number].created_at - due >= EXCUSING
            if late or following.date - day.date > ONE_DAY or self._cut_short(number, day.date):
                verdicts[number] = True
            elif following.calm and day.troubled_until - due < EXCUSING:
                verdicts[number] = False
            else:
                verdicts[number] = None
        return verdicts

    def _own_opening(self, date):
        clock_time, zone = self._record.schedules[self._server]
        return datetime.combine(date, time.fromisoformat(clock_time), ZoneInfo(zone))

    def _due(self, number, date):
        if self._record.follows(self._server, number):
            return turn_on(date)
        if self._record.follows(self._server, number - 1):  # That day ran to its end.
            return max(turn_on(date), self._own_opening(date))
        return self._own_opening(date)

    def _cut_short(self, number, date):
        """By a switch to the shared daily, whose next day begins before the server's would."""
        follows, tomorrow = partial(self._record.follows, self._server), date + ONE_DAY
        joins = follows(number + 1) and not follows(number)
        return joins and turn_on(tomorrow) < self._own_opening(tomorrow)

    def wrong_recaps(self):
        owed = self.owed_recaps()
        posts = [(int(number), post) for number, post in self._posts(RECAP)]
        yield from self._miscounted("recap", owed, posts)
        dailies = dict(zip(self._server.numbers, self._server.dailies, strict=True))
        for number, post in posts:
            if number in owed and not re.search(rf"^{owed[number]} players?\b", post.text, re.M):
                yield f"{self._server.name}: recap {number} should count {owed[number]} players"
            if number + 1 in dailies and post.id > dailies[number + 1].id:
                yield f"{self._server.name}: recap {number} came after the next puzzles"

    def wrong_seasons(self):
        owed, posts = self.owed_seasons(), self._posts(SEASON)
        yield from self._miscounted("season", owed, posts)
        for month, post in posts:
            if scores := owed.get(month):
                best, crowning = max(scores.values()), post.text.partition("Final table")[0]
                crowned = {name for name in self._players.values() if name in crowning}
                rightful = {name for name, score in scores.items() if score == best}
                if crowned != rightful or f"{best[0]:,} points" not in crowning:
                    yield f"{self._server.name}: {crowning!r}, but the scores were {scores}"

    def wrong_excuses(self):
        for number, owed in self.owed_excuses().items():
            if owed not in (None, number in self._excused_by_bot):
                yield f"{self._server.name}: #{number} should {'be excused' if owed else 'count'}"

    def wrong_streaks(self):
        counting = {
            number
            for number, owed in self.owed_excuses().items()
            if not (number in self._excused_by_bot if owed is None else owed)
        }
        for user_id in (each for server, each in self._record.stats if server is self._server):
            marks = "".join(
                "x" if (user_id, number) in self._points else " " * (number in counting)
                for number in range(1, len(self._record.days) + 1)
            )
            runs = [len(run) for run in marks.split(" ")]
            said = STREAK.search(self._record.stats[self._server, user_id])
            told = tuple(map(int, said.groups())) if said else (0, 0)
            if told != (runs[-1], max(runs)):
                yield f"{self._server.name}: {self._players[user_id]} has {told} for {marks!r}"

    def _posts(self, title):
        found = ((title.search(title_of(post)), post) for post in self._server.channel.posts)
        return [(match[1], post) for match, post in found if match]

    def _miscounted(self, kind, owed, posts):
        posted = Counter(subject for subject, _ in posts)
        for subject in {*owed, *posted}:
            if posted[subject] != (subject in owed):
                yield f"{self._server.name}: {kind} {subject} was posted {posted[subject]} times"
