"""Discord's limits on what a bot sends."""

from .components import (
    BUTTON,
    LABEL,
    ROW,
    SELECT,
    TEXT_INPUT,
    displayed_texts,
    embed_texts,
    walk,
)
from .errors import ApiError

COMPONENTS_V2 = 1 << 15
FILE_SIZE = 10 * 1024 * 1024


def require(condition, rule):
    if not condition:
        raise ApiError(50035, rule)


def check_length(what, value, most, least=0):
    length = len(value or ())
    require(least <= length <= most, f"length of {what} is {length}, not {least}-{most}")


def check_message(content, embeds, components, attachments, flags):
    if not (content.strip() or embeds or components or attachments):
        raise ApiError(50006)
    if any(len(attachment.data) > FILE_SIZE for attachment in attachments):
        raise ApiError(40005)
    check_length("content", content, 2000)
    check_length("attachments", attachments, 10)
    check_embeds(embeds)
    check_components(components)
    if flags & COMPONENTS_V2:
        require(not (content or embeds), "content or embeds beside Components V2")
        check_length("components", list(walk(components)), 40)
        check_length("displayed text", "".join(displayed_texts(components)), 4000)
    else:
        check_length("rows", components, 5)
        require(all(row["type"] == ROW for row in components), "components outside a row")


def check_embeds(embeds):
    check_length("embeds", embeds, 10)
    check_length("embed text", "".join(t for embed in embeds for t in embed_texts(embed)), 6000)
    for embed in embeds:
        check_length("embed title", embed.get("title"), 256)
        check_length("embed description", embed.get("description"), 4096)
        check_length("embed author", embed.get("author", {}).get("name"), 256)
        check_length("embed footer", embed.get("footer", {}).get("text"), 2048)
        check_length("embed fields", embed.get("fields"), 25)
        for field in embed.get("fields", ()):
            check_length("field name", field["name"], 256)
            check_length("field value", field["value"], 1024)


def check_components(components):
    custom_ids = [item["custom_id"] for item in walk(components) if "custom_id" in item]
    require(len(custom_ids) == len(set(custom_ids)), "duplicate custom id")
    for custom_id in custom_ids:
        check_length("custom id", custom_id, 100, 1)
    for text in displayed_texts(components):
        check_length("text display", text, 4000, 1)
    for item in walk(components):
        if item["type"] == ROW:
            only_buttons = all(child["type"] == BUTTON for child in item["components"])
            check_length("row", item["components"], 5 if only_buttons else 1, 1)
        elif item["type"] == BUTTON:
            check_length("button label", item.get("label"), 80, 0 if item.get("emoji") else 1)
        elif item["type"] == SELECT:
            check_length("placeholder", item.get("placeholder"), 150)
            check_length("select options", item.get("options"), 25, 1)
            for option in item["options"]:
                for key in ("label", "value", "description"):
                    check_length(f"option {key}", option.get(key), 100)
        elif item["type"] in (TEXT_INPUT, LABEL):
            check_length("label", item.get("label"), 45)
            check_length("label description", item.get("description"), 100)
            check_length("placeholder", item.get("placeholder"), 100)
            check_length("input value", item.get("value"), 4000)


def check_modal(modal):
    check_length("modal title", modal["title"], 45, 1)
    check_length("custom id", modal["custom_id"], 100, 1)
    check_length("modal components", modal["components"], 5, 1)
    check_components(modal["components"])


def check_choices(choices):
    check_length("choices", choices, 25)
    for choice in choices:
        check_length("choice name", choice["name"], 100, 1)
        check_length("choice value", str(choice["value"]), 100)


def check_command(command):
    """Also fits subcommands and options, which have the same shape."""
    name = command["name"]
    check_length(f"name {name}", name, 32, 1)
    check_length(f"description of {name}", command.get("description"), 100)
    check_length(f"options of {name}", command.get("options"), 25)
    check_choices(command.get("choices", ()))
    for option in command.get("options", ()):
        check_command(option)
