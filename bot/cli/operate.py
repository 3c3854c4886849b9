"""Commands for whoever runs the bot."""

import json
import time
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from bot.errors import OperatorError
from bot.i18n import catalogues

app = typer.Typer()


@app.command()
def run() -> None:
    """Run the bot. It reads DISCORD_TOKEN and DOUBLETS_* from the environment or .env."""
    from bot.cli.live import run_live
    from bot.config import load_settings

    run_live(load_settings())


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
    from bot.config import load_settings
    from bot.services.rankings.export import guild_documents, shared_documents

    database = load_settings().location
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
    from bot.storage.sqlite import backups

    backups.back_up(_own_file(), file)
    print(f"Backed up to {file}.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Verify a backup and put it in the database's place. Stop the bot first."""
    from bot.storage.sqlite import backups

    kept = backups.restore(file, _own_file(), time.time())
    print(
        f"Restored {file}." + (f" What it replaced is kept for 7 days as {kept}." if kept else "")
    )
    print("Play since the backup is lost, and data that members deleted since is back.")


def _own_file() -> Path:
    from bot.config import load_settings

    if not isinstance(location := load_settings().location, Path):
        raise OperatorError(
            f"The database is {location}. Back it up with pg_dump, and restore it with pg_restore."
        )
    return location


@app.command()
def transfer(file: Annotated[Path, typer.Argument(help="A SQLite database or backup.")]) -> None:
    """Copy a SQLite database into the empty one at DOUBLETS_DATABASE_URL. Stop the bot first."""
    from bot.config import load_settings

    if isinstance(url := load_settings().location, Path):
        raise OperatorError("DOUBLETS_DATABASE_URL is not set. Name an empty PostgreSQL database.")
    from bot.storage.postgres import transfer

    counts = transfer.transfer(file, url)
    print(f"Copied {sum(counts.values()):,} rows to {url}, and verified all {len(counts)} tables.")
    print(f"{file} is unchanged. Delete it and its backups once the bot runs well.")
