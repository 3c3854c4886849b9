"""What the commands about words share: their options, and how they print."""

import json
import sys
from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
NoWrap = Annotated[bool, typer.Option("--no-wrap", help="Z and A are not neighbours.")]


def print_json(**fields: object) -> None:
    print(json.dumps(fields, ensure_ascii=False))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else noun + 's'}"


def no_answer(why: str) -> typer.Exit:
    print(why, file=sys.stderr)
    return typer.Exit(1)
