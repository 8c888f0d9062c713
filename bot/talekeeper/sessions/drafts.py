"""What a user typed, kept for the button or form that finishes the job. It survives a restart."""

import asyncio
from collections.abc import Callable
from hashlib import sha256
from typing import Any, TypeVar

from pydantic import TypeAdapter

from talekeeper.engine.refusal import Refusal
from talekeeper.sessions.locks import Locks
from talekeeper_data.database import Database
from talekeeper_data.stores.draft_store import DraftStore

T = TypeVar("T")

DRAFT_DAYS = 30
MAX_DRAFTS = 200  # For one user in one guild. The oldest go first.

_adapters: dict[type, TypeAdapter[Any]] = {}


class Drafts:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._store = DraftStore(database)
        self._clock = clock
        self._locks = Locks()

    def finishing(self, user: int) -> asyncio.Lock:
        """Hold it from `held` to `release`, so that a double press finishes the job once."""
        return self._locks[user]

    async def keep(self, space: int, user: int, draft: object) -> int:
        return await self._keep(space, user, draft, None)

    async def get(self, space: int, user: int, draft_id: int, kind: type[T]) -> T:
        body = await self._store.get(space, user, draft_id)
        if body is None:
            raise Refusal("no_draft", "That is someone else's, or too old to finish. Run the command again.")
        draft: T = _adapter(kind).validate_json(body)
        return draft

    async def hold(self, space: int, user: int, slot: str, draft: object) -> None:
        """For a large draft. It replaces whatever the user had in this slot."""
        await self._keep(space, user, draft, _slot_id(space, user, slot))

    async def held(self, space: int, user: int, slot: str, kind: type[T]) -> T | None:
        body = await self._store.get(space, user, _slot_id(space, user, slot))
        return None if body is None else _adapter(kind).validate_json(body)

    async def release(self, space: int, user: int, slot: str) -> None:
        await self._store.drop(space, user, _slot_id(space, user, slot))

    async def _keep(self, space: int, user: int, draft: object, draft_id: int | None) -> int:
        body = _adapter(type(draft)).dump_json(draft).decode()
        now, lifetime = self._clock(), DRAFT_DAYS * 86_400
        return await self._store.keep(
            space, user, body, now=now, lifetime=lifetime, most=MAX_DRAFTS, draft_id=draft_id
        )


def _slot_id(space: int, user: int, slot: str) -> int:
    """Negative, so that it is never an ordinary draft's."""
    return -1 - int.from_bytes(sha256(f"{space}/{user}/{slot}".encode()).digest()[:7], "big")


def _adapter(kind: type) -> TypeAdapter[Any]:
    if kind not in _adapters:
        _adapters[kind] = TypeAdapter(kind)
    return _adapters[kind]
