"""An event loop whose clock skips every wait."""

import asyncio
import selectors
from types import SimpleNamespace


class _SkippingLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.now, selector = 1000.0, selectors.SelectSelector()
        selector.select = self._skip
        super().__init__(selector)

    def _skip(self, seconds):
        self.now += seconds
        return []

    def time(self):
        return self.now


def simulate(work, monkeypatch, *modules):
    """The modules' `time.monotonic` follows the loop."""
    with asyncio.Runner(loop_factory=_SkippingLoop) as runner:
        for module in modules:
            monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=runner.get_loop().time))
        return runner.run(work)
