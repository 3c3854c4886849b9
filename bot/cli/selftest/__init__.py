"""`doublets selftest`: tries on the operator's server what only live Discord can settle."""

import re
from typing import Annotated

import typer

from bot.cli.output import Json
from bot.errors import OperatorError

app = typer.Typer()


@app.command()
def selftest(
    channel: Annotated[str, typer.Option(metavar="ID", help="A text channel to try things in.")],
    as_json: Json = False,
) -> None:
    """Try on your own server what only live Discord can settle. Stop the bot first."""
    # Read here, because the usual message would repeat whatever was pasted, even a token.
    if not re.fullmatch("[0-9]{1,19}", channel.strip()) or not 0 < int(channel) < 2**63:
        raise OperatorError(
            "--channel must be a channel's id, which is a long number. In Discord, turn on "
            "Developer Mode, then right-click the channel and choose Copy Channel ID."
        )
    from bot.cli.selftest.run import run

    raise typer.Exit(run(int(channel), as_json))
