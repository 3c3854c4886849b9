"""The command line. Commands import what they need when run, so that solving starts fast."""

import io
import os
import sys
from typing import Annotated

import typer

from bot import __version__
from bot.cli import define, dms, operate, selftest, words
from bot.errors import OperatorError, Refusal

app = typer.Typer(
    help="Doublets: two daily word games for Discord, Ladder and Shift.",
    add_completion=False,
    no_args_is_help=True,
    # A pretty traceback could print the token among its local variables.
    pretty_exceptions_enable=False,
)
app.add_typer(operate.app)
app.add_typer(selftest.app)
app.add_typer(dms.app)
app.add_typer(words.app)
app.add_typer(define.app)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"doublets {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the release.")
    ] = False,
) -> None:
    pass


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # The locale's may lack a list's letters.
    try:
        return int(app(standalone_mode=False) or 0)
    except (Refusal, OperatorError) as refusal:
        problem = str(refusal)
    except typer.Abort:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except typer.TyperException as error:
        problem = error.format_message()
    print(" ".join(problem.split()), file=sys.stderr)
    return 2
