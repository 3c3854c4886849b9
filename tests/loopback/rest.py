"""The way of a REST request: faults, the token, the rate limit, its route and the counters."""

import json
import time
from collections import Counter, deque
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from .errors import ApiError
from .faults import DROP, HANG
from .routes import ROUTES, Routes

# These carry their own credentials, and are exempt from the global limit.
TOKENLESS = ("/interactions/", "/webhooks/", "/attachments/")


@dataclass
class Call:
    method: str
    path: str
    query: dict
    body: object
    uploads: list

    @property
    def line(self):
        return f"{self.method} {self.path}"


class Rest:
    def __init__(self, discord, rate_limit):
        self._discord = discord
        self._routes = Routes(discord)
        self.rate_limit = rate_limit
        self._last_second = deque()
        self.requests = Counter()  # by the name of the route's handler
        self.statuses = Counter()  # injected ones included
        self.refusals = []  # (request line, ApiError) for what the bot got wrong
        self.defects = []  # the stand-in's own gaps and crashes

    def routes(self):
        served = [web.route(method, path, partial(self._serve, f)) for method, path, f in ROUTES]
        return [*served, web.route("*", "/{unknown:.*}", partial(self._serve, _missing_route))]

    async def _serve(self, handler, request):
        try:
            call = await self._read(request)
        except (ConnectionError, ValueError):  # the sender died halfway
            return web.Response(status=400)
        self.requests[handler.__name__] += 1
        try:
            response = await self._answer(handler, request, call)
        except Exception as defect:
            self.defects.append(defect)
            response = _error(ApiError(detail=repr(defect), status=501))
        if response is not None:
            self.statuses[response.status] += 1
            return response
        if request.transport:
            request.transport.abort()
        return web.Response()

    async def _read(self, request):
        body, uploads = {}, []
        if request.content_type == "multipart/form-data":
            async for part in await request.multipart():
                data = bytes(await part.read())
                if part.name == "payload_json":
                    body = json.loads(data)
                else:
                    uploads.append(self._discord.messages.attach(part.filename, data))
        elif data := await request.read():
            body = json.loads(data)
        return Call(request.method, request.path, request.query, body, uploads)

    async def _answer(self, handler, request, call):
        """Return None to drop the connection."""
        perform = partial(self._perform, handler, request, call)
        fault = self._discord.faults.take(call)
        if not fault:
            return perform()
        response = perform() if fault.after else None
        await fault.strike()
        if fault.effect in (None, HANG):
            return response if fault.after else perform()
        if fault.effect == DROP:
            return None
        if fault.effect == 429:
            return _too_many_requests(fault.seconds or 0.05, fault.is_global)
        if isinstance(fault.effect, ApiError):
            return _error(fault.effect)
        return _error(ApiError(detail="injected", status=fault.effect))

    def _perform(self, handler, request, call):
        try:
            if not call.path.startswith(TOKENLESS):
                if request.headers.get("Authorization") != f"Bot {self._discord.token}":
                    raise ApiError(detail="Unauthorized", status=401)
                if wait := self._admit():
                    return _too_many_requests(wait, is_global=True)
            result = handler(self._routes, call, **request.match_info)
        except ApiError as error:
            self.refusals.append((call.line, error))
            if interaction := self._discord.interactions.get(request.match_info.get("token")):
                interaction.refusals.append(str(error))
            return _error(error)
        if result is None:
            return web.Response(status=204)
        return web.Response(body=result) if isinstance(result, bytes) else _json(result)

    def _admit(self):
        """Count a request against any one real second, or return how long it must wait."""
        if not self.rate_limit:
            return 0
        now, recent = time.monotonic(), self._last_second
        while recent and recent[0] + 1 <= now:
            recent.popleft()
        if len(recent) >= self.rate_limit:
            return recent[0] + 1 - now
        recent.append(now)
        return 0


def _missing_route(routes, call, unknown):
    raise NotImplementedError(f"the stand-in has no route for {call.line}")


def _json(payload, status=200, headers=None):
    # Bytes, because discord.py does not parse a Content-Type that names a charset.
    body = json.dumps(payload).encode()
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")


def _error(error):
    return _json({"code": error.code, "message": str(error)}, error.status)


def _too_many_requests(wait, is_global):
    payload = {"message": "You are being rate limited.", "retry_after": wait, "global": is_global}
    # Without Via, discord.py takes a 429 for a ban.
    return _json(payload, 429, {"Via": "1.1 loopback"})
