"""Checking the bot's requests against Discord's published OpenAPI description."""

import json
import os
import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match
from simcord.http import router

from tests.loopback.rest import Rest

VARIABLE = "DOUBLETS_TEST_DISCORD_API"
_SNOWFLAKE = "#/components/schemas/SnowflakeType"
_BOOLEANS = {"1": True, "true": True, "0": False, "false": False}


class Schema:
    def __init__(self, document):
        self._schemas = document["components"]["schemas"]
        # A literal part, such as @me, wins over a parameter.
        paths = sorted(document["paths"].items(), key=lambda item: item[0].count("{"))
        self._paths = [
            (re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path)), item) for path, item in paths
        ]
        self._validator = validators.extend(Draft202012Validator, {"$ref": self._follow})({})
        self._verdicts = {}

    def complaint(self, method, path, query, body):
        """What is wrong with a request, if anything."""
        found, item = next(
            ((found, item) for pattern, item in self._paths if (found := pattern.fullmatch(path))),
            (None, {}),
        )
        if not (operation := item.get(method.lower())):
            return "no such route"
        declared = [*item.get("parameters", ()), *operation.get("parameters", ())]
        schemas = {parameter["name"]: parameter["schema"] for parameter in declared}
        for name, value in {**found.groupdict(), **query}.items():
            if name not in schemas:
                return f"no such parameter as {name}"
            if error := self._error(schemas[name], _typed(str(value), schemas[name])):
                return f"{name}: {error.message}"
        # Discord's docs make a role's permissions a string of digits, and so does discord.py.
        makes_a_role = method == "POST" and path.endswith("/roles")
        if makes_a_role and str(body.get("permissions")).isdigit():
            body = body | {"permissions": int(body["permissions"])}
        # A multipart request has the same body, as its payload_json.
        content = operation.get("requestBody", {}).get("content", {}).get("application/json")
        if content and (error := self._error(content["schema"], body)):
            return f"{error.json_path}: {error.message[:500]}"
        return None

    def _error(self, schema, value):
        return best_match(self._validator.evolve(schema=schema).iter_errors(value))

    def _follow(self, validator, reference, value, _):
        """Remembers each part's verdict, since the same buttons and commands keep coming."""
        # discord.py sends some ids as numbers, which Discord accepts.
        if reference == _SNOWFLAKE and type(value) is int:
            value = str(value)
        key = reference, json.dumps(value)
        if key not in self._verdicts:
            schema = self._schemas[reference.rpartition("/")[2]]
            self._verdicts[key] = _first_fault(validator.evolve(schema=schema), value)
        if fault := self._verdicts[key]:
            message, path = fault
            yield ValidationError(message, path=path)


def _first_fault(validator, value):
    """A value of another `type` is turned away at once, as most members of a union are."""
    kinds = validator.schema.get("properties", {}).get("type", {}).get("enum")
    if kinds and isinstance(value, dict) and value.get("type") not in (None, *kinds):
        return f"type {value['type']} is not allowed here", ()
    error = best_match(validator.iter_errors(value))
    return error and (error.message, tuple(error.absolute_path))


def _typed(text, schema):
    if schema.get("type") == "boolean":
        return _BOOLEANS.get(text.lower(), text)
    return int(text) if schema.get("type") == "integer" and text.isdigit() else text


@cache
def published():
    return Schema(json.loads((Path(os.environ[VARIABLE]) / "openapi.json").read_bytes()))


@contextmanager
def checking_requests():
    """Gives a list, which gains a line for each invalid request to SimCord or the stand-in."""
    complaints, dispatch, read = [], router.dispatch, Rest.read

    def check(method, path, query, body):
        if complaint := published().complaint(method, path, query, body):
            complaints.append(f"{method} {path}: {complaint}")

    def dispatch_checked(backend, method, path, **request):
        # As it would go over the wire, where a tuple is a list.
        body = json.loads(json.dumps(request.get("json")))
        check(method, path, request.get("params") or {}, body)
        return dispatch(backend, method, path, **request)

    async def read_checked(rest, request):
        call = await read(rest, request)
        if not call.path.startswith("/attachments/"):  # the CDN is no part of the API
            check(call.method, call.path, call.query, call.body)
        return call

    with pytest.MonkeyPatch.context() as patch:
        if os.environ.get(VARIABLE):
            patch.setattr(router, "dispatch", dispatch_checked)
            patch.setattr(Rest, "read", read_checked)
        yield complaints
