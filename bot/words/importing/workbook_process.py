"""A script: a workbook in, its first sheet out as JSON, or null if it can't be read.

calamine lays out every cell between a sheet's corners, so two cells far apart can ask for any
amount of memory, and it aborts when there is none. It therefore runs in a process of its own.
"""

import csv
import io
import json
import sys

from python_calamine import CalamineError, CalamineSheet, SheetVisibleEnum, load_workbook

_MAX_MEMORY = 512 * 2**20


def _cell_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()  # What a spreadsheet makes of the words true and false.
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return " ".join(str(cell).split())


def _text_of(sheet: CalamineSheet, longest: int) -> str:
    """Stops at the first row that takes it past `longest`."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in sheet.iter_rows():
        if any(cells := list(map(_cell_text, row))):
            writer.writerow(cells)
        if text.tell() > longest:
            break
    return text.getvalue()


def _first_sheet(raw: bytes, longest: int) -> dict[str, object]:
    book = load_workbook(io.BytesIO(raw))
    names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    filled = (sheet for sheet in map(book.get_sheet_by_name, names) if sheet.height)
    if (first := next(filled, None)) is None:
        return {"text": "", "has_others": False}
    has_others = next(filled, None) is not None
    return {"text": _text_of(first, longest), "name": first.name, "has_others": has_others}


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY, _MAX_MEMORY))
    try:
        print(json.dumps(_first_sheet(sys.stdin.buffer.read(), int(sys.argv[1]))))
    except CalamineError as error:
        # Not shown: the library's error, to match.
        if "limit exceeded" in str(error):
            raise  # Too large, as when memory runs out.
        print(json.dumps(None))
