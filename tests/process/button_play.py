"""Plays on buttons against the loopback server."""

from itertools import cycle

_WISHES = ("End the round", "Accept", "Face", "Pay", "Take", "Rest", "Pass", "Next round", "Discard")


async def begin(discord, channel, *, timed=False, **options):
    """Ana and Ben are in the first round. If it is `timed` she has passed, and it waits for him."""
    ana, ben = discord.player("Ana", channel), discord.player("Ben", channel)
    join = (await ana.slash("story start", goal="none", **options)).message.button("Join")
    await ana.press(join)
    await ben.press(join)
    await ana.press("Begin")
    await discord.until(lambda: "## Round 1" in channel.text)
    if timed:
        await ana.slash("story pace", time="4 hours")
        await ana.slash("act pass")
    await discord.quiet()
    return ana, ben


def board(channel):
    return next(message for message in reversed(channel.messages) if message.text.startswith("### Round"))


def yet_to_act(channel):
    return board(channel).text.partition("Yet to act:")[2].partition("\n")[0].count("**") // 2


def next_move(panel):
    options = [button for button in panel.buttons if ":choose:" in button.custom_id]
    wished = [button for wish in _WISHES for button in panel.buttons if button.label.startswith(wish)]
    return next(iter(options + wished), None)


async def take_turn(discord, player):
    panel = (await player.press("Your move")).message
    if button := next_move(panel):
        await player.press(button)
        await discord.quiet()
        if "loses the game" in panel.text and any("and lose" in one.label for one in panel.buttons):
            await player.press(panel.button("End the round"))
            await discord.quiet()


async def play_to_the_end(discord, channel, players):
    for _, player in zip(range(600), cycle(players), strict=False):
        if "# Victory" in channel.text or "# Defeat" in channel.text:
            return
        await take_turn(discord, player)
    raise AssertionError("The story did not end")
