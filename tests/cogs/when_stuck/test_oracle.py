"""`/oracle`: its answers, its working, and its place in the book."""

from collections import Counter

import pytest

from talekeeper.engine import referee
from talekeeper.engine.figures import own_figures
from talekeeper.engine.moves import Actor, AskOracle, Typed
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.when_stuck import oracle

pytestmark = pytest.mark.usefixtures("jobs")


def answers(likelihood, *figures):
    game = referee.new_game("seed", Deck("None"), ana := Actor(1, "Ana"))
    for typed in figures:
        own_figures.add(game, 0, typed)
    asked = (referee.play_in_place(game, ana, AskOracle("Is it?", likelihood)) for _ in range(1200))
    return [oracle.answer_text(game, answer) for (answer,) in asked]


@pytest.mark.parametrize(("likelihood", "needed"), oracle.NEEDED.items())
def test_it_says_yes_as_often_as_it_claims_and_one_time_in_three_adds_more(likelihood, needed):
    words = Counter(word for one in answers(likelihood) for word in one.replace(".", ",").split()[:2])
    assert words["Yes,"] / 1200 == pytest.approx((7 - needed) / 6, abs=0.04)
    assert [words["and"] / 1200, words["but"] / 1200] == pytest.approx([1 / 6, 1 / 6], abs=0.04)


def test_every_twist_names_someone_in_the_cast_as_typed():
    cast = Typed("{who}", "friend"), Typed("the docks", "place"), Typed("Maya", "offstage")
    twists = {one for one in answers("even", *cast) if "," in one}
    assert len(twists) == 24 and all(("{who}" in one) != ("the docks" in one) for one in twists)


async def test_it_shows_its_working_and_an_undo_gives_no_fresh_dice(world):
    await world.ana.slash("narrate", text="I reach the flat.")
    first = await world.ana.slash("oracle", question="Is the *door*  locked?", likelihood="likely")
    question, answer, working = first.text.split("\n")
    assert "Is the *door* locked?" in question and working.startswith("Likely: yes on 3 or more, and the die")
    assert ("Yes" in answer) == (int(working.split("shows ")[1][0]) >= 3)
    await world.ana.slash("story undo")
    assert working in (await world.ana.slash("oracle", question="Is it shut?", likelihood="likely")).text
    book = await world.ana.manuscript()
    assert (
        f"“Is it shut?” {answer.removeprefix('🔮 ')}" in book and "locked" not in book and "die" not in book
    )
    assert "the die shows" in await world.ana.manuscript(mechanics=True)
    assert "Is it shut?" in (await world.ben.slash("story recap")).text


async def test_erasure_takes_the_question_out(world):
    await world.ana.slash("narrate", text="Once.")
    await world.ben.slash("oracle", question="Is my secret safe?")
    await world.ben.press("Erase everything", on=await world.ben.slash("privacy erase"))
    assert "my secret" not in world.stored() and "“”" not in await world.ana.manuscript()
