import asyncio

import pytest

from talekeeper.engine.formats import EVENTS
from talekeeper.engine.moves import Act, Actor, Challenge, Draw, Face, Join, Side, Start
from talekeeper.engine.refusal import Refusal
from talekeeper.library.builder import build_deck
from talekeeper.sessions.errors import Repeated
from talekeeper.sessions.passages import Words
from talekeeper.sessions.services import Services
from talekeeper.sessions.session import Place
from talekeeper_data.database import Database
from talekeeper_data.sqlite_file import url_of
from talekeeper_data.stores.chronicle_store import ChronicleStore
from tests.cogs.small_decks import GUARDS, RIDDER, deck

HERE, ANA = Place(1, 10), Actor(100, "Ana")
LEAP = Challenge(Side("Ana"), "yes")


async def begin(services, cards=(GUARDS,)):
    await services.shelf.save(HERE.space, build_deck(deck(*cards)).deck, "", 0)
    playable = await services.shelf.playable(HERE.space, ["Test"])
    await services.stories.start(HERE, ANA, Start("Tale", None), playable, "start")
    await services.stories.play(HERE, ANA, Join(), "join")
    return (await services.stories.play(HERE, ANA, Draw(), "draw")).session


async def test_a_receipt_is_honoured_once(services):
    await services.stories.play(HERE, ANA, LEAP, "once", opens=True)
    with pytest.raises(Repeated):
        await services.stories.play(HERE, ANA, LEAP, "once", opens=True)
    assert (await services.stories.look(HERE)).revision == 1


async def test_a_refused_move_saves_nothing(services):
    session = await begin(services)
    with pytest.raises(Refusal, match="no Wounds"):
        await services.stories.play(HERE, ANA, Act(session.game.party[0].id, "heal"), "heal")
    assert (await services.stories.look(HERE)).game.story == session.game.story


async def test_many_channels_at_once_lose_nothing(services):
    places = [Place(1, channel) for channel in range(20)]
    moves = [(place, f"{place.channel}/{n}") for place in places for n in range(5)]
    await asyncio.gather(*(services.stories.play(place, ANA, LEAP, key, opens=True) for place, key in moves))
    assert [(await services.stories.look(place)).revision for place in places] == [5] * 20


async def test_two_connections_to_one_database_make_a_move_once(services, database_url):
    who = (await begin(services)).game.party[0].id
    other = await Services.open(database_url, clock=lambda: 0.0, seeds=lambda: "seed")
    tries = [one.stories.play(HERE, ANA, Act(who, "pass"), f"pass {id(one)}") for one in (services, other)]
    outcomes = await asyncio.gather(*tries, return_exceptions=True)
    await other.close()
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["Played", "Refusal"]


async def test_the_chronicle_keeps_every_die(services, database_url):
    session = await begin(services, [RIDDER])
    game = session.game
    turn = await services.stories.play(HERE, ANA, Face(game.party[0].id, game.plot.table[0].id), "face")
    database = await Database.open(database_url)
    chronicle = await ChronicleStore(database).everything(session.id)
    await database.close()
    assert EVENTS.validate_json(chronicle[-1].events) == turn.events
    assert turn.events[0].roll.throws[0][0] in range(1, 7)


async def test_a_story_keeps_its_deck_when_that_is_changed_or_deleted(services, database_url):
    await begin(services)
    await services.shelf.save(HERE.space, build_deck(deck(RIDDER)).deck, "", 1)
    await services.shelf.delete(HERE.space, "Test")
    other = await Services.open(database_url, clock=lambda: 0.0, seeds=lambda: "seed")
    assert list((await other.stories.look(HERE)).game.deck.card) == ["Bored Guards"]
    await other.close()


async def test_erased_words_are_overwritten_in_an_sqlite_file(tmp_path):
    services = await Services.open(url_of(tmp_path / "test.db"), clock=lambda: 0.0, seeds=lambda: "seed")
    session = await services.stories.to_write_in(HERE, ANA, "open")
    await services.passages.write(session, Words("narration", ANA, "A confession. " * 200), "write")
    await services.privacy.erase(ANA.user)
    await services.close()
    assert not any(b"confession" in file.read_bytes() for file in tmp_path.iterdir())
