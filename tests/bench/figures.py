"""What a benchmark reports, and how short calls are timed."""

import operator
import time
from dataclasses import dataclass
from statistics import median

MISSED = "MISSED"
MIB = 2**20
_LINE = "  {:<44}{:>12}{:>12}  {:<22}{:>10}  {:<12}{}"
HEADING = _LINE.format("work", "ours", "peer", "", "ratio", "target", "")
_COMPARISONS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


@dataclass
class Figure:
    work: str
    ours: str
    peer: str
    peer_name: str
    ratio: float
    target: str | None
    """Such as ">= 2", which the ratio is held to. None for a figure that only informs."""
    unit: str = "x"

    @property
    def verdict(self):
        if not self.target:
            return ""
        sign, bound = self.target.split()
        return "met" if _COMPARISONS[sign](self.ratio, float(bound)) else MISSED

    def __str__(self):
        ratio = f"{self.ratio:,.{0 if abs(self.ratio) >= 100 else 2}f}{self.unit}"
        target = f"{self.target}{self.unit}" if self.target else ""
        columns = (self.work, self.ours, self.peer, self.peer_name, ratio, target, self.verdict)
        return _LINE.format(*columns).rstrip()


def speed_up(work, ours, peer, peer_name, target):
    """How many times faster ours is. Both are in seconds."""
    return Figure(work, duration(ours), duration(peer), peer_name, peer / ours, target)


def slow_down(work, ours, peer, peer_name, target):
    """How many times as long ours takes."""
    return Figure(work, duration(ours), duration(peer), peer_name, ours / peer, target)


def note(text):
    return f"    {text}"


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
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
