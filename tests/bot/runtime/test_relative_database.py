from datetime import date
from pathlib import Path

from bot.runtime.runtime import Runtime
from bot.services.servers import results_export


async def test_a_child_process_finds_a_database_that_has_a_relative_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runtime = Runtime(Path("relative.db"), lambda: 0.0)
    await runtime.db.open()
    try:
        sheet = await results_export.sheet(runtime, results_export.Request(1, date.min, date.max))
    finally:
        await runtime.close()
    assert b"points" in sheet
