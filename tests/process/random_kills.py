"""Kills the bot at random moments of busy play, and then checks its records against what players saw."""

import asyncio
import itertools
import json
from collections import Counter
from random import Random

from tests.process.button_play import next_move
from tests.process.records import Records

_LONGEST_PLAY = 0.6  # Seconds between every table's first answer and the kill.


class Table:
    """Two players who play on buttons, write, speak and make Challenges, as fast as they are answered."""

    def __init__(self, discord, channel, chance):
        self.channel, self._chance = channel, chance
        self.players = [discord.player(name, channel) for name in ("Ana", "Ben")]
        self.asked = []  # Each interaction that may change the story, and the words that only it has.
        self.answers = 0
        self._numbers = itertools.count()

    async def begin(self):
        ana, ben = self.players
        join = (await ana.slash("story start", goal="none")).message.button("Join")
        await ana.press(join)
        await ben.press(join)
        await ana.press("Begin")

    async def play(self):
        while True:
            player, words = self._chance.choice(self.players), f"word{next(self._numbers)}word"
            match self._chance.choice(["press", "press", "press", "narrate", "say", "challenge"]):
                case "press":
                    await self._press(player)
                case "challenge":
                    await self._ask(player.slash("challenge", ability="yes", action=words), words)
                case command:
                    await self._ask(player.slash(command, text=words), words)
            self.answers += 1

    async def _press(self, player):
        panel = await player.press("Your move")
        if button := next_move(panel.message):
            await self._ask(player.press(button), None)

    async def _ask(self, interaction, words):
        self.asked.append((interaction, words))
        await interaction

    async def check(self, records):
        """Returns how many moves and passages players saw confirmed."""
        story = await records.story(self.channel)
        moves, passages = await records.moves(self.channel), await records.passages(self.channel)
        assert [row.revision for row in moves] == list(range(1, story.revision + 1))
        # A snapshot that missed a move, or took one twice, would be in another round than the chronicle.
        opened = sum(event["kind"] == "round_opened" for row in moves for event in json.loads(row.events))
        assert json.loads(story.snapshot)["plot"]["round"] == opened
        receipts = {row.receipt for row in moves + passages}
        stored, shown = (
            "\n".join([*(row.move for row in moves), *(row.text for row in passages)]),
            self.channel.text,
        )
        confirmed = 0
        for interaction, words in self.asked:
            saved = str(interaction.id) in receipts
            seen = words in shown if words else any(not one.ephemeral for one in interaction.messages)
            assert saved or not seen, f"{interaction} was confirmed, and is lost"
            assert not words or stored.count(words) == saved, f"{interaction} was applied twice"
            confirmed += seen
        return confirmed


async def kill_at_random(discord, bot, *, kills, seed, channels=6, report=lambda tally: None):
    """Returns a tally. The seed fixes each table's choices and each wait, but not the order of events."""
    chance, records, guild = Random(seed), Records(bot), discord.guild()
    tables = [Table(discord, guild.channel(), Random(chance.random())) for _ in range(channels)]
    await asyncio.gather(*(table.begin() for table in tables))
    await discord.quiet()
    tally = Counter()
    for _ in range(kills):
        playing = await _play(discord, tables)
        await asyncio.sleep(chance.uniform(0, _LONGEST_PLAY))
        for task in playing:
            assert task.cancel(), f"a table stopped playing: {task.exception()!r}"
        await bot.kill()
        tally["kills"] += 1
        tally["confirmed"] = sum([await table.check(records) for table in tables])
        await bot.start()
        await _deliver_again(discord, tables, records, tally)
        report(tally)
    for task in await _play(discord, tables):
        task.cancel()
    await discord.quiet()
    tally["confirmed"] = sum([await table.check(records) for table in tables])
    assert "ERROR" not in bot.output
    return tally


async def _play(discord, tables):
    """Returns once every table has had answers, which shows that play goes on."""
    wanted = [table.answers + 2 for table in tables]
    tasks = [asyncio.create_task(table.play()) for table in tables]
    await discord.until(
        lambda: (
            any(task.done() for task in tasks)
            or all(table.answers >= least for table, least in zip(tables, wanted, strict=True))
        )
    )
    for task in tasks:
        if task.done():
            task.result()
    return tasks


async def _deliver_again(discord, tables, records, tally):
    """What the kill left unanswered, some of which is saved already."""
    again = []
    for table in tables:
        if table.asked and not (last := table.asked[-1][0]).callback:
            saved = str(last.id) in await records.receipts(table.channel)
            tally["cut off after saving" if saved else "cut off before saving"] += 1
            again.append(discord.deliver(last))
    await asyncio.gather(*again)
