"""Opens stories: a free-form session, a lobby, or the next part of one that has ended."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from talekeeper.engine import campaigns, referee, rights
from talekeeper.engine.formats import FORMAT, STORY
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor, Join, Start
from talekeeper.engine.plot import preference
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import Sheet
from talekeeper.library.stored_form import Playable
from talekeeper.sessions.change import Change
from talekeeper.sessions.guild_settings import Guilds
from talekeeper.sessions.ledger import Ledger, retried
from talekeeper.sessions.pace import Pacing
from talekeeper.sessions.passages import Passages
from talekeeper.sessions.quotas import Quotas
from talekeeper.sessions.saved_casts import Kept, credit_authors
from talekeeper.sessions.session import Place, Played, Session
from talekeeper.sessions.shelf import Shelf
from talekeeper_data.database import new_id
from talekeeper_data.rows import StoryRow

_LOOKED_BACK = 20  # Stories of a channel, for the last that was played.


class Occupied(Refusal):
    """A story is running here, and the actor may replace it once they confirm."""

    def __init__(self, session: Session) -> None:
        super().__init__("occupied", f"{session.game.title} is still being played here.")
        self.session = session


class Openings:
    def __init__(
        self,
        ledger: Ledger,
        shelf: Shelf,
        guilds: Guilds,
        passages: Passages,
        quotas: Quotas,
        seeds: Callable[[], str],
    ) -> None:
        self._ledger, self._shelf, self._guilds = ledger, shelf, guilds
        self._passages, self._quotas, self._seeds = passages, quotas, seeds

    async def default_deck(self, space: int) -> Playable:
        """The guild's choice, unless that deck has since been deleted."""
        chosen = (await self._guilds.settings(space)).deck
        known = chosen and any(one.name == chosen for one in await self._shelf.listings(space))
        return await self._shelf.playable(space, [chosen] if chosen and known else [])

    async def blank(
        self, place: Place, host: Actor, receipt: str, after: StoryRow | None, deck: Playable | None = None
    ) -> Change:
        """A free-form session that has had no move, and so is not stored yet."""
        settings = await self._guilds.settings(place.space)
        settings.require_allowed(place)
        deck = deck or await self.default_deck(place.space)
        game = referee.new_game(self._seeds(), deck.deck, host, self._ledger.clock())
        game.story.rules = settings.rules
        return await self._unsaved(place, host, game, deck, receipt, after)

    @retried
    async def start(
        self,
        place: Place,
        actor: Actor,
        move: Start,
        deck: Playable,
        receipt: str,
        replacing: int | None = None,
        *,
        joining: Sheet | None = None,
        cast: Kept | None = None,
    ) -> Played:
        """Opens a lobby. A free-form session becomes it, and any other story ends first."""
        async with self._ledger.latest(place, receipt) as row:
            old = await self._ledger.open_running(row, receipt)
            if old and old.game.story.free_form:
                await self._quotas.require_deck(place, actor.user, deck)
                change, ended = old, []
                await change.take_up(deck)
            else:
                ended = await self._make_way(row, actor, receipt, replacing)
                change = await self.blank(place, actor, receipt, row, deck)
            if last := await self._ledger.readable(await self._last_played(place)):
                change.game.story.familiar = preference.familiar_after(last.game)
            if cast:
                cast.bring_into(change, change.seat(actor))
            change.play(actor, move)
            if joining:
                with suppress(Refusal):  # The server's rules may not allow them, and the lobby has Join.
                    change.play(actor, Join(joining))
            await self._ledger.save(*ended, change)
        return change.played(move)

    async def last_part(self, place: Place, actor: Actor, story_id: int | None) -> Session:
        """The ended story that a next part would follow: that one, or the last that was played here."""
        store = self._ledger.store
        row = await (self._last_played(place) if story_id is None else store.get(story_id))
        last = await self._ledger.session(row) if row and row.channel_id == place.channel else None
        if row is None or last is None or last.game.story.free_form:
            raise Refusal("no_story", "No story has ended here to go on from. /story start opens one.")
        if last.running:
            raise Refusal("running", f"{last.game.title} is still being played. Go on from it once it ends.")
        for sequel in filter(None, [await self._ledger.readable(one) for one in await store.sequels(row)]):
            if sequel.running or sequel.game.was_played:
                raise Refusal(
                    "stale",
                    f"That story has gone on since, in {sequel.game.title}. /story status shows today's.",
                )
        rights.CARRY_ON.require(rights.roles_of(last.game, actor), last.game)
        return last

    @retried
    async def carry_on(
        self,
        place: Place,
        actor: Actor,
        story_id: int,
        move: Start,
        deck: Playable,
        receipt: str,
        replacing: int | None = None,
    ) -> Played:
        """Opens the lobby of that story's next part, at the same pace."""
        async with self._ledger.latest(place, receipt) as row:
            last, played = await self.last_part(place, actor, story_id), await self._last_played(place)
            came_first = played is not None and played.id == last.id
            ended = await self._make_way(row, actor, receipt, replacing, came_first=came_first)
            game = campaigns.carry_on(last.game, deck.deck, self._seeds(), self._ledger.clock())
            change = await self._unsaved(place, actor, game, deck, receipt, row)
            change.row = replace(change.row, follows=story_id)
            credit_authors(change)
            change.pacing = Pacing(last.pacing.seconds, presence=last.pacing.presence)
            change.play(actor, move)
            await self._ledger.save(*ended, change)
        return change.played(move)

    async def _last_played(self, place: Place) -> StoryRow | None:
        """Or, where none has been begun, the last that had a lobby."""
        unbegun = None
        for row in await self._ledger.store.latest(place.space, place.channel, _LOOKED_BACK):
            session = await self._ledger.readable(row)
            if session is None or (session.game.was_played and not session.game.story.free_form):
                return row
            unbegun = unbegun or (None if session.game.story.free_form else row)
        return unbegun

    async def _make_way(
        self,
        row: StoryRow | None,
        actor: Actor,
        receipt: str,
        replacing: int | None,
        *,
        came_first: bool = False,
    ) -> list[Change]:
        """Ends the running story. A host whose story `came_first` may end what was opened after it."""
        if (change := await self._ledger.open_running(row, f"{receipt}/end")) is None:
            return []
        game, story = change.game, change.game.story
        if not story.free_form or story.cast or await self._passages.latest(change.row.id, 1):
            if not (came_first and (story.in_lobby or story.free_form)):
                rights.REPLACE.require(rights.roles_of(game, actor), game)
            if replacing != change.row.id:
                raise Occupied(change.session)
        change.close()
        return [change]

    async def _unsaved(
        self, place: Place, opener: Actor, game: Game, deck: Playable, receipt: str, after: StoryRow | None
    ) -> Change:
        await self._quotas.require_story(place, opener.user)
        await self._quotas.require_deck(place, opener.user, deck)
        now = self._ledger.clock()
        game.story.decks = deck.names
        row = StoryRow(
            id=new_id(),
            space_id=place.space,
            channel_id=place.channel,
            number=await self._ledger.store.next_number(place.space, place.channel, after),
            title="",
            ended=False,
            revision=0,
            format=FORMAT,
            snapshot=STORY.dump_json(game.story).decode(),
            deck_digest=deck.digest,
            posts="{}",
            moved_at=now,
            parent_id=place.parent,
            private=place.private,
            opened_by=opener.user,
        )
        change = Change(row, Session(row.id, 0, game, {}), receipt, now)
        await change.take_up(deck)
        return change
