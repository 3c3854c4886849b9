"""A file that someone sent: how large it may be, and its bytes as text."""

from bot.errors import Refusal
from bot.i18n import Message

MAX_BYTES = 10 * 1024 * 1024

_WORKBOOK = Message("That file is a workbook. Save the sheet as CSV UTF-8 and send that.")
_DOCUMENT = Message("That file is a document. Save the words as plain text (.txt) and send that.")
_ARCHIVE = Message("That file is an archive. Unpack it and send the word list inside.")
_PICTURE = Message("That file is a picture. Send plain text with one word a line, or CSV.")
_REFUSALS_BY_TYPE = {
    ("spreadsheet", "excel"): _WORKBOOK,
    ("document", "pdf", "epub"): _DOCUMENT,
    ("zip", "x-tar", "rar", "7z", "xz", "zstd"): _ARCHIVE,
    ("image",): _PICTURE,
}
NOT_TEXT = Message(
    "That file is not plain text. Send a .txt file with one word a line. Unpack an archive first."
)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(
            "That file is over the limit of {most} MiB. "
            "Send a shorter list, without long words or definitions.",
            most=MAX_BYTES >> 20,
        )


def decode(raw: bytes, language: str | None = None) -> tuple[str, str | None]:
    """The text, and its encoding if that is not Unicode and so may be a wrong guess."""
    # Imported here because it is slow to load and most commands read no file.
    import chardet
    from chardet import EncodingEra as Era
    from chardet.registry import REGISTRY

    # A word list is thin evidence, so the language narrows the choice. Unicode has none.
    fitting = [name for name, known in REGISTRY.items() if language in known.languages]
    unicode = [name for name, known in REGISTRY.items() if not known.languages]
    found = chardet.detect(
        raw,
        encoding_era=Era.MODERN_WEB | Era.LEGACY_ISO | Era.LEGACY_MAC,  # Not DOS or mainframes.
        max_bytes=MAX_BYTES,  # The first accent may be on the last line.
        include_encodings=unicode + fitting if fitting else None,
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
    return text, None if encoding.startswith(("ascii", "utf")) else encoding


def _refusal_for(mime_type: str) -> Message:
    for names, refusal in _REFUSALS_BY_TYPE.items():
        if any(name in mime_type for name in names):
            return refusal
    return NOT_TEXT
