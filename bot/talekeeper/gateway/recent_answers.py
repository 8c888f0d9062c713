"""Where the bot cannot edit by itself, a message can be changed through an interaction, for 15 minutes.

That is the interaction which sent the message, or the latest press of one of its buttons.
"""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import discord
from cachetools import FIFOCache

_MOST = 2000
_MARGIN = timedelta(seconds=30)


@dataclass(frozen=True, slots=True)
class Answer:
    interaction: discord.Interaction[Any]
    follow_up: int | None  # The message's id, unless it is the interaction's original response.

    async def edit(self, **message: Any) -> None:
        if self.follow_up:
            await self.interaction.followup.edit_message(self.follow_up, **message)
        else:
            await self.interaction.edit_original_response(**message)

    async def delete(self) -> None:
        if self.follow_up:
            await self.interaction.followup.delete_message(self.follow_up)
        else:
            await self.interaction.delete_original_response()


class RecentAnswers:
    def __init__(self) -> None:
        self._answers: FIFOCache[int, Answer] = FIFOCache(_MOST)

    def keep(self, message_id: int, interaction: discord.Interaction[Any], *, original: bool) -> None:
        self._answers[message_id] = Answer(interaction, None if original else message_id)

    def get(self, message_id: int) -> Answer | None:
        answer = self._answers.get(message_id)
        return answer if answer and discord.utils.utcnow() < answer.interaction.expires_at - _MARGIN else None

    def forget(self, message_id: int) -> None:
        self._answers.pop(message_id, None)
