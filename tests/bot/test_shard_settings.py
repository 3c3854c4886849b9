import pytest

from bot.config import Settings, load_settings
from bot.db.shards import Shards
from bot.errors import OperatorError

URL = "postgresql://doublets:hunter2@127.0.0.1/doublets"


def settings(total, ids, url=URL):
    return Settings(shards=total, shard_ids=ids, database_url=url, _env_file=None)


@pytest.mark.parametrize(
    ("text", "ids"),
    [("0-3", (0, 1, 2, 3)), ("0,2", (0, 2)), (" 7, 1 - 2,2", (1, 2, 7)), (None, None)],
)
def test_ids_are_numbers_and_ranges(text, ids):
    chosen = settings(8, text)
    assert chosen.own_shards == Shards(8, ids)
    assert "hunter2" not in f"{chosen!r} {chosen.location!r} {chosen.location}"


@pytest.mark.parametrize("rate", ["0", "-5", "2.5", "fast"])
def test_a_wrong_rate_is_refused_by_name(monkeypatch, rate):
    monkeypatch.setenv("DOUBLETS_REQUESTS_PER_SECOND", rate)
    with pytest.raises(OperatorError, match="DOUBLETS_REQUESTS_PER_SECOND is wrong"):
        load_settings()


def test_sqlite_takes_a_list_of_every_shard():
    assert settings(2, "0-1", None).own_shards.share == Shards().share


@pytest.mark.parametrize(
    ("total", "text", "url", "complaint"),
    [
        (None, "0", URL, "needs DOUBLETS_SHARDS"),
        (4, "2-4", URL, "the last is 3"),
        (4, "0-1", None, "can't share a SQLite file"),
        *((4, text, URL, "must look like") for text in ("3-1", "-1", "0,", "a", "0 1", "9" * 5000)),
    ],
    ids=lambda value: str(value)[:10],
)
def test_wrong_ids_get_one_line(total, text, url, complaint):
    with pytest.raises(OperatorError, match=complaint):
        _ = settings(total, text, url).own_shards
