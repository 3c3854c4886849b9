"""The edit of a live post."""

from dataclasses import dataclass

from bot.core.outbox.subjects import Subject


@dataclass(frozen=True)
class UpdatePost(Subject, kind="live"):
    number: int
    required: bool = False
    """A name must come off. Only such an edit waits in the outbox, or ignores the minute."""

    is_edit = True

    @property
    def topic(self) -> object:
        return "day", self.number
