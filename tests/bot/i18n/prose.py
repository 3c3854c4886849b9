"""Finds words in the source that a translator would never see.

python -m tests.bot.i18n.prose FILE_OR_FOLDER...
"""

import ast
import builtins
import re
import sys
from pathlib import Path
from string import Formatter

from data.catalogue import KEYS, ROOT

EXEMPT = (
    # Only operators read these.
    "bot/cli/",
    "bot/config.py",
    "bot/db/sqlite/copies.py",
    "bot/db/sqlite/session.py",
    "bot/db/location.py",
    "bot/db/postgres/",
    "cogs/upkeep/health.py",
    # These hand on keys that were written elsewhere.
    "bot/errors.py",
    "bot/i18n/storing.py",
)
HOLD_SQL = ("bot/db/", "bot/core/", "bot/features/")
NOT_SHOWN = "# Not shown:"
"""Above a statement whose words no player sees, such as input to match, and followed by why."""

_UNREAD_CALLS = re.compile(
    r"log\.\w+|re\.\w+|(TypeVar|TypeVarTuple|ParamSpec|NewType|cast)|OperatorError|Route"
    r"|.*\.(date|strptime|execute\w*|startswith|endswith)|.*\.headers\.\w+"
    # The catalogue takes these from the command tree.
    r"|(app_commands\.)?(describe|Choice|Group)|SlashCommand|.*\.command"
)
_SQL = re.compile(
    r"\b(SELECT|INSERT|UPDATE|DELETE|WHERE|FROM|JOIN|ORDER BY|GROUP BY|PRAGMA|AND|OR|IS|IN|NOT"
    r"|BEGIN|VACUUM|SAVEPOINT|ROLLBACK|RELEASE|LIMIT|SET|ASC|DESC|VALUES|AS|UNION|CASE)\b"
    r"|ON CONFLICT|[=<>] [?:]|\?\d|excluded\.|^\w+ = \d+$|^\w+_id, \w+,"
)
_WORD = r"[^\W\d_]{2,}"
_PROSE = re.compile(rf"{_WORD}[*_`,.:;!?]* | [*_`(]*{_WORD}|^\W*[A-Z][a-z]{{2,}}\W*$")


def faults(source, sql=False):
    """Each fault's line and description."""
    return sorted(_walk(ast.parse(source), source.splitlines(), sql))


def faults_in(*paths):
    files = [file for path in paths for file in sorted(path.rglob("*.py")) or [path]]
    for file in files:
        name = file.resolve().relative_to(ROOT).as_posix()
        if not name.startswith(EXEMPT):
            for line, fault in faults(file.read_text(), name.startswith(HOLD_SQL)):
                yield f"{name}:{line}: {fault}"


def _walk(node, lines, sql):
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Compare() if "headers" in ast.unparse(node):
            return
        case ast.Expr(ast.Constant()) | ast.Assign([ast.Name("__all__")]):
            return
        case ast.stmt() if NOT_SHOWN in lines[node.lineno - 2]:
            return
        case ast.Constant(str()) | ast.JoinedStr():
            text = _text(node)
            if _PROSE.search(text) and not (sql and _SQL.search(text)):
                yield node.lineno, f"outside the catalogue: {text[:60]!r}"
            values = [each for each in children if isinstance(each, ast.FormattedValue)]
            if any(
                each.format_spec and re.search("%[aAbB]", _text(each.format_spec))
                for each in values
            ):
                yield node.lineno, "an English day or month"
            children = [each.value for each in values]
        case ast.Call():
            name = ast.unparse(node.func)
            if _UNREAD_CALLS.fullmatch(name) or _is_builtin_error(name):
                return
            if {"label", "place", "description"} <= {each.arg for each in node.keywords}:
                # A setting. The catalogue takes its description from the command tree.
                children = [each for each in children if getattr(each, "arg", "") != "description"]
            if name in KEYS or name == "layout":
                keys = node.args[KEYS.get(name, slice(0, 1))]
                yield from ((node.lineno, each) for each in _key_faults(name, keys, node))
                children = [each for each in children if each not in keys]
    types = [getattr(node, part, None) for part in ("annotation", "returns")]
    for child in children:
        if child not in types and not _is_type(node, child):
            yield from _walk(child, lines, sql)


def _text(node):
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return "".join(each.value if isinstance(each, ast.Constant) else "{}" for each in parts)


def _is_builtin_error(name):
    return name.endswith("Error") and hasattr(builtins, name)


def _is_type(parent, child):
    """A quoted name in a subscript is a type or a key."""
    return isinstance(parent, ast.Subscript) and child is parent.slice


def _key_faults(name, keys, call):
    if not all(isinstance(each, ast.Constant) for each in keys):
        passes_a_phrase = name in ("Refusal", "Gone") and not call.keywords
        if not passes_a_phrase or isinstance(keys[0], ast.JoinedStr | ast.BinOp):
            yield f"{name} needs a literal"
        elif any(isinstance(each, ast.Constant) for each in _branches(keys[0])):
            yield "Refusal needs one literal, or a phrase"
        return
    parts = [part for each in keys for part in Formatter().parse(each.value)]
    if name == "layout" and any(re.search(_WORD, part[0]) for part in parts):
        yield f"a layout has words: {keys[0].value!r}"
    wanted = {part[1] for part in parts if part[1] is not None}
    if not all(each.isidentifier() for each in wanted):
        yield f"placeholders must be plain names: {sorted(wanted)}"
    given = {each.arg for each in call.keywords}
    if name != "Template" and None not in given and wanted - _free(name) != given:
        yield f"placeholders {sorted(wanted)} don't match values {sorted(given)}"


def _branches(node):
    return [node.body, node.orelse] if isinstance(node, ast.IfExp) else []


def _free(name):
    return {"count"} if name == "Plural" else set()


if __name__ == "__main__":
    print(*faults_in(*map(Path, sys.argv[1:])), sep="\n")
