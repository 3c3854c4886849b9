"""The `.env` file in the folder where the bot starts."""

import json
import re
from pathlib import Path

from dotenv import set_key

from bot.errors import OperatorError

PATH = Path(".env")


def encoding() -> str:
    """Notepad and PowerShell may save it as UTF-16, or in a code page."""
    raw = PATH.read_bytes() if PATH.is_file() else b""
    unicode = json.detect_encoding(raw)
    try:
        raw.decode(unicode)
    except UnicodeError:
        # Which code page it is can't be known, but that doesn't matter to comments.
        if not re.sub(rb"(?m)(^|\s)#.*", b"", raw).isascii():
            raise
        return "latin-1"
    return unicode


def misnamed() -> Path | None:
    """Notepad adds an ending, which Windows then hides."""
    return next(filter(Path.is_file, map(Path, (".env.txt", "env.txt"))), None)


def save(name: str, value: str) -> None:
    """Keeps the other lines, and leaves the file readable only by its owner."""
    try:
        PATH.touch(mode=0o600)
        PATH.chmod(0o600)
        # Docker would take quotes for part of the value.
        set_key(PATH.resolve(), name, value, quote_mode="never", encoding=encoding())
    except OSError as error:
        raise OperatorError(f"Can't write {PATH.absolute()}: {error.strerror}.") from None
