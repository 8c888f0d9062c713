"""What the services hand to the cogs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from talekeeper.engine.events import Event
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Move
from talekeeper.engine.state import Story
from talekeeper.sessions.pace import Pacing

EPILOGUE_DAYS = 7


@dataclass(frozen=True, slots=True)
class Place:
    """A channel, in its space: its guild, the user whose direct messages it holds, or an `account_space`."""

    space: int
    channel: int
    within: tuple[int, ...] = ()  # Its parent channel and its category.
    parent: int | None = None  # Set for a thread.
    private: bool = False

    @property
    def by_account(self) -> bool:
        """Whether the bot is there only because a user has installed it to their account."""
        return self.space < 0


def account_space(guild_or_chat: int) -> int:
    """For play through a user's account. It is apart from all that the guild itself has stored."""
    return -guild_or_chat


@dataclass(frozen=True, slots=True)
class Session:
    """A story as it was loaded. Its game may be shared, so copy that before changing it."""

    id: int
    revision: int
    game: Game
    posts: dict[str, int]
    pacing: Pacing = field(default_factory=Pacing)
    recorded_since: float | None = None
    just_opened: bool = False  # By the move or the passage that it came back from.

    @property
    def running(self) -> bool:
        return self.game.story.ending is None

    def takes_words(self, now: float) -> bool:
        """A story that has ended may still get an epilogue."""
        return self.running or now - self.game.story.moved_at < EPILOGUE_DAYS * 86_400


@dataclass(frozen=True, slots=True)
class Played:
    """A move that has been committed. `move` is None for several, or for one taken back."""

    session: Session
    move: Move | None
    events: list[Event]
    previous: Story | None  # What the move was made on, unless it opened the story.
    origins: Sequence[tuple[int, int]] = ()  # Of each event in the chronicle: its move, and its place there.

    @property
    def revisions(self) -> range:
        return range(self.origins[0][0], self.origins[-1][0] + 1) if self.origins else range(0)

    def before(self) -> Game | None:
        """It may be shared, so copy it before changing it."""
        return Game(self.previous, self.session.game.deck) if self.previous else None
