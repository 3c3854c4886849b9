"""A file's bytes as text."""

import re

from bot.errors import Refusal
from bot.words.importing.limits import MAX_BYTES
from bot.words.importing.report import Report

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What spreadsheets and editors save. A word list is thin evidence, and each rarer encoding
# added here wins files that are not its own: KOI8-R takes every Russian list in capitals.
_LEGACY = (
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("iso8859-2", "mac-roman", "gb18030", "big5hkscs"),
)
# chardet takes these first letters for a file signature, but `BMW` and `OTTOMAN` are words.
# With their case swapped, it judges the file by its content.
_WORDLIKE_SIGNATURE = re.compile(rb"\A(?:BM|MZ|OTTO|dex)")
_SEND_TEXT = "Send plain text with one word a line, or CSV."
_WORKBOOK = "That file is a workbook. Save the sheet as CSV UTF-8 and send that."
_DOCUMENT = "That file is a document. Save the words as plain text (.txt) and send that."
_ARCHIVE = "That file is an archive. Unpack it and send the word list inside."
_REFUSALS_BY_TYPE = {
    ("spreadsheet", "excel"): _WORKBOOK,
    ("document", "pdf", "epub"): _DOCUMENT,
    ("zip", "x-tar", "rar", "7z", "xz", "zstd"): _ARCHIVE,
    ("image",): f"That file is a picture. {_SEND_TEXT}",
}
NOT_TEXT = (
    "That file is not plain text. Send a .txt file with one word a line: "
    "unpack an archive first, or save a workbook as CSV UTF-8."
)


def decode(raw: bytes, language: str | None, report: Report) -> str:
    # Imported here because it is slow to load and most commands read no file.
    import chardet
    from chardet.registry import REGISTRY

    likely = [name for name, known in REGISTRY.items() if language in known.languages]
    found = chardet.detect(
        _WORDLIKE_SIGNATURE.sub(lambda start: start[0].swapcase(), raw),
        max_bytes=MAX_BYTES,  # The first accent may be on the last line.
        include_encodings=(*_UNICODE, *([name for name in _LEGACY if name in likely] or _LEGACY)),
        no_match_encoding="utf-8",
        compat_names=False,
    )
    encoding = found["encoding"]
    if encoding is None:
        raise Refusal(_refusal_for(found["mime_type"] or ""))
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(
            "That file's text is damaged or in an unusual encoding. "
            "Save it as UTF-8 and send it again."
        ) from None
    if encoding not in _UNICODE:
        report.notes.append(
            f"The file is not Unicode and was read as {encoding}. "
            "If any letters look wrong, save it as UTF-8 and send it again."
        )
    return text


def _refusal_for(mime_type: str) -> str:
    for names, refusal in _REFUSALS_BY_TYPE.items():
        if any(name in mime_type for name in names):
            return refusal
    return NOT_TEXT
