"""Reading a word list as people really save it. Other code imports only what is named here."""

from bot.words.importing.options import ReadOptions
from bot.words.importing.reader import Reading, read_list
from bot.words.importing.report import Reason, Skipped
from bot.words.importing.tiers import CommonSource

__all__ = ["CommonSource", "ReadOptions", "Reading", "Reason", "Skipped", "read_list"]
