"""Reading a word list as people really save it. Other code imports only what is named here."""

from bot.words.importing.languages import language_code
from bot.words.importing.options import ReadOptions, chosen_spelling
from bot.words.importing.reader import Reading, read_list
from bot.words.importing.report import Reason, Skipped
from bot.words.importing.tiers import CommonSource
from bot.words.importing.workbook import is_workbook

__all__ = [
    "CommonSource",
    "ReadOptions",
    "Reading",
    "Reason",
    "Skipped",
    "chosen_spelling",
    "is_workbook",
    "language_code",
    "read_list",
]
