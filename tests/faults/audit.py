"""Comparing what Discord and the players saw with what was owed and what is on disk."""

import re
from collections import Counter
from dataclasses import dataclass, field

from tests.process.stage import title_of

from . import following, tournaments, trespass, world
from .standings import Standings


@dataclass
class Report:
    seed: int
    database: str
    servers: int
    days: int
    faults: Counter
    figures: dict = field(default_factory=dict)
    problems: dict = field(default_factory=dict)
    seconds: float = 0

    @property
    def kills(self):
        return sum(count for name, count in self.faults.items() if name.startswith("kill"))

    @property
    def passed(self):
        return not any(self.problems.values())

    def __str__(self):
        lines = [
            f"Seed {self.seed} on {self.database}: {self.servers} servers, {self.days} days, "
            f"{self.seconds:.0f} s",
            f"{self.faults.total():6} faults, of which {self.kills} kills",
            *(f"{count:10} {name}" for name, count in sorted(self.faults.items())),
            *(f"{count:6} {name}" for name, count in self.figures.items()),
        ]
        for name, found in self.problems.items():
            lines += [f"{len(found):6} {name}", *(f"         {each}" for each in found[:10])]
        return "\n".join([*lines, "PASSED" if self.passed else "FAILED"])


def audit(stage, record, report):
    dates, answers = [day.date for day in record.days], record.answers
    standings = [Standings(stage, record, server) for server in stage.servers]
    verdicts = Counter(verdict for each in standings for verdict in each.owed_excuses().values())
    confirmed = [answer for answer in answers if answer.confirmed_points is not None]
    dailies = sum(len(server.dailies) for server in stage.servers)
    presses = following.presses(record)
    report.figures = {
        "daily posts": dailies,
        "other posts": sum(len(server.channel.posts) for server in stage.servers) - dailies,
        "answers sent": len(answers),
        "results confirmed": len(confirmed),
        "days that followed the shared daily": len(following.followed_days(record)),
        "switches of source": following.switches(record),
        "shared puzzles answered in two servers at once": presses[2],
        "shared puzzles answered in one server for both": presses[1],
        "shared puzzles answered on two shards at once": following.presses_apart(stage, record),
        "world counts recounted": len(world.recount(stage)[1]),
        "recaps owed": sum(len(each.owed_recaps()) for each in standings),
        "season posts owed": sum(len(each.owed_seasons()) for each in standings),
        "tournament posts owed": sum(len([*tournaments.owed(record, s)]) for s in stage.servers),
        "days that had to be excused": verdicts[True],
        "days that had to count": verdicts[False],
        "days in doubt, left to the bot": verdicts[None],
        "streaks checked": len(record.stats),
    }
    report.problems |= {
        "duplicate posts": [each for s in stage.servers for each in duplicates(s, dates)],
        "missed posts": [each for s in stage.servers for each in missed(s, dates)],
        "wrong recaps": [found for each in standings for found in each.wrong_recaps()],
        "wrong season posts": [found for each in standings for found in each.wrong_seasons()],
        "wrong tournament posts": [
            found for server in stage.servers for found in tournaments.wrong_posts(record, server)
        ],
        "days wrongly excused or counted": [f for each in standings for f in each.wrong_excuses()],
        "wrong streaks": [found for each in standings for found in each.wrong_streaks()],
        "answers not scored on a calm day": list(unscored(record)),
        "lost results": lost(stage, confirmed),
        "wrong shared puzzles": list(following.wrong_puzzles(stage, record)),
        "shared results missed or doubled": list(following.wrong_copies(stage, record)),
        "errors in the world table": list(world.errors(stage)),
        "totals that differ from the results": wrong_totals(stage),
        "integrity problems": stage.store.damage(),
    }


def day_in_title(date):
    return re.compile(rf"\b{date.day} {date:%B}\b")


def duplicates(server, dates):
    titles = Counter(map(title_of, server.channel.posts))
    yield from (f"{server.name}: {title}" for title, count in titles.items() if count > 1)
    # The same day under a new number has a new title.
    extra = {title_of(post) for post in server.dailies[len(dates) :]}
    yield from (f"{server.name}: {title}" for title in extra if titles[title] == 1)


def missed(server, dates):
    titles = dict(zip(server.numbers, map(title_of, server.dailies), strict=True))
    for number, date in enumerate(dates, 1):
        if not day_in_title(date).search(titles.get(number, "")):
            yield f"{server.name}: #{number} on {date}"


def unscored(record):
    for each in record.answers:
        if record.days[each.number - 1].calm and each.confirmed_points is None:
            reply = each.interaction.result
            yield f"{each.server.name}: {each.game} #{each.number} got {reply and reply.text!r}"


def lost(stage, confirmed):
    query = """SELECT results.series_id, user_id, number, game, points
        FROM results JOIN puzzles ON id = puzzle_id"""
    told = {(a.server.id, a.user_id, a.number, a.game, a.confirmed_points) for a in confirmed}
    return sorted(told - set(stage.rows(query)))


def wrong_totals(stage):
    summed = "SELECT series_id, user_id, count(*), sum(points), sum(ace) FROM results GROUP BY 1, 2"
    kept = """SELECT series_id, user_id, sum(played), sum(points), sum(aces) FROM totals
        WHERE period = 'all' GROUP BY 1, 2
        UNION ALL SELECT series_id, user_id, played, points, tiebreak FROM world_scores
        WHERE period = 'all' AND game = 'both'"""
    return sorted(set(stage.rows(summed)) ^ set(stage.rows(kept)))


def audit_sharing(stage, requests, report):
    """What only several processes can get wrong."""
    report.figures |= {
        "take-overs": stage.fleet.take_overs,
        "requests traced to a process": requests.seen,
        "changed rows traced to a process": trespass.changes_seen(stage),
    }
    syncs = stage.discord.syncs
    report.problems |= {
        "requests for another process's server": requests.foreign,
        "changes to another process's server": trespass.foreign_changes(stage),
        "repeated command syncs": [f"{syncs} syncs"] * (syncs != 1),
    }
