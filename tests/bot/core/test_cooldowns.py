import pytest

from bot.core import cooldowns
from bot.core.cooldowns import Cooldowns, Limit
from bot.errors import Refusal


class Clock:
    now = 0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(cooldowns, "time", Clock())
    return cooldowns.time


def test_the_wait_runs_from_the_first_use_and_a_refusal_adds_nothing(clock):
    spent, limit = Cooldowns(), Limit(2, 60)
    spent.spend(limit, 1)
    clock.now = 20
    spent.spend(limit, 1)
    for clock.now, wait in ((20, "40 seconds"), (59.5, "1 second")):
        with pytest.raises(Refusal) as refused:
            spent.spend(limit, 1)
        assert str(refused.value) == f"That's a lot at once. Try again in {wait}."
    clock.now = 60
    assert [spent.try_spend(limit, 1) for _ in range(3)] == [True, True, False]


def test_each_person_and_each_limit_is_counted_apart(clock):
    spent, one, alike = Cooldowns(), Limit(1, 60), Limit(1, 60)
    assert spent.try_spend(one, 1) and spent.try_spend(alike, 1)
    clock.now = 30
    assert spent.try_spend(one, 2)
    clock.now = 60
    assert spent.try_spend(one, 1) and not spent.try_spend(one, 2)
