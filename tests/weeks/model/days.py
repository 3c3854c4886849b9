"""When days open and close, what they hold and which are excused.

`deal(series, day, game)` gives the ends of the puzzle that the bot made, which nobody can predict.
"""

from datetime import UTC, datetime, timedelta

from . import oracle, tournaments
from .boards import GAMES, Puzzle
from .results import count
from .state import Day, Entry

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


def opening(series, date):
    return datetime.combine(date, series.rollover).astimezone(UTC)


def local_date(series, instant):
    return instant.astimezone(series.rollover.tzinfo).date()


def date_due(series, instant):
    date = local_date(series, instant)
    return date if instant >= opening(series, date) else date - DAY


def today(model, series):
    """The open day's date. In a pause, the one that resuming would post."""
    if model.is_open(series):
        return series.day.date
    due = (date_due if series.follows else local_date)(series, model.now)
    return max(due, series.day.date + DAY) if series.days else due


def _next_number(series, date):
    """No number is posted twice, though a restore may have lost its day."""
    number, posted_for = series.newest_post
    series.newest_post = number + (date != posted_for), date
    return series.newest_post[0]


def open_day(model, series, date, deal):
    was_lost = series.is_server and date == series.newest_post[1]
    day = Day(_next_number(series, date), date, opening(series, date + DAY))
    day.excused = was_lost or day.closes - model.now < 12 * HOUR
    if series.days:  # After an outage or a pause, nobody could answer since it was due.
        due = min(model.now, max(series.day.closes, opening(series, date)))
        _count_downtime(day, model.now - due)
    series.days.append(day)
    for game in GAMES:
        if not series.is_server:
            puzzle = Puzzle(*deal(series, day, game), series.language, shared=True)
        elif series.follows:
            puzzle = model.series[series.language].day.entries[game].puzzle
        else:
            puzzle = own_puzzle(series, game, deal, series.queue.get((date, game)))
        day.entries[game] = Entry(puzzle)
    count(model)
    if not series.is_server and day.closes - model.now > 10 * MINUTE:
        model.daily_dms |= {(player, date) for player in model.reminded}


def own_puzzle(server, game, deal, queued=None):
    puzzle = Puzzle(*deal(server, server.day, game), server.language, strict=server.strict)
    if queued:
        language, words = queued.language, queued.words
        at_par = {} if puzzle.goal else oracle.lock_words(server.language, puzzle.start)
        used = words == (puzzle.start, puzzle.goal) or at_par.get(words[0]) == puzzle.par
        assert used == (language == server.language), f"{words} was queued, and {puzzle} posted"
        puzzle.seen_by |= server.seen[words] if used else set()
    return puzzle


def start(model, series, deal):
    """On setting up or resuming, today's puzzles are posted at once."""
    series.paused = False
    if series.days and model.now < max(series.day.closes, opening(series, series.day.date + DAY)):
        return
    open_day(model, series, today(model, series), deal)


def _next_date(series):
    """No date is posted twice, though a restore may have lost its day."""
    return max(series.day.date + DAY, series.newest_post[1])


def _next_opening(model, series):
    """A day follows its last at once, unless a pause has come between."""
    closes = series.day.closes
    return closes if closes > model.now else opening(series, _next_date(series))


def run_until(model, until, deal):
    running = [each for each in (*model.shared, *model.servers) if not each.paused]
    due = {each: _next_opening(model, each) for each in running}
    while due[series := min(running, key=due.get)] <= until:
        model.now = due[series]
        open_day(model, series, _next_date(series), deal)
        due[series] = series.day.closes
    model.now = until


def outage(model, until, deal):
    """Only the current day is posted afterwards."""
    since, due = model.now, {each: _next_opening(model, each) for each in model.series.values()}
    model.now = until
    for series in (*model.shared, *model.servers):
        if since < series.day.closes:
            _count_downtime(series.day, until - since)
            series.day.excused |= series.day.closes <= until
        if due[series] <= until and not series.paused:
            notice = timedelta() if series.follows else HOUR
            date = max(series.day.date + DAY, date_due(series, until + notice))
            if date >= _next_date(series):
                open_day(model, series, date, deal)


def _count_downtime(day, length):
    day.downtime += length
    day.excused |= day.downtime >= 2 * HOUR


def switch_source(model, server, deal):
    """Shared puzzles run to their close. Others close when the next date is due, with notice."""
    server.follows, day = not server.follows, server.day
    if model.is_open(server) and not any(each.puzzle.shared for each in day.entries.values()):
        closes = max(model.now + HOUR + MINUTE, opening(server, day.date + DAY))
        day.excused |= closes < day.closes
        day.closes = closes
    elif not server.paused:
        start(model, server, deal)


def replace(model, server, game, deal):
    """Points are dropped. Streak credit stays, and so do voids."""
    day = server.day
    old = day.entries[game]
    finishers = {player for player, result in old.results.items() if result.moves}
    puzzle = own_puzzle(server, game, deal)
    day.entries[game] = Entry(puzzle, credited=old.credited | finishers, voided=old.voided)
    day.excused |= day.closes - model.now < 12 * HOUR
    tournaments.drop(model, server, game)


def restore(backup, lost, deal):
    """Play since the backup is lost, though no streak breaks. Discord has not gone back."""
    backup.daily_dms = lost.daily_dms
    had = {each: each.day for each in backup.series.values()}
    for series, day in had.items():
        day.excused |= backup.now < day.closes
        if series.is_server:
            was = lost.series[series.name]
            series.roles, series.newest_post = was.roles, was.newest_post
        else:
            today = date_due(series, lost.now)
            series.newest_post = day.number + (today - day.date).days, today
    outage(backup, lost.now, deal)
    for series, day in had.items():
        series.day.excused |= series.day is not day
