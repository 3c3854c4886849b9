import shutil
from datetime import date
from pathlib import Path

from bot.core.runtime import Runtime
from bot.features.insights import spreadsheet
from tests.bot.db.test_migrations import CURRENT, FORMATS, query


async def test_an_export_finds_a_database_that_has_a_relative_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FORMATS / f"{CURRENT}.sqlite", "relative.db")
    [(guild_id,)] = query("relative.db", "SELECT id FROM guilds")
    runtime = Runtime(Path("relative.db"), lambda: 2e9)
    await runtime.db.open()
    try:
        request = spreadsheet.Request(guild_id, date.min, date.max)
        sheet = await spreadsheet.sheet(runtime, request)
    finally:
        await runtime.close()
    assert b"Ann" in sheet
