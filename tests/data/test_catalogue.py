import ast

from babel.messages.pofile import read_po

from data.catalogue import CATALOGUE, ROOT, extract
from tests.bot.i18n.prose import KEYS


async def test_the_catalogue_is_current():
    assert CATALOGUE.read_bytes() == await extract(), "Run `make catalogue`."


def test_the_catalogue_has_every_key_that_pythons_own_parser_finds_and_no_other():
    written = set()
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and (where := KEYS.get(getattr(node.func, "id", None))):
                keys = [each.value for each in node.args[where] if isinstance(each, ast.Constant)]
                written |= {tuple(keys)} if keys else set()
    with CATALOGUE.open("rb") as file:
        messages = [each for each in read_po(file) if each.locations]
    assert {tuple(each.id) if each.pluralizable else (each.id,) for each in messages} == written
