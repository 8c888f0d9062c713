"""Takes back a story's last move. Dice and cards come from the seed, so making it again changes neither."""

from dataclasses import dataclass, replace

from talekeeper.engine import events as e
from talekeeper.engine import rights
from talekeeper.engine.figures import own_figures
from talekeeper.engine.formats import EVENTS, MOVE
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor, Face, Move, Reroll
from talekeeper.engine.refusal import Refusal
from talekeeper.sessions.ledger import Damaged, Ledger, retried
from talekeeper.sessions.passages import Passage, Passages
from talekeeper.sessions.session import Place, Played, Session
from talekeeper_data.rows import MoveRow, StoryRow
from talekeeper_data.stores.chronicle_store import ChronicleStore, undoing

_NEWS = (
    e.Revealed
    | e.Dealt
    | e.RoundOpened
    | e.KeystoneActivated
    | e.GoalDiscovered
    | e.SchemeStruck
    | e.ActOpened
    | e.Ended
)


@dataclass(frozen=True, slots=True)
class Undone:
    session: Session  # As it stands again.
    turn: Played  # What was taken back, with the story as that had left it.
    passages: list[Passage]  # They told it, and are set aside.
    messages: list[int]  # They show it.
    beside_it: list[e.Event]  # What else those messages show, which still stands.


class Undo:
    def __init__(self, ledger: Ledger, chronicles: ChronicleStore, passages: Passages) -> None:
        self._ledger, self._chronicles, self._passages = ledger, chronicles, passages

    @retried
    async def last_move(self, place: Place, actor: Actor, receipt: str) -> Undone:
        async with self._ledger.latest(place, receipt) as row:
            last = await self._chronicles.last(row.id) if row else None
            if row is None or last is None:
                raise Refusal("nothing_to_undo", "There is no move here to take back.")
            if last.snapshot_before is None or last.deck_before is None:
                why = "What is dropped with the X-card stays dropped" if last.source == "xcard" else _TOO_FAR
                raise Refusal("too_far", f"{why}. The host can still correct numbers with /story adjust.")
            if row.follows and last.revision == 1:
                raise Refusal("too_far", "This part begins here. Its host can remove it with /story delete.")
            change = await self._ledger.open(row, receipt)
            move, events = MOVE.validate_json(last.move), EVENTS.validate_json(last.events)
            taken = Played(change.session, move, events, None)
            seat = _allowed(change.game, actor, last, move, events)
            earlier = await self._earlier(row, last.snapshot_before, last.deck_before)
            change.restore(_carrying_over(earlier, change.game), last.deck_before)
            change.pacing.follow(change.game, change.now, by_person=True)
            change.pacing.lively = True
            change.pacing.stood_in = last.source == "autopilot"  # Or it would at once make that move again.
            change.note("undo", seat)
            change.also.append(undoing(last))
            telling = await self._passages.telling(row.id, revision=last.revision)
            await self._ledger.messages.flush()
            messages, others = await self._chronicles.sharing_messages(last)
            beside = [event for one in others for event in EVENTS.validate_json(one.events)]
            await self._ledger.save(change)
        return Undone(change.session, taken, telling, messages, beside)

    async def _earlier(self, row: StoryRow, snapshot: str, digest: str) -> Game:
        try:
            return (await self._ledger.session(replace(row, snapshot=snapshot, deck_digest=digest))).game
        except Damaged:
            raise Refusal("too_far", f"{_TOO_FAR}.") from None


_TOO_FAR = "That is as far back as this story can go"


def _allowed(game: Game, actor: Actor, last: MoveRow, move: Move, events: list[e.Event]) -> int | None:
    """Gives the actor's seat. A moderator need not take over: they would only take back the taking over."""
    seat = game.seat_of(actor.user)
    roles = rights.roles_of(game, actor, owner=seat is not None and seat == last.seat)
    rights.UNDO.require(roles, game)
    if isinstance(move, Face | Reroll):
        rights.UNDO_A_ROLL.require(roles, game)
    if any(isinstance(event, _NEWS) for event in events):
        rights.UNDO_A_REVEAL.require(roles, game)
    return seat


def _carrying_over(earlier: Game, later: Game) -> Game:
    """Ids are never used twice, or an old button would reach a new thing. Nor are seats."""
    story = earlier.story
    own_figures.keep_through_undo(story, later.story)
    story.last_id, story.moved_at = later.story.last_id, later.story.moved_at
    if later.story.ending and story.plot.goal:
        story.plot.secret = False  # The ending has named it.
    story.players += [replace(one, inspiration=True) for one in later.story.players[len(story.players) :]]
    return earlier
