"""The workshop's own process. It ends when its input does, so it never outlives the bot."""

import os
import pickle
import signal
import sys
import threading
import traceback
from queue import PriorityQueue

from bot import interpreter
from bot.errors import Refusal
from bot.puzzles.budget import Budget
from bot.runtime.workshop_jobs import REPLY_HEADER, Job, WorkshopError

_PATIENCE_SECONDS = 1
_MOST_AT_ONCE = 6
# Players come first, but on a core that they fill it keeps a tenth, so posts still go out.
_NICENESS = 10


class _Bench:
    """Jobs run one at a time, but a slow one is left to finish beside the next."""

    def __init__(self) -> None:
        self.waiting: PriorityQueue[tuple[float, int, bytes]] = PriorityQueue()
        self._places, self._replying = threading.Semaphore(_MOST_AT_ONCE), threading.Lock()

    def take_jobs(self, baton: threading.Lock) -> None:
        """Whichever thread gets the baton takes the next job. Reusing one keeps its fonts."""
        while baton.acquire(blocking=False):
            with self._places:
                _, number, job = self.waiting.get()
                baton = threading.Lock()
                relief = threading.Timer(_PATIENCE_SECONDS, self.take_jobs, [baton])
                relief.start()
                outcome = self._outcome(job)
                relief.cancel()
            with self._replying:
                sys.stdout.buffer.write(REPLY_HEADER.pack(number, len(outcome)) + outcome)
                sys.stdout.buffer.flush()

    def _outcome(self, job: bytes) -> bytes:
        try:
            return pickle.dumps(self._do(pickle.loads(job)))
        except Refusal as refusal:
            return pickle.dumps(refusal)
        except Exception:
            return pickle.dumps(WorkshopError(traceback.format_exc()))

    def _do(self, job: Job) -> object:
        return Budget().run(job.work, *job.arguments)


def _serve() -> None:
    interpreter.give_way(_NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then ends this.
    interpreter.tune()
    bench = _Bench()
    threading.Thread(target=bench.take_jobs, args=[threading.Lock()]).start()
    try:
        while True:
            bench.waiting.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    _serve()
