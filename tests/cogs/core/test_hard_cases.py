"""Discord's limits and failures, and words that look like something else."""

import asyncio

import discord
import pytest

from talekeeper.demo import autoplay
from talekeeper.demo.demo_server import DemoServer
from talekeeper.library.builtin import builtin_decks
from talekeeper.sessions.ledger import Ledger
from talekeeper.sessions.stories import Stories
from talekeeper_cogs.help.views import TOPICS
from tests.cogs.small_decks import GUARDS, RIDDER, deck, heist

# One of each kind. The Goals in Acts are played as the campaign, and all of them by the playtests.
GOALS = [("city", builtin_decks()["city"].goals[0].name), ("voyage", builtin_decks()["voyage"].goals[1].name)]


@pytest.mark.parametrize(("key", "goal"), GOALS)
async def test_a_whole_game_on_buttons_alone(world, key, goal):
    players = [world.ana, world.ben]
    await world.ana.slash("story start", deck=key, goal=goal)
    for player in players:
        await player.press("Join")
    await world.ana.press("Begin")
    await autoplay.play_on(DemoServer(world.env, world.channel, [player.actor for player in players]))
    assert world.cy.screen[-1].text.splitlines()[0] in ("Victory", "Defeat")


async def test_the_demo_plays_the_same_story_from_the_same_seed(capsys):
    await autoplay.play(7)
    first = capsys.readouterr().out
    await autoplay.play(7)
    assert capsys.readouterr().out == first
    assert "\nVictory\n" in first or "\nDefeat\n" in first


async def test_eight_cards_with_long_texts_are_all_readable_and_playable(world):
    cards = [
        RIDDER
        | {
            "name": f"{'Long_' * 11}{n}",
            "text": f"{'*word* ' * 140}end{n}",
            "picture": "https://example.com/a.png",
        }
        for n in range(8)
    ]
    await world.shelve(
        deck(*cards, characters=[{"name": f"{'N_' * 28}{n}", "aspects": "F"} for n in range(8)])
    )
    await world.ana.slash("story start", deck="Test")
    for _ in range(8):
        await world.ana.slash("story join")
    board = await world.ana.slash("draw")
    details = await world.ana.press("Details")
    assert all(card["name"] in board.text and card["text"] in details.all_text for card in cards)
    panel = await world.ana.press("Your move")
    assert (
        sum(label.startswith("Face") and " as " not in label for label in panel.labels + panel.options) == 8
    )
    for _ in range(8):
        await world.ana.slash("act pass")
    assert "Round 2" in (await world.ana.press("Next round")).text


async def test_marks_and_mentions_show_as_typed_and_ping_nobody(world):
    name = f"**@everyone** <@{world.ben.actor.id}>"
    board = await world.begin(
        deck(GUARDS | {"name": name, "text": "# _not_ a [heading](x)"}), cast=["Alessa"]
    )
    result = await world.ana.slash("challenge", ability="yes", action=name, advantages="`rope`")
    assert name in board.text and "# _not_ a [heading](x)" in board.text
    assert name in result.text and "`rope`" in result.text
    for request in world.env.http_requests:
        body = (request.json or {}) if isinstance(request.json, dict) else {}
        if (body := body.get("data") or body).get("components"):
            assert body["allowed_mentions"]["parse"] == []


async def test_play_goes_on_where_the_bot_may_not_send_or_see(world, dice):
    closed = discord.PermissionOverwrite(send_messages=False, view_channel=False)
    world.channel = world.guild.create_text_channel("shut", overwrites={world.bot.user: closed})
    world.ana, world.ben = world.ana.at(world.channel), world.ben.at(world.channel)
    await world.begin(deck(RIDDER, GUARDS))
    dice += [1, 6]
    await world.ben.move("Face Corrupt Ridder")
    assert (await world.ben.press("Reroll")).text.startswith("Success")


async def test_a_move_that_discord_fails_to_show_is_kept_and_posted_another_way(world):
    world.expects_trouble = True
    await world.begin(heist())
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await world.ana.actor.slash(world.channel, "act pass")
    assert world.ben.screen[-1].text.splitlines()[0] == "Alessa passes."
    assert "Yet to act: Sharaka" in (await world.ben.slash("story status")).text


async def test_a_deleted_board_is_drawn_again(world):
    board = await world.begin(heist())
    await board.message.delete()
    assert "Yet to act: Sharaka" in (await world.ana.slash("act pass")).text


async def test_an_unexpected_error_gets_an_apology_with_a_logged_reference(world, monkeypatch, caplog):
    world.expects_trouble = True
    await world.begin(heist())

    async def broken(*args, **kwargs):
        raise RuntimeError("boom")

    monkeypatch.setattr(Stories, "running", broken)
    monkeypatch.setattr(Stories, "glance", broken)
    for answer in (await world.ana.slash("story end"), await world.ana.press("Your move")):
        assert answer.refused("Sorry") and "boom" not in answer.text
        assert answer.text.split()[-1].rstrip(".") in caplog.text


async def test_a_slow_move_is_acknowledged_and_still_public_or_private_as_it_should_be(world, monkeypatch):
    await world.begin(heist())
    play = Stories.play

    async def slow(*args, **kwargs):
        await asyncio.sleep(0.05)
        return await play(*args, **kwargs)

    monkeypatch.setattr("talekeeper_cogs.core.dispatch._PATIENCE", 0.01)
    monkeypatch.setattr(Stories, "play", slow)
    passed = await world.ana.slash("act pass")
    assert [(seen.text.splitlines()[0], seen.private) for seen in passed.new] == [("Alessa passes.", False)]
    assert (await world.ana.slash("act pass")).refused("has acted")
    assert not (await world.ben.move("Pass")).private


async def test_a_form_that_is_slow_to_prepare_still_opens(world, monkeypatch):
    await world.begin(heist())
    await world.ben.slash("face", card="guards")
    await world.ben.slash("narrate", text="Rain falls.")
    session = Ledger.session

    async def slow(*args):
        await asyncio.sleep(0.1)
        return await session(*args)

    monkeypatch.setattr("talekeeper_cogs.core.dispatch._PATIENCE", 0.05)
    monkeypatch.setattr(Ledger, "session", slow)
    assert (await world.ben.press("Tell it")).result.modal
    for command in ("character create", "passage edit"):
        assert (await world.ben.slash(command)).result.modal


@pytest.mark.parametrize("topic", [None, *TOPICS])
async def test_help_is_one_screen_and_says_what_to_do_now(world, topic):
    options = {"topic": topic} if topic else {}
    lesson = await world.ana.slash("help", **options)
    assert lesson.private and len(lesson.text) < 1300 and "no story is running" in lesson.text
    await world.begin(heist())
    assert "Alessa can act" in (await world.ana.slash("help", **options)).text
