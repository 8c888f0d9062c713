"""Opening, continuing and joining a story, by command or by button."""

from dataclasses import dataclass, replace

from talekeeper.engine import campaigns, party
from talekeeper.engine.moves import Join, Start, TakeRival
from talekeeper.engine.names import exactly, find
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.refusal import Refusal
from talekeeper.library.shelf import Playable
from talekeeper.table.openings import Occupied
from talekeeper.table.session import Session
from talekeeper_cogs import naming
from talekeeper_cogs.ask import Ask
from talekeeper_cogs.moving import play
from talekeeper_cogs.showing import show
from talekeeper_cogs.views import goals, rival
from talekeeper_cogs.views.addresses import address
from talekeeper_cogs.views.post import DANGER, OPEN, Button, note
from talekeeper_cogs.views.text import bold

_OTHER_WORDS = {
    "secret": goals.SECRET,
    "random": goals.SECRET,
    "none": goals.OPEN_ENDED,
    "open-ended": goals.OPEN_ENDED,
}
_RIVAL_WORDS = dict.fromkeys([rival.SEAT, "The Rival", "Rival"], TakeRival())


@dataclass(frozen=True)
class Wish:
    """`/story start` or `/story continue` as it was typed."""

    title: str | None = None
    deck: str | None = None
    goal: str | None = None
    after: int | None = None  # The story to go on from.

    @property
    def tidy_title(self) -> str:
        return " ".join((self.title or "").split())


async def start(ask: Ask, wish: Wish, *, replacing: int | None = None, receipt: str | None = None) -> None:
    services = ask.services
    deck = await deck_named(ask, wish.deck)
    move = Start(
        wish.tidy_title, *(_typed_aim(deck.deck, wish.goal) if wish.goal else goals.default(deck.deck))
    )
    try:
        turn = await services.openings.start(
            ask.place, await ask.with_role(), move, deck, receipt or str(ask.interaction.id), replacing
        )
    except Occupied as occupied:
        await _confirm(ask, occupied, wish, "Starting another", "End it and start anew")
    else:
        await show(ask, turn)


async def carry_on(ask: Ask, wish: Wish, *, replacing: int | None = None, receipt: str | None = None) -> None:
    """With the campaign's next part, unless the host names another deck or Goal."""
    openings, actor = ask.services.openings, await ask.with_role()
    ended = await openings.last_part(ask.place, actor, wish.after)
    story = ended.game.story
    part = None if wish.deck else campaigns.next_part(story)
    decks = [naming.bare(wish.deck)] if wish.deck else [part.deck] if part and part.deck else story.decks
    try:
        deck = await ask.services.shelf.playable(ask.place.space, decks)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{refusal.message} Name a deck with /story continue.") from None
    if wish.goal:
        aim = _typed_aim(deck.deck, wish.goal)
    elif part and (named := exactly(part.goal, deck.deck.goal)):
        aim = goals.Aim(named.name)
    else:
        aim = goals.default(deck.deck, after=story.plot.goal)
    move = Start(wish.tidy_title, *aim)
    receipt = receipt or str(ask.interaction.id)
    try:
        turn = await openings.carry_on(ask.place, actor, ended.id, move, deck, receipt, replacing)
    except Occupied as occupied:
        going_on = f"Going on from {bold(ended.game.title)}"
        await _confirm(ask, occupied, replace(wish, after=ended.id), going_on, "End it and play on")
    else:
        await show(ask, turn)


async def join(ask: Ask, typed: str, *, saved: bool = True) -> None:
    """With one of the player's `saved` Characters, or else a ready-made one, or as the Rival."""
    own = await ask.services.sheets.of(ask.place.space, ask.actor.user) if saved else {}

    def move(session: Session) -> Join | TakeRival:
        game = session.game
        offered = {sheet.name: sheet for sheet in (*game.deck.characters, *party.ready_made(game))}
        if sheet := exactly(typed, own) or exactly(typed, offered):
            return Join(sheet)
        return exactly(typed, _RIVAL_WORDS) or Join(find(typed, offered | own, "Character"))

    await play(ask, move)


async def deck_named(ask: Ask, typed: str | None) -> Playable:
    if typed:
        return await ask.services.shelf.playable(ask.place.space, [naming.bare(typed)])
    return await ask.services.tables.default_deck(ask.place.space)


async def _confirm(ask: Ask, occupied: Occupied, wish: Wish, doing: str, label: str) -> None:
    draft = await ask.services.drafts.keep(ask.place.space, ask.actor.user, wish)
    await ask.whisper(
        note(
            f"{bold(occupied.session.game.title)} is still being played here. {doing} ends it. "
            "To keep both, tell one of them in another channel or thread.",
            Button(label, address(occupied.session.id, "replace", draft), DANGER),
            colour=OPEN,
        )
    )


def _typed_aim(deck: Deck, typed: str) -> goals.Aim:
    typed, values = naming.bare(typed), {item.label: item.value for item in reversed(goals.choices(deck))}
    value = (
        exactly(typed, values) or exactly(typed, _OTHER_WORDS) or find(typed, values, f"Goal in {deck.name}")
    )
    return goals.read(deck, value)
