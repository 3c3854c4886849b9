"""Which days are excused, by the manual's rules and the run's own record of what it did."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from .following import rollover_on

ONE_DAY, EXCUSING, FAIR_CHANCE = timedelta(days=1), timedelta(hours=2), timedelta(hours=12)


def verdicts(record, server):
    """For each closed day: True if it is excused, False if it counts, None if either may be."""
    posts = dict(zip(server.numbers, server.dailies, strict=True))
    return {
        number: _verdict(record, server, number, posts[number].created_at)
        for number in range(1, len(record.days))
        if number in posts
    }


def _verdict(record, server, number, posted):
    date = record.days[number - 1].date
    # The first day was due when the server was set up.
    due = _due(record, server, number, date) if number > 1 else posted
    close, cut_short = _close(record, server, number, date)
    if cut_short or close - posted < FAIR_CHANCE or (server, number) in record.rolled_back:
        return True
    surely = [(due, posted), *_spans(record.downtimes, server)]
    if _excuses(surely, due, close):
        return True
    return None if _excuses(surely + _spans(record.troubles, server), due, close) else False


def _spans(downtimes, server):
    return [(start, end) for servers, start, end in downtimes if server in servers]


def _excuses(spans, due, close):
    """Whether they cover the day's close, or two hours of it in all. They may overlap."""
    total, counted_to = timedelta(), due
    for start, end in sorted(spans):
        if start < close <= end:
            return True
        if (start := max(start, counted_to)) < end < close:
            total, counted_to = total + (end - start), end
    return total >= EXCUSING


def _own_opening(record, server, date):
    clock_time, zone = record.schedules[server]
    opening = datetime.combine(date, time.fromisoformat(clock_time), ZoneInfo(zone))
    return opening.astimezone(UTC)


def _due(record, server, number, date):
    if record.follows(server, number):
        return rollover_on(date)
    if record.follows(server, number - 1):  # That day ran to its end.
        return max(rollover_on(date), _own_opening(record, server, date))
    return _own_opening(record, server, date)


def _close(record, server, number, date):
    """And whether a switch to the shared daily brought it forward."""
    own, shared = _own_opening(record, server, date + ONE_DAY), rollover_on(date + ONE_DAY)
    if record.follows(server, number):
        return shared, False
    return (shared, shared < own) if record.follows(server, number + 1) else (own, False)
