"""Words with no language yet, and putting them into one."""

from bot.i18n.composing import (
    Remembered,
    joined,
    labelled,
    layout,
    listed,
    long_date,
    month_name,
    short_date,
    styled,
)
from bot.i18n.language import ENGLISH, Language
from bot.i18n.message import Message, Phrase, Plural, Text, render
from bot.i18n.storing import Storable, Template, load

__all__ = [
    "ENGLISH",
    "Language",
    "Message",
    "Phrase",
    "Plural",
    "Remembered",
    "Storable",
    "Template",
    "Text",
    "joined",
    "labelled",
    "layout",
    "listed",
    "load",
    "long_date",
    "month_name",
    "render",
    "short_date",
    "styled",
]
