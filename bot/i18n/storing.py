"""Messages that wait in the database, as a name and values, so that no language is stored."""

import json
from typing import Any

from bot.i18n.language import Language
from bot.i18n.message import Message, Phrase, Plural

_templates: dict[str, "Template"] = {}


class Template:
    """Declare one at the top of a module. Its name is stored for good; its words may change."""

    def __init__(self, name: str, key: str, many: str | None = None, /) -> None:
        self.name, self.key, self.many = name, key, many
        _templates[name] = self

    def __call__(self, **values: "Value") -> "Storable":
        """With a plural form, `count` chooses between the two."""
        return Storable(self.name, values)


class Storable(Phrase):
    def __init__(self, name: str, values: dict[str, Any]) -> None:
        self.name, self.values = name, values

    def render(self, language: Language) -> str:
        template, values = _templates[self.name], dict(self.values)
        if template.many:
            count = values.pop("count")
            return Plural(template.key, template.many, count, **values).render(language)
        return Message(template.key, **values).render(language)

    def dump(self) -> str:
        return json.dumps(self, default=_as_json, ensure_ascii=False)


Value = str | int | Storable | tuple[str | Storable, ...]


def load(stored: str) -> Storable:
    message: Storable = json.loads(stored, object_hook=_from_json)
    return message


def _as_json(message: Storable) -> dict[str, Any]:
    return {"": message.name, **message.values}


def _from_json(fields: dict[str, Any]) -> Storable:
    name = fields.pop("")
    return Storable(name, {k: tuple(v) if isinstance(v, list) else v for k, v in fields.items()})
