from data.catalogue import CATALOGUE, ROOT, extract, messages_in

SOURCE = """
# Translators: a note that runs
# over two lines.
ONE = Template("name", "One",)
MANY = Template("name", "{count} thing", "{count} things",)
# Not for translators.
raise Refusal("Outer {inner}" ".", inner=Plural("A move", "Moves", 2))
raise Refusal(joined(", ", [Message("Last")]))
"""


async def test_the_catalogue_is_current():
    assert CATALOGUE.read_bytes() == await extract(), "Run `make catalogue`."


def test_every_kind_of_message_is_found_with_its_note():
    assert list(messages_in(SOURCE)) == [
        ("One", ["a note that runs over two lines."]),
        (("{count} thing", "{count} things"), []),
        ("Outer {inner}.", []),
        (("A move", "Moves"), []),
        ("Last", []),
    ]


def test_no_note_for_translators_is_left_behind():
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")):
        source = path.read_text("utf-8")
        found = " ".join(note for _, notes in messages_in(source) for note in notes)
        for line in source.splitlines():
            assert line.partition("# Translators: ")[2] in found, f"{path}: not above a message"
