"""A Discord of our own on loopback, and the installed `talekeeper run` connected to it as a real process.

Use it for what SimCord cannot show: start-up, kills, races and repeated deliveries.

    async with LoopbackDiscord() as discord, BotProcess(discord, tmp_path) as bot:
        await bot.start()
        tavern = discord.guild().channel()              # or tavern.thread()
        ana, ben = discord.player("Ana", tavern), discord.player("Ben", tavern)

        lobby = await ana.slash("story start", title="The Long Haul")
        assert "The Long Haul" in lobby.text

        join = lobby.message.button("Join")             # stays pressable after the message is edited
        first, second = await ana.press(join), await ben.press(join)
        await discord.redeliver(second)                 # the same interaction, a second time

        ana.press("Begin")                              # sent at once, and not waited for
        await bot.kill()
        await bot.start()

        status = await ben.slash("story status")
        await discord.until(lambda: "Round 1" in tavern.text)

Every action of a `Player` is sent at once and returns an `Interaction`. Awaiting that waits for the first
thing the player would see. For what the bot does afterwards, such as editing a board, await
`discord.until(condition)`; to show that it does nothing more, `discord.quiet()`. Presses that change one
message at once share an edit, so await `quiet` for those, and not the presses.

For faults there are `discord.gate`, `gateway.drop` and `invalidate`, `channel.update` and `delete`,
`interaction.expire` and `bot.full_disk`.

For places where the bot can only answer, there are `discord.guild(bot=False)`, `discord.group_dm()`,
`channel.thread(private=True)` and `channel.update(bot_may_view=False)`. `message.broken_reply` and
`message.notification` say what Discord's client would make of a message.

A request that breaks one of Discord's limits gets Discord's error, and fails the test too.
"""

from tests.loopback.files import File
from tests.loopback.interactions import Interaction
from tests.loopback.messages import Control, Message, Modal
from tests.loopback.players import Player
from tests.loopback.process import BotProcess
from tests.loopback.refusals import Refused
from tests.loopback.server import LoopbackDiscord
from tests.loopback.webhooks import Webhook
from tests.loopback.world import APPLICATION_ID, TOKEN, Channel, Guild

__all__ = [
    "APPLICATION_ID",
    "TOKEN",
    "BotProcess",
    "Channel",
    "Control",
    "File",
    "Guild",
    "Interaction",
    "LoopbackDiscord",
    "Message",
    "Modal",
    "Player",
    "Refused",
    "Webhook",
]
