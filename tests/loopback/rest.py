"""The way of a REST request: faults, the token, the rate limit, its route and the counters."""

import json
import math
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from .errors import ApiError, RateLimit
from .faults import DROP, HANG
from .routes import ROUTES, Routes

# These carry their own credentials, and are exempt from the global limit.
TOKENLESS = ("/interactions/", "/webhooks/", "/attachments/")
VIA = "1.1 loopback"


@dataclass
class Call:
    method: str
    path: str
    query: dict
    body: object
    uploads: list
    url: str  # the one of the stand-in's that it came to

    @property
    def line(self):
        return f"{self.method} {self.path}"


class Rest:
    def __init__(self, discord):
        self._discord = discord
        self._routes = Routes(discord)
        self.accepts_token = True  # False is a token reset while the gateway stays up
        self.requests = Counter()  # by the name of the route's handler
        self.statuses = Counter()  # injected ones included
        self.invalid_requests = 0  # 10,000 in ten minutes earn a ban from Cloudflare
        self.refusals = []  # (request line, ApiError) for what the bot got wrong
        self.defects = []  # the stand-in's own gaps and crashes
        self.watchers = []  # each is given every Call
        self.distortions = {}  # by a handler's name, a function that changes a copy of its answer
        self.sends_via = True  # False is a proxy that removes the header from successes

    def routes(self):
        served = [web.route(method, path, partial(self._serve, f)) for method, path, f in ROUTES]
        return [*served, web.route("*", "/{unknown:.*}", partial(self._serve, _missing_route))]

    async def _serve(self, handler, request):
        try:
            call = await self.read(request)
        except (ConnectionError, ValueError):  # the sender died halfway
            return web.Response(status=400)
        self.requests[handler.__name__] += 1
        for watcher in self.watchers:
            watcher(call)
        try:
            response = await self._answer(handler, request, call)
        except Exception as defect:
            self.defects.append(defect)
            response = _error(ApiError(detail=repr(defect), status=501))
        if response is not None:
            self.statuses[response.status] += 1
            self.invalid_requests += _is_invalid(response)
            return response
        if request.transport:
            request.transport.abort()
        return web.Response()

    async def read(self, request):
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
        url = f"http://{request.host}"
        return Call(request.method, request.path, request.query, body, uploads, url)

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
            scope = "global" if fault.is_global else "user"
            return _too_many_requests(RateLimit(fault.seconds or 0.05, scope))
        if isinstance(fault.effect, ApiError):
            return _error(fault.effect)
        return _error(ApiError(detail="injected", status=fault.effect))

    def _perform(self, handler, request, call):
        discord, window = self._discord, None
        try:
            self._let_in(request)
            if window := discord.throttle.window(handler.__name__, request.match_info):
                window.take(discord.clock.time())
            result = handler(self._routes, call, **request.match_info)
            if distort := self.distortions.get(handler.__name__):
                distort(result := deepcopy(result))
            response = _success(result)
            if self.sends_via:
                response.headers["Via"] = VIA
        except RateLimit as limit:
            response = _too_many_requests(limit)
        except ApiError as error:
            self.refusals.append((call.line, error))
            if interaction := discord.interactions.get(request.match_info.get("token")):
                interaction.refusals.append(str(error))
            response = _error(error)
        if window:
            response.headers.update(window.headers(discord.clock.time()))
        return response

    def _let_in(self, request):
        self._discord.throttle.check_ban()
        if not request.path.startswith(TOKENLESS):
            expected = f"Bot {self._discord.token}"
            if not self.accepts_token or request.headers.get("Authorization") != expected:
                raise ApiError(detail="Unauthorized", status=401)
            self._discord.throttle.check_global()


def _is_invalid(response):
    shared = response.headers.get("X-RateLimit-Scope") == "shared"
    return response.status in (401, 403, 429) and not shared


def _missing_route(routes, call, unknown):
    raise NotImplementedError(f"the stand-in has no route for {call.line}")


def _json(payload, status=200, headers=None):
    # Bytes, because discord.py does not parse a Content-Type that names a charset.
    body = json.dumps(payload).encode()
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")


def _success(result):
    if result is None:
        return web.Response(status=204)
    return web.Response(body=result) if isinstance(result, bytes) else _json(result)


def _error(error):
    return _json({"code": error.code, "message": str(error)}, error.status)


def _too_many_requests(limit):
    headers = {"Retry-After": str(math.ceil(limit.seconds))}
    if not limit.scope:
        return web.Response(status=429, text="error code: 1015", headers=headers)
    is_global = limit.scope == "global"
    # Without Via, discord.py takes a 429 for a ban.
    headers |= {"Via": VIA, "X-RateLimit-Scope": limit.scope}
    if is_global:
        headers["X-RateLimit-Global"] = "true"
    payload = {
        "message": "You are being rate limited.",
        "code": limit.code,
        "retry_after": limit.seconds,
        "global": is_global,
    }
    return _json(payload, 429, headers)
