"""Excel and OpenDocument workbooks, as the text that saving a sheet would give."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from bot.errors import Refusal
from bot.i18n import Message
from bot.words.files import MAX_BYTES, check_size
from bot.words.importing.report import Report, excerpt

# A sheet's markup is some twenty times as long as its words.
_MAX_UNPACKED = 20 * MAX_BYTES
_MAX_SECONDS = 30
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
    script = Path(__file__).with_name("workbook_process.py")
    try:
        child = subprocess.run(
            [sys.executable, "-P", script, str(MAX_BYTES)],
            input=raw,
            capture_output=True,
            timeout=_MAX_SECONDS,
            check=True,
        )
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError) as error:
        raise Refusal(_TOO_LARGE) from error
    sheet = json.loads(child.stdout)
    if sheet is None:
        raise Refusal(_UNREADABLE)
    text: str = sheet["text"]
    check_size(len(text.encode()))
    if sheet["has_others"]:
        report.notes.append(
            Message(
                "Only the sheet “{name}” was read. To use another, move it to the front.",
                name=excerpt(sheet["name"]),
            )
        )
    return text


def _unpacked_size(raw: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refusal(_UNREADABLE) from None
