"""Tables of players on the loopback Discord, and their stories put straight into the database."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from time import time

from benchmarks.games import PARTY, TABLES_IN_A_GUILD, Script, Step
from talekeeper.engine.formats import EVENTS, FORMAT, MOVE, STORY
from talekeeper.engine.moves import Accept, Choose, Draw, Inspire, Reroll
from talekeeper_cogs.core.addresses import address, does
from talekeeper_data.database import Database, new_id
from talekeeper_data.rows import MoveRow, Saving, StoryRow
from talekeeper_data.stores.story_store import StoryStore
from tests.loopback import Channel, Control, Interaction, LoopbackDiscord, Message
from tests.loopback.components import BUTTON

_SAVED_AT_ONCE = 500


class Table:
    """Four players, who make a script's moves by slash command where there is one, or else by button."""

    def __init__(self, channel: Channel, script: Script, *, typing: bool) -> None:
        self.channel, self.script, self.story = channel, script, new_id()
        self.players = [channel.discord.player(f"Player {seat + 1}", channel) for seat in range(PARTY)]
        self.made = self.turned_away = 0
        self._typing = typing
        self._latest = Message(channel, {"content": "The story so far"})
        self._results: dict[int, Message] = {}

    @property
    def finished(self) -> bool:
        return self.made == len(self.script.steps)

    async def move(self) -> Interaction:
        """Returns once the players can see it. Told that the bot is busy, they try again."""
        while is_busy(sent := await answered(await self.send())):
            self.turned_away += 1
        self.saw(sent)
        return sent

    async def send(self) -> Interaction:
        """Opens Your move first, if that is where the button is."""
        step = self.script.steps[self.made]
        player, button = self.players[step.seat], does(self.story, step.move)
        if self._typing and step.command:
            return player.slash(step.command[0], **step.command[1])
        if isinstance(step.move, Reroll | Accept | Inspire):
            return player.press(_button(self._results.get(step.seat, self._latest), button))
        if step.face:
            return player.press(_button(self._latest, address(self.story, "face", step.face)))
        if isinstance(step.move, Draw | Choose):
            return player.press(_button(self._latest, button))
        panel = await answered(player.press(_button(self._latest, address(self.story, "move"))))
        return panel if is_busy(panel) else player.press(_button(panel.message, button))

    def saw(self, sent: Interaction) -> None:
        message = next((one for one in sent.messages if not one.ephemeral), sent.messages[-1])
        if not message.ephemeral:
            self._latest = self._results[self.script.steps[self.made].seat] = message
        elif message.id in self.channel.history:  # Not a panel that was taken away, but a refusal.
            raise AssertionError(f"{sent} was answered: {message.text}")
        self.made += 1

    def saving(self, number: int = 1) -> Saving:
        script, story = self.script, self.script.opening.copy().story
        for seated, player in zip(story.players, self.players, strict=True):
            seated.user = player.id
        moves = [self._row(1, Step(0, Draw(), [], None))]
        moves += [self._row(revision, step) for revision, step in enumerate(script.past, 2)]
        row = StoryRow(
            id=self.story,
            space_id=self.channel.guild.id,
            channel_id=self.channel.id,
            number=number,
            title=story.title,
            ended=False,
            revision=len(moves),
            format=FORMAT,
            snapshot=STORY.dump_json(story).decode(),
            deck_digest=script.deck.digest,
            posts="{}",
            moved_at=time(),
        )
        return Saving(row, moves, script.deck.body, [player.id for player in self.players])

    def _row(self, revision: int, step: Step) -> MoveRow:
        move, events = MOVE.dump_json(step.move).decode(), EVENTS.dump_json(step.events).decode()
        return MoveRow(self.story, revision, f"{self.story}/{revision}", step.seat, FORMAT, move, events, 0)


async def answered(sent: Interaction) -> Interaction:
    """Cheaper than awaiting it. The measure as a whole has a time limit."""
    await sent.settled.wait()
    assert sent.answered, f"the bot went away without answering {sent}"
    return sent


def is_busy(sent: Interaction) -> bool:
    return sent.ephemeral and "too busy" in sent.message.text


def seat(discord: LoopbackDiscord, scripts: Sequence[Script], typing: bool | None = None) -> list[Table]:
    """Unless `typing` says, half of the tables type their moves."""
    tables = []
    for at, script in enumerate(scripts):
        guild = tables[-1].channel.guild if at % TABLES_IN_A_GUILD else discord.guild()
        typed = at // TABLES_IN_A_GUILD % 2 == 0 if typing is None else typing
        tables.append(Table(guild.channel(), script, typing=typed))
    return tables


async def store(url: str, tables: Iterable[Table], earlier: int = 0) -> None:
    """With so many earlier, ended stories in each channel."""
    savings = []
    for table in tables:
        savings.append(now := table.saving(earlier + 1))
        for number in range(1, earlier + 1):
            row = replace(now.story, id=new_id(), number=number, ended=True, revision=1)
            savings.append(Saving(row, [replace(now.moves[0], story_id=row.id, receipt=str(row.id))]))
    database = await Database.open(url)
    try:
        for at in range(0, len(savings), _SAVED_AT_ONCE):
            await StoryStore(database).save(savings[at : at + _SAVED_AT_ONCE])
    finally:
        await database.close()


async def check_stored(url: str, tables: Iterable[Table]) -> None:
    """Every move that was shown is in the database, and no other."""
    database = await Database.open(url, migrate=False)
    try:
        for table in tables:
            row = await StoryStore(database).get(table.story)
            assert row.revision == 1 + len(table.script.past) + table.made, "moves were lost or doubled"
            assert row.ended == (table.finished and not table.script.past), "a game went another way"
    finally:
        await database.close()


def _button(message: Message, custom_id: str) -> Control:
    return Control(message, message.payload(), {"type": BUTTON, "id": 1, "custom_id": custom_id})
