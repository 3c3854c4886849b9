"""What a benchmark reports, and how short calls are timed."""

import operator
import time
from dataclasses import dataclass
from statistics import median

MISSED = "**missed**"
MIB = 2**20
HEADING = "| Row | Work | Doublets | Peer | Result | Target | |\n|---|---|---|---|---|---|---|"
_COMPARISONS = {"≥": operator.ge, "≤": operator.le}


@dataclass
class Figure:
    work: str
    ours: str
    peer: str
    result: float
    target: str | None
    """Such as "≥ 2", which the result is held to. None for a figure that only informs."""
    unit: str = "x"

    @property
    def verdict(self):
        if not self.target:
            return ""
        sign, bound = self.target.split()
        return "met" if _COMPARISONS[sign](self.result, float(bound)) else MISSED

    def as_markdown(self, row):
        result = f"{self.result:,.{2 if self.unit.startswith('x') else 0}f}{self.unit}"
        target = f"{self.target}{self.unit}" if self.target else ""
        columns = row, self.work, self.ours, self.peer, result, target, self.verdict
        return f"| {' | '.join(columns)} |"


def speed_up(work, ours, peer, peer_name, target):
    """How many times faster ours is. Both are in seconds."""
    peers = f"{peer_name}, {duration(peer)}"
    return Figure(work, duration(ours), peers, peer / ours, target, "x faster")


def slow_down(work, ours, peer, peer_name, target):
    """How many times as long ours takes."""
    return Figure(work, duration(ours), f"{peer_name}, {duration(peer)}", ours / peer, target)


def time_limit(work, seconds, most_ms, detail=""):
    return Figure(work, detail, "", 1000 * seconds, most_ms and f"≤ {most_ms}", " ms")


def memory_limit(work, size, most_mib):
    return Figure(work, "", "", size / MIB, f"≤ {most_mib}", " MiB")


def duration(seconds):
    scale, unit = (
        (1, "s") if seconds > 0.999 else (1e3, "ms") if seconds > 0.999e-3 else (1e6, "µs")
    )
    return f"{seconds * scale:.3g} {unit}"


def mebibytes(size):
    return f"{size / MIB:,.0f} MiB"


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def timed(call, *arguments):
    began = time.perf_counter()
    result = call(*arguments)
    return time.perf_counter() - began, result


def race(contenders, rounds=5, clock=time.perf_counter):
    """Median seconds a call for each name: (function, inputs). Turns share out the noise."""
    times = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, (call, inputs) in contenders.items():
            began = clock()
            for each in inputs:
                call(*each)
            times[name].append((clock() - began) / len(inputs))
    return {name: median(taken) for name, taken in times.items()}
