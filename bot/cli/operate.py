"""Commands for whoever runs the bot."""

import json
import time
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.output import counted
from bot.errors import OperatorError
from bot.i18n import catalogues

if TYPE_CHECKING:
    from bot.config import Settings
    from bot.db.connection import Connection

app = typer.Typer()


def _start() -> "Settings":
    """What every command does before it opens the database."""
    from bot.app import connect_features
    from bot.config import load_settings

    connect_features()
    return load_settings()


@app.command()
def run() -> None:
    """Run the bot. It reads DISCORD_TOKEN and DOUBLETS_* from the environment or .env."""
    from bot.cli.first_run import with_token
    from bot.cli.live import run_live
    from bot.db.sqlite import admission

    settings = with_token(_start())
    settings.required_token()
    if isinstance(settings.location, Path):
        admission.check(settings.ledger)  # Before it costs a login.
    run_live(settings)


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535)] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    set_up: Annotated[
        bool, typer.Option(help="Start with the puzzles running and some days played.")
    ] = True,
    language: Annotated[str | None, typer.Option(help="A language's code, such as de.")] = None,
) -> None:
    """Try the bot in a simulated server, in the browser, with no token."""
    try:
        from bot.cli.demo import run_demo
    except ModuleNotFoundError:
        raise OperatorError(
            "The demo needs its extra. In a clone, run: pip install '.[demo]'"
        ) from None
    if language and language not in catalogues.codes():
        raise OperatorError(f"--language must be one of: {', '.join(catalogues.codes())}.")
    run_demo(port, browser, set_up, language)


@app.command()
def export(
    guild: Annotated[int | None, typer.Option(help="One server's id.")] = None,
    _: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Print posted puzzles and counted results as JSON. Works while the bot runs."""
    from bot.core.results.export import guild_documents, shared_documents

    database = _start().location
    documents = guild_documents(database, guild)
    first = list(islice(documents, 1))  # Any refusal comes now, before there is output.
    print('{"guilds": [', end="")
    _print_each(chain(first, documents))
    print('], "shared": [', end="")
    # One server's export must not name the players of others.
    _print_each(shared_documents(database) if guild is None else ())
    print("]}")


def _print_each(documents: Iterable[object]) -> None:
    for index, document in enumerate(documents):
        print(", " * bool(index) + json.dumps(document, ensure_ascii=False), end="")


@app.command()
def doctor() -> None:
    """Check the settings, the database and the dictionaries, and say how to fix each fault."""
    from bot.cli.doctor import examine

    raise typer.Exit(0 if examine() else 1)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="Where to write it.")]) -> None:
    """Copy the database to one file. Works while the bot runs."""
    from bot.db.sqlite import backups

    backups.back_up(_of_file().database, file)
    print(f"Backed up to {file}.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Verify a backup and put it in the database's place. Stop the bot first."""
    from bot.db.recovery.restored import until_asked
    from bot.db.sqlite import backups

    settings = _of_file()
    kept, complete = backups.restore(file, settings.database, time.time(), settings.backup_folder)
    print(
        f"Restored {file}." + (f" What it replaced is kept for 7 days as {kept}." if kept else "")
    )
    print("Play since the backup is lost.")
    print(
        "Whoever has since deleted their data, hidden or opted out has done so here too."
        if complete
        else "The ledger doesn't tell of everyone who has deleted their data or hidden since, so "
        f"some may be back. Nobody {until_asked()}."
    )


def _of_file() -> "Settings":
    if not isinstance(location := (settings := _start()).location, Path):
        raise OperatorError(
            f"The database is {location}. Back it up with pg_dump, and restore it with pg_restore."
        )
    return settings


@app.command()
def erase(
    user_id: Annotated[int, typer.Argument(min=1, max=2**63 - 1, help="Their Discord id.")],
    world_name: Annotated[
        bool, typer.Option("--world-name", help="Only take their name off the world table.")
    ] = False,
) -> None:
    """Erase a person's data, as /privacy delete everywhere does. Works while the bot runs."""
    from bot.core.servers import opt_outs, personal
    from bot.db.lone_write import write_opt_out

    settings, now = _start(), time.time()
    place = settings.location, settings.ledger, now
    if world_name:
        was_named = write_opt_out(*place, lambda db: opt_outs.impose(db, user_id, "name_removed"))
        print(f"{user_id} {'is no longer' if was_named else 'was not'} named in the world table.")
        return

    def erase_everywhere(db: "Connection") -> tuple[list[int], bool]:
        found = personal.guilds_of(db, user_id), personal.has_shared_data(db, user_id)
        opt_outs.erase_everywhere(db, found[0], user_id, now)
        return found

    guild_ids, had_shared_data = write_opt_out(*place, erase_everywhere)
    places = [f"in {counted(len(guild_ids), 'server')}"] if guild_ids else []
    if places := places + ["outside servers"] * had_shared_data:
        print(f"Erased the data of {user_id} {' and '.join(places)}.")
    else:
        print(f"Nothing was stored about {user_id}.")


@app.command()
def transfer(file: Annotated[Path, typer.Argument(help="A SQLite database or backup.")]) -> None:
    """Copy a SQLite database into the empty one at DOUBLETS_DATABASE_URL. Stop the bot first."""
    if isinstance(url := (settings := _start()).location, Path):
        raise OperatorError("DOUBLETS_DATABASE_URL is not set. Name an empty PostgreSQL database.")
    from bot.db.postgres import transfer

    counts = transfer.take_over(file, url, settings.database, settings.backup_folder)
    rows = counted(sum(counts.values()), "row")
    print(f"Copied {rows} to {url}, and verified all {len(counts)} tables.")
    print(f"The bot no longer runs on {file}. Delete it and its backups once all is well.")
