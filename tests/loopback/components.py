"""Reading the component trees of messages and modals."""

ROW, BUTTON, SELECT, TEXT_INPUT, TEXT_DISPLAY, LABEL = 1, 2, 3, 4, 10, 18


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk(component[key] for key in ("accessory", "component") if key in component)


def displayed_texts(components):
    return [item["content"] for item in walk(components) if item["type"] == TEXT_DISPLAY]


def embed_texts(embed):
    texts = [
        embed.get("author", {}).get("name"),
        embed.get("title"),
        embed.get("description"),
        *(field[key] for field in embed.get("fields", ()) for key in ("name", "value")),
        embed.get("footer", {}).get("text"),
    ]
    return [text for text in texts if text]
