"""Forms. They hold no state: a field's id says what it showed, so its answer tells a change."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import Any, TypedDict, Unpack

from discord import ComponentType, TextStyle

from bot.errors import Refusal
from bot.i18n import Language, Text, labelled, render
from cogs.framework.screens import selects
from cogs.framework.screens.screen import Button, back
from cogs.framework.screens.selects import Menu, Option
from cogs.framework.screens.text import clipped

_LONGEST_LABEL, _LONGEST_HINT = 45, 100
# With the other fields and a refusal, it must fit into the message that keeps it.
LONGEST_PARAGRAPH = 3000
_ONE_VALUE = (ComponentType.text_input, ComponentType.radio_group, ComponentType.checkbox)
TICKED = "✅"
ONE_BOX = "text"
"""The id of a lone box whose text is its action's last argument."""


class Rules(TypedDict, total=False):
    hint: Text | None
    required: bool
    parse: Callable[[Any], object] | None


@dataclass(frozen=True)
class Field:
    label: Text
    value: str
    """What it starts with, as Discord would send it. Empty for nothing."""
    control: Menu
    convert: Callable[[str], object] = str
    options: Sequence[Option] = ()
    mention: str | None = None
    """What comes before the id, where Discord shows the answer by its name."""
    hint: Text | None = None
    required: bool = True
    parse: Callable[[Any], object] | None = None
    is_file: bool = False

    def payload(self, custom_id: str, value: str, language: Language) -> dict[str, Any]:
        control = self.control(value, language) | {"custom_id": custom_id}
        kind = ComponentType(control["type"])
        if kind is not ComponentType.checkbox:
            control["required"] = self.required
        if kind not in _ONE_VALUE:
            control["min_values"] = int(self.required)
        label = clipped(render(self.label, language), _LONGEST_LABEL)
        parts = {"type": ComponentType.label.value, "label": label, "component": control}
        if self.hint:
            parts["description"] = clipped(render(self.hint, language), _LONGEST_HINT)
        return parts


def _box(style: TextStyle, example: Text | None, longest: int) -> Menu:
    def control(value: str, language: Language) -> dict[str, Any]:
        texts = {"value": value, "placeholder": render(example or "", language)[:_LONGEST_HINT]}
        return {
            "type": ComponentType.text_input.value,
            "style": style.value,
            "max_length": max(longest, len(value)),
            **{key: each for key, each in texts.items() if each},
        }

    return control


def text(
    label: Text,
    value: str | None = "",
    *,
    example: Text | None = None,
    longest: int = 100,
    **rules: Unpack[Rules],
) -> Field:
    return Field(label, value or "", _box(TextStyle.short, example, longest), **rules)


def paragraph(
    label: Text,
    value: str | None = "",
    *,
    example: Text | None = None,
    longest: int = LONGEST_PARAGRAPH,
    **rules: Unpack[Rules],
) -> Field:
    return Field(label, value or "", _box(TextStyle.paragraph, example, longest), **rules)


def select(
    label: Text, options: Sequence[Option], value: str | None = None, **rules: Unpack[Rules]
) -> Field:
    return Field(label, value or "", selects.listing(options), options=options, **rules)


def radio(
    label: Text, options: Sequence[Option], value: str | None = None, **rules: Unpack[Rules]
) -> Field:
    control = selects.listing(options, ComponentType.radio_group)
    return Field(label, value or "", control, options=options, **rules)


def checkbox(label: Text, value: bool = False, *, hint: Text | None = None) -> Field:
    def control(ticked: str, _: Language) -> dict[str, Any]:
        return {"type": ComponentType.checkbox.value, "default": bool(ticked)}

    return Field(label, TICKED if value else "", control, bool, hint=hint, required=False)


def channel(label: Text, value: int | None = None, **rules: Unpack[Rules]) -> Field:
    return Field(label, str(value or ""), selects.CHANNELS, int, mention="#", **rules)


def role(label: Text, value: int | None = None, **rules: Unpack[Rules]) -> Field:
    return Field(label, str(value or ""), selects.ROLES, int, mention="@&", **rules)


def roles(label: Text, values: Sequence[int], *, most: int, **rules: Unpack[Rules]) -> Field:
    def control(chosen: str, language: Language) -> dict[str, Any]:
        return selects.ROLES(chosen, language) | {"max_values": most}

    def ids(chosen: str) -> list[int]:
        return list(map(int, chosen.split()))

    return Field(label, " ".join(map(str, values)), control, ids, mention="@&", **rules)


def user(label: Text, value: int | None = None, **rules: Unpack[Rules]) -> Field:
    return Field(label, str(value or ""), selects.USERS, int, mention="@", **rules)


def upload(label: Text, **rules: Unpack[Rules]) -> Field:
    control = {"type": ComponentType.file_upload.value}
    return Field(label, "", lambda *_: control, is_file=True, **rules)


def _digest(value: str) -> str:
    return blake2s(value.strip().encode(), digest_size=6).hexdigest()


@dataclass(frozen=True)
class Form:
    title: Text
    fields: Mapping[str, Field]
    above: Text | None = None
    back: Button = field(default_factory=back)
    """Offered beside a refusal."""
    is_one_box: bool = False

    def payload(self, form_id: str, draft: Mapping[str, str], language: Language) -> dict[str, Any]:
        parts = [
            each.payload(
                name if self.is_one_box else f"{name}:{_digest(each.value)}",
                draft.get(name, each.value),
                language,
            )
            for name, each in self.fields.items()
        ]
        if self.above:
            above = render(self.above, language)
            parts.insert(0, {"type": ComponentType.text_display.value, "content": above})
        title = clipped(render(self.title, language), _LONGEST_LABEL)
        return {"title": title, "custom_id": form_id, "components": parts}


def one_box(title: Text, label: Text, example: Text, above: Text | None = None) -> Form:
    """For a player's answer, which a reply in chat can give just as well."""
    return Form(
        title, {ONE_BOX: text(label, example=example, longest=1000)}, above, is_one_box=True
    )


def submitted(data: Mapping[str, Any]) -> dict[str, str]:
    """Each field's answer as text, by its id."""
    controls = [part["component"] for part in data.get("components", ()) if "component" in part]
    values = {c["custom_id"]: c.get("value") or " ".join(c.get("values") or ()) for c in controls}
    return {key: TICKED if value is True else value for key, value in values.items()}


class Answers:
    def __init__(self, form: Form, given: Mapping[str, str]) -> None:
        self.form = form
        self.edits: dict[str, str] = {}
        """What was entered in each field that no longer holds what it started with."""
        self._given: dict[str, str] = {}
        self._parsed: dict[str, Any] = {}
        for identifier, value in given.items():
            name, _, shown = identifier.rpartition(":")
            if name in form.fields:
                self._given[name] = value.strip()
                if _digest(value) != shown:
                    self.edits[name] = value.strip()

    def parse(self, attachment: Callable[[str], object]) -> None:
        """The form may have been made again, with other fields or choices, since it was opened."""
        for name, each in self.form.fields.items():
            value = self._given.get(name, each.value)
            with self.about(name):
                if not value:
                    if each.required:
                        raise Refusal("This needs an answer.")
                    self._parsed[name] = False if each.convert is bool else None
                    continue
                if each.options and value not in {option.value for option in each.options}:
                    raise Refusal("That is no longer one of the choices.")
                answer = attachment(value) if each.is_file else each.convert(value)
                self._parsed[name] = each.parse(answer) if each.parse else answer

    def __getitem__(self, name: str) -> Any:
        return self._parsed[name]

    @property
    def changed(self) -> dict[str, Any]:
        """Saving only these keeps what another moderator did while the form was open."""
        return {name: self[name] for name in self.edits}

    @contextmanager
    def about(self, name: str) -> Iterator[None]:
        """A refusal in here names the field."""
        try:
            yield
        except Refusal as refusal:
            raise Refusal(labelled(self.form.fields[name].label, refusal.message)) from refusal
