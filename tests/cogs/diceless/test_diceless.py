import pytest

from tests.cogs.small_decks import heist


@pytest.mark.parametrize(
    ("options", "heading", "total"),
    [
        ({"ability": "no", "advantages": "the Sunblade!"}, "Success", "Total 1"),
        ({"ability": "yes", "advantages": "rope", "disadvantages": "tied up!"}, "Failure", "Total 0"),
        ({"ability": "sometimes", "advantages": "2, 1!", "disadvantages": "1"}, "Success", "Total 4"),
    ],
)
async def test_a_challenge_works_with_no_set_up(world, options, heading, total):
    result = await world.ana.slash("challenge", **options)
    assert not result.private and result.text.startswith(heading) and total in result.text


async def test_inspiration_by_button_then_regained_from_a_zero(world):
    await world.ana.slash("challenge", ability="sometimes", action="leap")
    assert (await world.ben.press("Inspiration +1")).refused("takes part")
    spent = await world.ana.press("Inspiration +1")
    assert spent.new == [] and spent.text.startswith("Success") and spent.labels == ["Tell it"]
    assert "You have no Inspiration" in (await world.ana.slash("inspiration show")).text
    assert "Ana regains Inspiration" in (await world.ana.slash("challenge", ability="sometimes")).text


async def test_inspiration_by_command_corrects_the_earlier_message(world):
    first = await world.ana.slash("challenge", ability="yes", disadvantages="mud")
    assert (await world.ana.slash("inspiration spend")).refused("direction -1")
    assert (await world.ana.slash("inspiration spend", direction="-1")).text.startswith("Failure")
    assert world.ana.again(first).text.startswith("Failure") and world.ana.again(first).labels == ["Tell it"]


async def test_with_no_ability_the_question_is_asked_and_answered_once(world):
    asked = await world.ana.slash("challenge", action="climb", advantages="rope")
    assert asked.labels == ["Yes", "Sometimes", "No"]
    await world.restart()
    result = await world.ana.press("Sometimes")
    assert not result.private and result.text.startswith("Success") and "rope" in result.text


async def test_an_aspect_suggests_the_answer_and_counts_wounds(world):
    await world.begin(heist())
    await world.ana.slash("story adjust", wounds=2)
    text = (await world.ana.slash("challenge", aspect="rogue")).text
    assert text.startswith("Failure") and "Yes (Superior Rogue)" in text and "−2 Wounds" in text
    text = (await world.ana.slash("challenge", aspect="mystic", ability="yes", wounds=False)).text
    assert text.startswith("Success") and "Wounds" not in text


async def test_a_competition_where_both_sides_spend(world):
    await world.begin(heist())
    result = await world.cy.slash("compete", first="alessa", second="Sharaka", for_first="2", for_second="1!")
    assert result.text.startswith("Sharaka wins")
    assert (await world.ana.slash("inspiration spend")).text.startswith("Tie")
    assert (await world.ben.slash("inspiration spend")).text.startswith("Sharaka wins")


async def test_a_side_may_be_anyone_the_story_names(world):
    result = await world.ana.slash(
        "compete", first="the storm", second="the ferry", for_first="night", over="dawn"
    )
    assert result.text.startswith("the storm wins") and "over dawn" in result.text


@pytest.mark.parametrize(
    ("options", "heading"),
    [
        ({"duration": "6 hours", "advantages": "2"}, "2 hours"),
        ({"duration": "2 days", "disadvantages": "tied up!, cold"}, "No progress"),
        ({"duration": "1,5 hours", "disadvantages": "rain"}, "3 hours"),
    ],
)
async def test_progress(world, options, heading):
    assert (await world.ana.slash("progress", **options)).text.splitlines()[0] == heading


async def test_bad_input_is_refused_privately_and_opens_nothing(world):
    assert (await world.ana.slash("challenge", ability="yes", advantages="1000000")).refused("more than 20")
    assert (await world.ana.slash("progress", duration="soon")).refused("3 days")
    assert (await world.ana.slash("challenge", aspect="Rouge")).refused("Did you mean Rogue?")
    assert (await world.ana.slash("story status")).refused("no story")


async def test_six_idle_hours_begin_a_new_sitting(world):
    await world.ana.slash("challenge", ability="sometimes")
    await world.ana.slash("inspiration spend")
    await world.env.advance_time(6 * 3600 + 1)
    assert "You have Inspiration" in (await world.ana.slash("inspiration show")).text
    assert "Chapter 2" in (await world.ana.slash("challenge", ability="yes")).text


async def test_starting_a_story_keeps_the_free_form_session(world):
    await world.ana.slash("challenge", ability="sometimes")
    await world.ana.slash("inspiration spend")
    assert "hosted by Ana" in (await world.ben.slash("story status")).text
    assert "Begin" in (await world.ben.slash("story start")).labels
    assert "You have Inspiration" in (await world.ana.slash("inspiration show")).text


async def test_sides_answer_to_first_names_to_me_and_to_the_callers_name(world):
    await world.cy.slash("compete", first="the troll", second="cy")
    assert "cy wins" in (await world.cy.slash("inspiration spend")).text
    await world.ana.slash("story join", character="Juniper Vane")
    judged = await world.ana.slash("challenge", character="juniper", aspect="Mystic")
    assert "Juniper Vane" in judged.text and "Superior Mystic" in judged.text
    await world.ana.slash("compete", first="June", second="me")
    assert "Juniper Vane wins\nJune against" in (await world.ana.slash("inspiration spend")).text
