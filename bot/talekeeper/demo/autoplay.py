"""Three players who play a whole story on the buttons alone, and the channel that they leave."""

import re

import discord
import simcord

from talekeeper.demo.demo_server import DemoServer, demo_server
from talekeeper.demo.screen import buttons_of, plain, text_of

_MOST_TURNS = 600
_ODDS_LINE = re.compile(r"\n-# \*\*.* \d+%.*")  # It belongs to a Face button, which is not printed.


async def play(seed: int | None) -> None:
    async with demo_server(seed) as demo:
        host, friend = demo.players[:2]
        await open_story(demo)
        await friend.slash(
            demo.channel,
            "challenge",
            ability="sometimes",
            action="talk the porter into lending a lantern",
            advantages="an honest face",
        )
        await press(host, demo.channel.history()[0], "Begin")
        await play_on(demo)
        for message in demo.channel.history():
            if not message.flags.ephemeral:
                print(plain(_ODDS_LINE.sub("", text_of(message))), end="\n\n")


async def open_story(demo: DemoServer) -> None:
    await demo.players[0].slash(demo.channel, "story start")
    for player in demo.players:
        await press(player, demo.channel.history()[-1], "Join")


async def play_on(demo: DemoServer) -> None:
    """To the story's end, which is the message that offers a new one."""
    for turn in range(_MOST_TURNS):
        newest_first = [one for one in reversed(demo.channel.history()) if not one.flags.ephemeral]
        if _button(newest_first[0], "New story"):
            return
        offering = next(one for one in newest_first if _button(one, "Your move"))
        await _take_turn(demo.players[turn % len(demo.players)], offering)
    raise RuntimeError(f"The story did not end in {_MOST_TURNS} turns.")


async def press(player: simcord.MemberActor, message: discord.Message, label: str) -> discord.Message:
    """Presses the button whose label starts so. Returns the answer, or the message as it now is."""
    button = _button(message, label)
    assert button is not None, f"No {label} button"
    channel = next(one for one in player.guild.channels.values() if one.id == message.channel.id)
    newest = channel.history()[-1].id
    await player.click(message, custom_id=button.custom_id)
    answers = [one for one in channel.history(viewer=player) if one.id > newest or one.id == message.id]
    return answers[-1] if answers else message


async def _take_turn(player: simcord.MemberActor, offering: discord.Message) -> None:
    shown = await press(player, offering, "Your move")
    while label := _favourite(shown):
        shown = await press(player, shown, label)
        if not (shown.flags.ephemeral or _button(shown, "Accept")):
            return  # The next player's turn, unless this one has a roll to decide on.


def _favourite(message: discord.Message) -> str | None:
    labels = [button.label or "" for button in buttons_of(message)]
    text = plain(text_of(message))
    options = [one.label for one in buttons_of(message) if ":choose:" in (one.custom_id or "")]
    if options:
        return options[len(text) % len(options)]  # Any will do, so long as it is not always the first.
    facings = [label for label in labels if label.startswith("Face") and not label.endswith("(0%)")]
    if facings and "Accept" not in labels:
        return facings[0]  # The panel lists first the card that matters most.
    if "Still choosing" in text and "Next round" in labels:
        labels.remove("Next round")
    safe = [label for label in labels if "Exhausts" not in label]
    order = (
        "Go to the ending",
        "End the round",
        "Do it",
        "Spend",
        "Reroll",
        "Accept",
        "Pay",
        "Take",
        "Bribe",
        "Rest",
        "Heal",
        "Pass",
        "Next",
        "Discard",
    )
    return next((label for start in order for label in safe if label.startswith(start)), None)


def _button(message: discord.Message, label: str) -> discord.Button | None:
    return next((button for button in buttons_of(message) if (button.label or "").startswith(label)), None)
