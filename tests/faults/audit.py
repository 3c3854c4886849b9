"""Comparing what Discord and the players saw with what was owed and what is on disk."""

from collections import Counter
from dataclasses import dataclass, field

from . import following, posts, rooms, tournaments, trespass, world
from .standings import Standings


@dataclass
class Report:
    seed: int
    database: str
    servers: int
    days: int
    faults: Counter
    figures: dict = field(default_factory=dict)
    undecided: list = field(default_factory=list)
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
            f"{len(self.undecided):6} days that the run couldn't decide, left to the bot",
            *(f"         {each}" for each in self.undecided),
        ]
        for name, found in self.problems.items():
            lines += [f"{len(found):6} {name}", *(f"         {each}" for each in found[:10])]
        return "\n".join([*lines, "PASSED" if self.passed else "FAILED"])


def audit(stage, record, report):
    answers, servers = record.answers, stage.servers
    on_disk = stage.points_on_disk()
    standings = [Standings(stage, record, server, on_disk) for server in stage.servers]
    verdicts = Counter(verdict for each in standings for verdict in each.verdicts.values())
    confirmed = [answer for answer in answers if answer.confirmed_points is not None]
    dailies = sum(len(server.dailies) for server in stage.servers)
    presses = following.presses(record)
    report.figures = {
        "daily posts": dailies,
        "other posts": sum(len(server.channel.posts) for server in stage.servers) - dailies,
        "answers sent": len(answers),
        "results confirmed": len(confirmed),
        "results given up in restores": sum(bool(answer.lost_at) for answer in confirmed),
        "days that followed the shared daily": len(following.followed_days(record)),
        "switches of source": following.switches(record),
        "shared puzzles answered in two servers at once": presses[2],
        "shared puzzles answered in one server for both": presses[1],
        "shared puzzles answered on two shards at once": following.presses_apart(stage, record),
        "world counts recounted": len(world.recount(stage)[1]),
        "recaps owed": sum(len(each.owed_recaps()) for each in standings),
        "season posts owed": sum(len(each.owed_seasons()) for each in standings),
        "tournament posts owed": sum(len([*tournaments.owed(record, s)]) for s in stage.servers),
        "players let into a solvers' room": sum(bool(p.room_id) for p in record.room_presses),
        "days that had to be excused": verdicts[True],
        "days that had to count": verdicts[False],
        "streaks checked": len(record.stats),
    }
    report.undecided = [day for each in standings for day in each.undecided()]
    report.problems |= {
        "duplicate posts": [each for s in servers for each in posts.duplicates(s)],
        "dailies missed or not owed": [
            each for s in servers for each in posts.wrong_dailies(s, record.days)
        ],
        "posts with a wrong id": [each for s in servers for each in posts.mislabelled(s)],
        "posts that show other puzzles": list(stale_posts(stage)),
        "wrong recaps": [found for each in standings for found in each.wrong_recaps()],
        "wrong season posts": [found for each in standings for found in each.wrong_seasons()],
        "wrong tournament posts": [
            found for server in stage.servers for found in tournaments.wrong_posts(record, server)
        ],
        "errors in the solvers' rooms": [e for s in servers for e in rooms.errors(record, s)],
        "days wrongly excused or counted": [f for each in standings for f in each.wrong_excuses()],
        "wrong streaks": [found for each in standings for found in each.wrong_streaks()],
        "answers not scored on a calm day": list(unscored(record)),
        "lost results": lost(stage, [each for each in confirmed if not each.lost_at]),
        "wrong shared puzzles": list(following.wrong_puzzles(stage, record)),
        "shared results missed or doubled": list(following.wrong_copies(stage, record)),
        "errors in the world table": list(world.errors(stage)),
        "totals that differ from the results": wrong_totals(stage),
        "integrity problems": stage.store.damage(),
    }


def stale_posts(stage):
    """A day that a restore made again has new puzzles."""
    query = "SELECT number, start, goal FROM puzzles WHERE series_id = ? AND mode = 'daily'"
    for server in stage.servers:
        dailies = dict(zip(server.numbers, server.dailies, strict=True))
        for number, *ends in stage.rows(query, server.id):
            if number in dailies and not all(w in dailies[number].text.lower() for w in ends if w):
                yield f"{server.name}: #{number} doesn't show {ends}"


def unscored(record):
    for each in record.answers:
        if record.days[each.number - 1].plan.calm and each.confirmed_points is None:
            reply = each.interaction.first_text
            yield f"{each.server.name}: {each.game} #{each.number} got {reply!r}"


def lost(stage, confirmed):
    query = """SELECT results.series_id, user_id, number, game, points
        FROM results JOIN puzzles ON id = puzzle_id"""
    told = {(*answer.key, answer.confirmed_points) for answer in confirmed}
    return sorted(told - set(stage.rows(query)))


def wrong_totals(stage):
    summed = "SELECT series_id, user_id, count(*), sum(points), sum(ace) FROM results GROUP BY 1, 2"
    kept = """SELECT series_id, user_id, sum(played), sum(points), sum(aces) FROM totals
        WHERE period = 'all' GROUP BY 1, 2
        UNION ALL SELECT series_id, user_id, played, points, tiebreak FROM world_scores
        WHERE period = 'all' AND game = 'both'"""
    return sorted(set(stage.rows(summed)) ^ set(stage.rows(kept)))


def audit_restores(restores, subscribers, report):
    report.figures |= {
        "daily DMs": subscribers.dms,
        "erasures before a restore": subscribers.erasures,
    }
    report.problems |= {
        "results lost before a restore": restores.lost_too_soon,
        "DMs doubled, missed or unwanted": list(subscribers.wrong_dms()),
        "choices that a restore got wrong": subscribers.problems,
    }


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
        "acts beside a standby": stage.fleet.lingerers + requests.beside_standby,
        "changes to another process's server": trespass.foreign_changes(stage),
        "repeated command syncs": [f"{syncs} syncs"] * (syncs != 1),
    }
