"""What moderators can do about words that AutoMod does not check."""

from tests.cogs.small_decks import heist


async def test_a_writer_role_limits_whose_words_are_posted_and_loses_none(world):
    writers = world.guild.create_role("Scribes")
    kit = world.player("Kit", roles=[writers])
    await world.begin(heist())
    await world.ben.slash("face", card="guards")
    form = await world.ben.press("Tell it")
    assert "AutoMod" in (await world.mod.slash("settings", writer_role=writers)).text

    for attempt in (
        world.ben.slash("say", text="Rain falls."),
        world.ben.slash("narrate", text="Rain falls."),
        world.ben.submit(form, text="Rain falls."),
    ):
        answer = await attempt
        assert "the role Scribes" in answer.all_text and answer.refused("Rain falls.")
    assert (await world.ben.slash("narrate")).refused("the role Scribes")
    assert "Rain falls." not in world.stored()
    for allowed in (kit, world.mod):
        assert not (await allowed.slash("narrate", text="Snow falls.")).private

    await world.mod.choose("Writer role")
    assert not (await world.ben.slash("narrate", text="Rain falls.")).private


async def test_a_moderator_sees_who_wrote_any_message_of_a_passage(world):
    await world.begin(heist())
    await world.ben.slash("say", text="Stand aside. " * 300)
    await world.ana.slash("narrate", text="Rain falls.")
    pieces = [seen.message for seen in world.mod.screen if "Stand aside." in seen.text]

    assert len(pieces) > 1
    for piece in pieces:
        assert (await world.mod.apps("Who wrote this?", piece)).refused(f"by <@{world.ben.actor.id}>")
    assert (await world.cy.apps("Who wrote this?", pieces[0])).refused("Only a moderator")
    assert (await world.mod.apps("Who wrote this?", world.mod.last("Round 1").message)).refused("no passage")
