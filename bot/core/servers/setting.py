"""How a server's setting is declared.

Its column, its option in `/puzzles settings`, its checks, and its line and form field in the panel
all follow from the declaration. Core's are attributes of `Guild`. A feature's are constants in its
own `settings.py`, read as `guild[SETTING]`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum, auto
from typing import Any, Generic, NamedTuple, Self, TypeVar, overload

from bot.db.table import Codec
from bot.errors import Refusal
from bot.i18n import Message, Text

T = TypeVar("T")
S = TypeVar("S", bound="Setting[Any]")

COLUMNS: dict[str, "Column[Any]"] = {}
"""All that have been declared, by name."""

Changes = dict["Column[Any]", Any]
"""New values. Make them with `Column.to`, and combine them with `|`."""


@dataclass(frozen=True)
class Row:
    id: int
    values: Mapping[str, Any]

    def __getitem__(self, column: "Column[T]") -> T:
        value: T = self.values[column.name]
        return value


@dataclass(eq=False)
class Column(Generic[T]):
    """A column of the table `guilds`."""

    name: str
    default: T
    _: KW_ONLY
    codec: Codec | None = None

    def __post_init__(self) -> None:
        if COLUMNS.setdefault(self.name, self) is not self:
            raise ValueError(f"The column {self.name} is declared twice")

    @overload
    def __get__(self, row: None, owner: type) -> Self: ...
    @overload
    def __get__(self, row: Row, owner: type) -> T: ...
    def __get__(self, row: Row | None, owner: type) -> Self | T:
        return self if row is None else row[self]

    def to(self, value: T) -> Changes:
        return {self: value}


class Section(IntEnum):
    POSTING = auto()
    PUZZLES = auto()
    CHANNEL = auto()
    MODES = auto()
    ROLES = auto()


class Moderator(NamedTuple):
    guild_id: int
    manages_server: bool


@dataclass(eq=False, kw_only=True)
class Setting(Column[T]):
    """A column that moderators choose. Declare one of the kinds below."""

    label: Message
    description: str
    """Its option's. It is translated with the commands."""
    place: tuple[Section, int]
    option: str = ""
    """By default, the column's name without any `_id`."""
    advanced: bool = False
    """Few servers change it, so the panel keeps it under Advanced."""
    in_community: Callable[[int], T] | None = None
    """Its value in the Community preset, given the puzzle channel. Friends has the default."""
    shapes_puzzles: bool = False
    """A change may leave too few puzzles, so they are counted."""
    check: Callable[[T, Moderator], None] | None = None
    """Raises a `Refusal` if this moderator may not set that value."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.option = self.option or self.name.removesuffix("_id")

    @property
    def clearable(self) -> bool:
        """Whether the option `clear` offers to put back the default."""
        return False

    def read(self, given: Any) -> T:
        """The value to store for what a moderator gave. A `Refusal` says why there is none."""
        value: T = given
        return value

    def show(self, value: T) -> Text:
        return str(value)


def declared(kind: type[S]) -> list[S]:
    """The settings of that kind, in the order in which they are shown."""
    found = (each for each in COLUMNS.values() if isinstance(each, kind))
    return sorted(found, key=lambda each: each.place)


@dataclass(eq=False, kw_only=True)
class Switch(Setting[bool]):
    def show(self, value: bool) -> Text:
        # Translators: a setting's value.
        return Message("on") if value else Message("off")


@dataclass(eq=False, kw_only=True)
class GameSwitch(Switch):
    """Only a game reads it. While it is off, new puzzles have the option `no-NAME`."""

    shapes_puzzles: bool = True


@dataclass(eq=False, kw_only=True)
class Choice(Setting[T]):
    choices: Mapping[T, Text]
    """How each value is shown."""
    unset: Text | None = None
    """How a default that is none of the choices is shown."""

    @property
    def clearable(self) -> bool:
        return self.default not in self.choices

    @property
    def offered(self) -> dict[Any, T]:
        """The values, by what a moderator gives for each. None is given as 0."""
        return {0 if value is None else value: value for value in self.choices}

    def read(self, given: Any) -> T:
        if given not in self.offered:
            raise Refusal("I can't use that choice. Check that I can see it, or pick another.")
        return self.offered[given]

    def show(self, value: T) -> Text:
        return self.choices.get(value) or self.unset or str(value)


@dataclass(eq=False, kw_only=True)
class Typed(Setting[str]):
    parse: Callable[[str], str]
    suggest: Callable[[str], Sequence[str]] | None = None

    def read(self, given: str) -> str:
        return self.parse(given)


@dataclass(eq=False)
class Channel(Setting[int | None]):
    """A channel in which the bot posts. If it is the puzzle channel, it moves with that."""

    default: int | None = None
    unset: Text | None = field(default=None, kw_only=True)
    """What having none means, if a server can do without."""

    @property
    def clearable(self) -> bool:
        return self.unset is not None

    def show(self, value: int | None) -> Text:
        # Translators: no channel has been chosen.
        return f"<#{value}>" if value else self.unset or Message("none yet")


@dataclass(eq=False)
class Role(Setting[int | None]):
    """No two of these may be the same role."""

    default: int | None = None
    noun: Message = field(kw_only=True)
    """As in "the moderator role"."""

    @property
    def clearable(self) -> bool:
        return True

    def show(self, value: int | None) -> Text:
        # Translators: no role has been chosen.
        return f"<@&{value}>" if value else Message("none")


@dataclass(eq=False, kw_only=True)
class GivenRole(Role):
    """A role that the bot hands out, and offers to make. It needs the column `made_NAME` too."""

    open_to_all: bool = False
    """Any member may take it, so it must open no channel."""
    pinged: bool = False
    """By the daily post."""
    make_button: Message
    made_name: Message
    made_reply: Callable[[Text], Message]
    """Given the role."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.purpose = self.option.removesuffix("_role")
        # The last that the bot made, whether or not it is in use.
        self.made = Column[int | None](f"made_{self.name}", None)
