"""The loopback Discord, with Discord's rate limits: their headers, and a 429 for whoever breaks one."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import partial
from time import monotonic

from aiohttp import web

from tests.loopback import LoopbackDiscord
from tests.loopback.rest import PREFIX


@dataclass(slots=True)
class Window:
    closes: float
    left: int


class LimitedDiscord(LoopbackDiscord):
    """Each limit is so many requests in so many seconds. Answers to interactions are exempt."""

    overall = 50, 1.0
    in_a_channel = 5, 5.0  # For each method but POST.
    posts_in_a_channel = 5, 5.0

    def __init__(self) -> None:
        super().__init__()
        self.statuses: Counter[int] = Counter()  # Of the requests that the limits apply to, less these:
        self.posted = 0
        self._windows: dict[object, Window] = {}

    async def __aenter__(self) -> "LimitedDiscord":
        await super().__aenter__()
        server = self._runner.server
        server.request_handler = partial(self._limit, server.request_handler)
        return self

    async def _limit(self, handler, request: web.Request) -> web.StreamResponse:
        if not request.path.startswith(f"{PREFIX}/channels/"):
            return await handler(request)
        overall = self._count("overall", *self.overall)
        limit = self.posts_in_a_channel if request.method == "POST" else self.in_a_channel
        here = self._count((request.method, request.path.split("/")[4]), *limit)
        broken = next((window for window in (overall, here) if window.left < 0), None)
        response = _too_many(broken, overall=broken is overall) if broken else await handler(request)
        response.headers.update(
            {
                "X-RateLimit-Bucket": request.method,
                "X-RateLimit-Limit": str(limit[0]),
                "X-RateLimit-Remaining": str(max(here.left, 0)),
                "X-RateLimit-Reset-After": f"{max(here.closes - monotonic(), 0) + 0.001:.3f}",
            }
        )
        if request.method == "POST" and response.status == 200:
            self.posted += 1
        else:
            self.statuses[response.status] += 1
        return response

    def _count(self, bucket: object, most: int, seconds: float) -> Window:
        window = self._windows.get(bucket)
        if window is None or window.closes <= monotonic():
            window = self._windows[bucket] = Window(monotonic() + seconds, most)
        window.left -= 1
        return window


def _too_many(window: Window, *, overall: bool) -> web.Response:
    body = {"message": "Rate limited.", "retry_after": window.closes - monotonic(), "global": overall}
    # Without Via, discord.py takes a 429 for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(status=429, body=json.dumps(body).encode(), headers=headers)
