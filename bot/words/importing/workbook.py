"""Excel and OpenDocument workbooks, as the text that saving a sheet would give.

calamine lays out every cell between a sheet's corners, so two cells far apart can ask for any
amount of memory. Going over a limit ends the process, so read workbooks in a worker process.
"""

import csv
import faulthandler
import io
import os
import sys
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, SheetVisibleEnum, load_workbook

from bot.errors import Refusal
from bot.i18n import Message
from bot.words.files import MAX_BYTES, check_size
from bot.words.importing.report import Report, excerpt

# A sheet's markup is some twenty times as long as its words.
_MAX_UNPACKED = 20 * MAX_BYTES
_MAX_SECONDS = 30
_MAX_MEMORY = 512 * 2**20
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Not shown: the names of a workbook's parts.
_ZIP_PARTS = (b"xl/workbook.", b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet")
# Not shown: the same, in the old format.
_OLE_PARTS = ("Workbook".encode("utf-16-le"), "EncryptedPackage".encode("utf-16-le"))
_TOO_LARGE = Message(
    "That workbook is too large once unpacked. Copy the words to a new workbook and send that."
)
_UNREADABLE = Message(
    "That workbook is damaged or has a password. Save the sheet as CSV UTF-8 and send that."
)


def is_workbook(raw: bytes) -> bool:
    return any(part in raw for part in {_ZIP: _ZIP_PARTS, _OLE: _OLE_PARTS}.get(raw[:4], ()))


def sheet_text(raw: bytes, report: Report) -> str:
    """The first visible sheet that holds anything, with tabs between its cells."""
    if raw.startswith(_ZIP) and _unpacked_size(raw) > _MAX_UNPACKED:
        raise Refusal(_TOO_LARGE)
    try:
        with _limits():
            book = load_workbook(io.BytesIO(raw))
            visible = (
                s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible
            )
            filled = (sheet for sheet in map(book.get_sheet_by_name, visible) if sheet.height)
            if (first := next(filled, None)) is None:
                return ""
            has_others, text = next(filled, None) is not None, _text_of(first)
    except MemoryError:
        raise Refusal(_TOO_LARGE) from None
    except CalamineError as error:
        # Not shown: the library's error, to match.
        raise Refusal(_TOO_LARGE if "limit exceeded" in str(error) else _UNREADABLE) from None
    check_size(len(text.encode()))
    if has_others:
        report.notes.append(
            Message(
                "Only the sheet “{name}” was read. To use another, move it to the front.",
                name=excerpt(first.name),
            )
        )
    return text


@contextmanager
def _limits() -> Iterator[None]:
    with ExitStack() as stack:
        nowhere = stack.enter_context(Path(os.devnull).open("w"))
        faulthandler.dump_traceback_later(_MAX_SECONDS, exit=True, file=nowhere)
        stack.callback(faulthandler.cancel_dump_traceback_later)
        if sys.platform == "linux":
            from resource import RLIMIT_CORE, RLIMIT_DATA, getpagesize, getrlimit, setrlimit

            in_use = int(Path("/proc/self/statm").read_text().split()[5]) * getpagesize()
            for kind, most in ((RLIMIT_CORE, 0), (RLIMIT_DATA, in_use + _MAX_MEMORY)):
                before = getrlimit(kind)
                setrlimit(kind, (most, before[1]))
                stack.callback(setrlimit, kind, before)
        yield


def _text_of(sheet: CalamineSheet) -> str:
    """Stops at the first row that takes it past the limit."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in sheet.iter_rows():
        if any(cells := list(map(_cell_text, row))):
            writer.writerow(cells)
        if text.tell() > MAX_BYTES:
            break
    return text.getvalue()


def _cell_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()  # What a spreadsheet makes of the words true and false.
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return " ".join(str(cell).split())


def _unpacked_size(raw: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refusal(_UNREADABLE) from None
