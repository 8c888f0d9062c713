"""A story is played at random and damaged at random, and each repair must be what it says it is.

For fresh cases, set TALEKEEPER_TEST_REPAIRS to a number of stories. A test's name holds its seed.
"""

import os
import re
import secrets
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from sqlalchemy import select, update

from talekeeper.engine import moves as m
from talekeeper.engine.autopilot import Sensible
from talekeeper.engine.formats import STORY
from talekeeper.engine.refusal import Refusal
from talekeeper.library.builtin import builtin_decks
from talekeeper_data.errors import DatabaseError
from talekeeper_data.schema import moves, seats, stories
from talekeeper_data.sqlite_file import url_of
from talekeeper_data.stores.chronicle_store import NOTE
from tests.engine.any_move import MAKERS, any_move
from tests.engine.tables import ANA
from tests.operations.damageable import HERE, TORN, open_table

FRESH = int(os.environ.get("TALEKEEPER_TEST_REPAIRS", "0"))
SEEDS = [secrets.token_hex(4) for _ in range(FRESH)] or ["a", "b", "c", "94f71dea"]
REPAIRS_A_STORY = 6
KINDS = [kind for kind in MAKERS if kind not in (m.Drop, m.End)]


class Players:
    def __init__(self, seed):
        self.random, self.now, self.people = Random(seed), 0.0, [ANA]

    async def begin(self, table):
        self.table, self.services = table, table.services
        deck = self._any_deck()
        await table.start(m.Start("Tale", self.random.choice([None, *deck.goal])), deck.name)
        await table.play(ANA, m.Join())

    async def step(self):
        self.now += 1
        self.game = (await self.table.session()).game
        steps = {
            **{self.play_well: 10, self.try_anything: 3, self.arrive: 3, self.undo: 2, self.drop: 2},
            **{self.change_deck: 6 * self.game.story.in_lobby, self.time_out: 2, self.go_away: 1},
            self.erase: 0.5,
        }
        (step,) = self.random.choices(list(steps), list(steps.values()))
        with suppress(Refusal):
            await step()

    @property
    def host(self):
        return m.Actor(self.game.host.user, self.game.host.name)

    def anyone(self):
        return replace(self.random.choice(self.people), name=self.random.choice(["Sam", "Sam", "Samantha"]))

    async def play_well(self):
        if not self.game.in_round:
            await self.table.play(self.host, m.Draw())
        elif (turn := Sensible(self.game.deck).party_move(self.game)).actor.user > 0:
            await self.table.play(*turn)

    async def try_anything(self):
        await self.table.play(self.anyone(), any_move(self.game, self.random, self.random.choice(KINDS)))

    async def arrive(self):
        self.people.append(newcomer := m.Actor(100 + len(self.people), "New"))
        speaks = m.Challenge(m.Side("Wind"), "yes", f"words of {newcomer.user}.")
        ways = [(newcomer, m.Join()), (newcomer, speaks), (self.host, m.HandOver(newcomer))]
        await self.table.play(*self.random.choice(ways))

    async def undo(self):
        await self.services.undo.last_move(HERE, self.host, self.table.receipt())

    async def drop(self):
        cards = [one.card for one in self.game.plot.table] or list(self.game.deck.card)
        await self.table.drop(self.random.choice(cards))

    async def change_deck(self):
        playable = await self.services.shelf.playable(HERE.space, [self._any_deck().name])
        await self.table.play(self.host, m.SetUp(None), deck=playable)

    async def time_out(self):
        await self.services.deadlines.set_pace(HERE, self.host, 60, self.table.receipt())
        self.now += 61
        await self.services.deadlines.fire(HERE, self.table.id)

    async def go_away(self):
        await self.services.deadlines.set_presence(HERE, self.anyone(), self.table.receipt(), away=True)

    async def erase(self):
        """Never Ana, or the story might be deleted with its last player."""
        if (user := self.anyone().user) != ANA.user:
            await self.services.privacy.erase(user)

    def _any_deck(self):
        return self.random.choice([one for one in builtin_decks().values() if one.characters])


async def damage_and_repair(table, random):
    """Gives what the repair said, once that has been found true."""
    assert "is sound" in await table.repair()
    before = await table.story()
    entries = await table.sql(select(moves).order_by(moves.c.revision))
    kept = [one for one in entries if one.snapshot_before not in (None, "{")]
    for _ in range(min(len(kept), random.choice([0, 0, 0, 1, 4]))):
        await table.sql(update(moves).filter_by(revision=kept.pop().revision).values(snapshot_before="{"))
    await table.sql(TORN)

    if not kept:
        with pytest.raises(DatabaseError, match="Nothing was changed"):
            await table.repair()
        await table.sql(update(stories).values(snapshot=STORY.dump_json(before).decode()))
        return "Refused"
    said = await table.repair()

    session, earlier = await table.session(), STORY.validate_json(kept[-1].snapshot_before)
    story = session.game.story
    since = Counter(one.source for one in entries[kept[-1].revision - 1 :] if not one.undone)
    lost, drops = since.total() - since[NOTE] - since["xcard"], since["xcard"]
    assert lost and f"Took back {lost} move" in said
    undone = await table.sql(select(moves).filter_by(undone=True))
    assert len(undone) == lost + sum(one.undone for one in entries)
    assert await table.sql(select(stories.c.deck_digest)) == [(kept[-1].deck_before,)]
    assert story.plot.dropped == before.plot.dropped and story.last_id > before.last_id
    if drops:
        assert f"Dropped {drops} card" in said
    else:
        earlier.plot.secret &= story.plot.secret  # An ending may have named the Goal.
        assert story == replace(earlier, last_id=story.last_id)

    users = [one.user for one in story.players]
    assert users == [one.user for one in before.players[: len(users)]]
    assert all(str(one.user) in said.partition("Unseated")[2] for one in before.players[len(users) :])
    assert {one.user_id for one in await table.sql(select(seats))} == {one for one in users if one > 0}
    held = {seat for (seat,) in await table.sql(select(moves.c.seat))} | set(session.pacing.presence)
    assert held <= {None, *range(len(users))}
    assert "is sound" in await table.repair()
    return said


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_repair_tells_the_truth(seed, tmp_path, record_property):
    players = Players(seed)
    async with open_table(url_of(tmp_path / "db"), tmp_path, seed, lambda: players.now) as table:
        await players.begin(table)
        for _ in range(REPAIRS_A_STORY):
            for _ in range(players.random.randrange(1, 20)):
                await players.step()
            record_property("said", await damage_and_repair(table, players.random))

        for person in players.people:
            with suppress(Refusal):
                await table.play(person, m.Challenge(m.Side("Wind"), "yes"))
            story = await table.story()
            assert story.ending or person.user in [one.user for one in story.players]
            export = str(await table.services.privacy.export(person.user))
            assert set(re.findall(r"words of (\d+)", export)) <= {str(person.user)}
        for person in players.people[1:]:
            await table.services.privacy.erase(person.user)
        stored = await table.sql(select(moves)) + await table.sql(select(stories))
        assert not [row for row in stored if "words of" in repr(tuple(row))]
