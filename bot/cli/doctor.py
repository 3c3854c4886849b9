"""`doublets doctor`. It changes nothing and never contacts Discord."""

import os
import shutil
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from bot.app import connect_features
from bot.cli.output import counted
from bot.config import Settings, load_settings
from bot.core.days import days
from bot.core.lists import word_lists
from bot.core.outbox import quarantine
from bot.core.posting.clock import LEEWAY
from bot.core.servers import guilds, series
from bot.db.database import snapshot
from bot.db.location import Location, Url
from bot.db.recovery import restored
from bot.db.recovery.ledger import Ledger
from bot.db.sqlite import admission, backups
from bot.errors import OperatorError
from bot.i18n import ENGLISH, render
from bot.puzzles.game import Order
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.words.bundled import DEFAULT_LANGUAGE, bundled_lengths
from bot.words.packing import unpack_length
from bot.words.wordlist import WORD_LENGTHS

_SPARE_BYTES = 50 * 2**20
_FAULTS_SHOWN = 10
_RESTORE = "Stop the bot and run: doublets restore FILE"

Checks = dict[str, Callable[[], str]]


def examine() -> bool:
    """Prints a line for each check. True if all passed."""
    connect_features()
    checks: Checks = {}
    try:
        settings = load_settings()
        location, _ = settings.location, settings.own_shards
    except OperatorError as refusal:
        print(f"FAIL  Settings: {refusal} Correct it in the environment or .env.")
    else:
        checks["Settings"] = partial(_token, settings)
        checks |= _of_file(settings) if isinstance(location, Path) else _of_server(location)
    outcomes = [_report(*check) for check in (*checks.items(), ("Dictionary", _bundled))]
    return bool(checks) and all(outcomes)


def _of_file(settings: Settings) -> Checks:
    file = settings.database
    checks: Checks = {
        "Database": partial(_database, settings.ledger),
        "Backups": partial(_backups, settings),
    }
    return checks | _of_contents(file) if _size(file) else checks


def _of_server(url: Url) -> Checks:
    from bot.db.postgres.schema import check_server, is_current, stored_format
    from bot.db.postgres.session import connected

    def server() -> str:
        with connected(url) as db:
            if is_current(db, url):
                return f"{url} answers, and is in this release's format."
            if stored_format(db, url):
                return f"{url} will be upgraded once no process of an older release is running."
            check_server(db, url)
        return f"{url} is empty. Its tables will be made on the first run."

    checks: Checks = {"Database": server, "Backups": lambda: "The bot makes none. Use pg_dump."}
    # The first check tells of a failure, once.
    with suppress(OperatorError), snapshot(url):
        checks |= _of_contents(url)
    return checks


def _of_contents(location: Location) -> Checks:
    return {
        "Servers": partial(_servers, location),
        "DMs": partial(_dms, location),
        "Clock": partial(_clock, location),
        "Stored dictionaries": partial(_stored_lists, location),
    }


def _report(subject: str, check: Callable[[], str]) -> bool:
    try:
        print(f"ok    {subject}: {check()}")
    except OperatorError as refusal:
        print(f"FAIL  {subject}: {refusal}")
        return False
    return True


def _token(settings: Settings) -> str:
    settings.required_token()
    return "DISCORD_TOKEN is set. Only `doublets run` can tell whether Discord accepts it."


def _check_room(path: Path, needed: int, setting: str) -> None:
    existing = next(each for each in (path, *path.absolute().parents) if os.path.lexists(each))
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise OperatorError(
            f"Can't write in {existing}. Make it a writable folder, or change {setting}."
        )
    if (free := shutil.disk_usage(existing).free) < needed + _SPARE_BYTES:
        raise OperatorError(
            f"{existing} has only {free // 2**20} MiB free. Free some, or change {setting}."
        )


def _size(database: Path) -> int:
    return database.stat().st_size if os.access(database, os.F_OK) else 0


def _database(ledger: Ledger) -> str:
    database = ledger.database
    _check_room(database.parent, 0, "DOUBLETS_DATABASE")
    backups.refuse_folder(database)
    if not _size(database):
        admission.check(ledger)
        return f"{database} will be made on the first run."
    if not os.access(database, os.R_OK | os.W_OK):
        raise OperatorError(f"Can't write {database}. Give it to the user who runs the bot.")
    is_copy = admission.check(ledger)
    try:
        backups.verify(database)
    except OperatorError as refusal:
        raise OperatorError(f"{refusal} To go back to a backup: {_RESTORE}") from None
    if is_copy:
        return f"{database} {restored.notice()}. To spare them that, use doublets restore."
    return f"{database} is sound ({_size(database) / 2**20:,.1f} MiB)."


def _backups(settings: Settings) -> str:
    if not settings.backups_kept:
        return "Automatic backups are off."
    folder = settings.backup_folder
    _check_room(folder, _size(settings.database), "DOUBLETS_BACKUP_DIR")
    found = backups.dated(settings.database, folder)
    return f"The latest is {found[-1]}." if found else f"None yet. They will go in {folder}."


def _servers(database: Location) -> str:
    with snapshot(database) as db:
        total, failing = len(guilds.all_ids(db)), guilds.with_faults(db)
    if failing:
        causes = "".join(
            f"\n      {each.id}: {render(each.fault or '', ENGLISH)}"
            for each in failing[:_FAULTS_SHOWN]
        )
        raise OperatorError(f"Posts are failing in {counted(len(failing), 'server')}.{causes}")
    return f"{counted(total, 'server')}, with no failing posts."


def _dms(database: Location) -> str:
    with snapshot(database) as db:
        if quarantine.is_on(db):
            raise OperatorError(quarantine.ADVICE)
    return "Discord hasn't stopped them."


def _clock(database: Location) -> str:
    with snapshot(database) as db:
        ahead = days.series_opened_after(db, time.time() + LEEWAY)
    if ahead:
        servers = [each for each in ahead if not series.is_shared(each)]
        where = counted(len(servers), "server") if servers else "the shared daily"
        raise OperatorError(
            f"Days are dated in the future in {where}, so this host's "
            "clock was ahead or is behind. Set it right, and the running bot will post again."
        )
    return "No day is dated in the future."


def _stored_lists(database: Location) -> str:
    with snapshot(database) as db:
        ids = word_lists.all_ids(db)
        for list_id in ids:
            try:
                spelling = word_lists.spelling(db, list_id)
                for length in WORD_LENGTHS:
                    unpack_length(word_lists.packed_words(db, list_id, length), spelling, length)
            except (ValueError, TypeError, zlib.error):
                cure = _RESTORE if isinstance(database, Path) else "Go back to a dump."
                raise OperatorError(f"Word list {list_id} is damaged. {cure}") from None
    return f"{counted(len(ids), 'list')}, all readable."


def _bundled() -> str:
    try:
        words = {each.accepted.length: each for each in bundled_lengths(DEFAULT_LANGUAGE)}
    except (OSError, UnicodeError) as error:
        raise OperatorError(f"Can't read the bundled words: {error}. Reinstall Doublets.") from None
    for game in GAMES.values():
        length = game.bands["normal"].lengths[0]
        if not game.generate(Lexicon(words[length]), Order("normal"), Random(0)):
            raise OperatorError(
                f"The bundled words make no {game.name} puzzle. Reinstall Doublets."
            )
    count = sum(len(each.accepted) for each in words.values())
    return f"{count:,} bundled words, and every game can make a puzzle."
