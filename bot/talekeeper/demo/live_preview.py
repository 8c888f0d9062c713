"""Makes SimCord's preview behave as a live channel: time passes, and an answer comes into view.

SimCord's clock stands still until it is advanced, and it is also the bot's clock and that of message ids.
The preview has no hook around a press and no way to scroll a page, so this module, and no other, uses
its private names. The version is pinned.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from time import time
from typing import Any

from simcord.preview import Preview

_TICK = 0.25  # seconds


class LivePreview:
    def __init__(self, preview: Preview, clock: Callable[[], float] = time) -> None:
        self._preview, self._clock = preview, clock
        self._busy = asyncio.Lock()  # SimCord fails a press that arrives while its clock is being advanced.
        self._act = preview._action
        preview._action = self._answer  # type: ignore[method-assign]

    async def run(self) -> None:
        """Until the preview is closed."""
        closed = asyncio.create_task(self._preview.wait_closed())
        while not closed.done():
            await self.catch_up()
            await asyncio.wait([closed], timeout=_TICK)

    async def catch_up(self) -> None:
        """Brings SimCord's clock to the real time, and shows whatever the bot's timers did on the way."""
        env = self._preview.env
        async with self._turn():
            await env.advance_time(max(0, self._clock() - env.now().timestamp()))
            self._preview.capture_time = env.now()  # What "in 5 minutes" is counted from.

    async def _answer(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn():
            return await self._act(context_id, body)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """Afterwards every page shows what the bot did, and scrolls to the last message that it sent."""
        preview, env = self._preview, self._preview.env
        async with self._busy:
            requests = len(env.http_requests)
            latest = max(env.backend.messages.get(preview.channel.id, ()), default=0)
            yield
            # Only when there is news, since a press on a page that has yet to load it is turned down.
            if len(env.http_requests) > requests:
                for page in preview._pages.values():
                    if (newest := preview._initial_target(page.viewer, page.channel_id) or 0) > latest:
                        page.target_id, page.window_end_id = newest, None
                preview._publish_message_pages()
