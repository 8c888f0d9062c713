"""Remakes docs/example/. From the checkout: python -m scripts.example_manuscript

Autopilot plays the game. The passages below were written for this example, and go in as their cards come up.
"""

from pathlib import Path

from talekeeper.engine.diceless.sums import Circumstance
from talekeeper.engine.events import KeystoneEarned
from talekeeper.engine.moves import Challenge, Side
from talekeeper.manuscript.export import export
from talekeeper.manuscript.source import StorySource
from tests.manuscript.stories import Recording

FOLDER = Path(__file__).parent.parent / "docs" / "example"

# A speaker, or None for narration, and the words.
Lines = list[tuple[str | None, str]]

OPENING: Lines = [
    (
        None,
        "The stationmaster has tried coal, sugar and reading aloud from the timetable. By the time the three "
        "of them come down the platform he has moved on to the last resort of his profession, and put up a "
        "notice.\n\n> **DELAYS** are expected, owing to grief.",
    ),
    ("Donagut", "When did you last see the child, madam? Take your time. One whistle for *morning*."),
    ("Juniper Vane", "Hush. She's a quarter-tone flat all the way through. She hasn't slept."),
    ("Sharaka", "Neither have I, and nobody put up a notice. Which way?"),
]
# What Tell it puts in place of the card's own line. `{name}` is whoever the dice favoured.
TOLD = {
    "Very Small Wheel Tracks": "There is no way in but on hands and knees. {name} goes, and the thicket "
    "keeps most of a sleeve. In the middle of it stands a small green engine with her lamp shut tight, on "
    "the theory that nobody can see her.\n\n"
    '"That\'s a pity," {name} tells the thorns. "I had all this coal, and no one to give it to."\n\n'
    "The lamp opens a crack.",
    "A Night With Kettle": "Nobody knows a lullaby for engines, so Juniper sings the stations of the branch "
    "line, slowly, in order. Kettle is asleep by Little Mercy Halt. Juniper goes on to the terminus anyway, "
    "because Sharaka has stretched out along the warm boiler with her eyes closed, and has for once stopped "
    "listening for the war.",
    "Nobody Taught Her Brakes": "{name} goes over the back of the cab, finds a lever with the paint still "
    "on it, and leans. Nothing. The pies come on in rows.\n\n"
    '"You can always go fast *again*," {name} shouts. "That\'s what stopping is for!"\n\n'
    "Kettle thinks about it for two hundred yards. Then all six wheels lock, and she goes through the Fair "
    "in a fountain of sparks, browning the pastry on both sides, and arrives against her mother's buffers "
    "with a sound like a spoon on a cup.",
}
AFTER: dict[str, Lines] = {
    "Very Small Wheel Tracks": [
        ("Donagut", "You are under arrest. It's only a formality. When is your birthday?"),
        ("Kettle", "*Peep.*"),
    ],
    "Mr Gaudy's Circus": [
        ("Sharaka", "Take that thing off her. She looks ridiculous."),
        ("Juniper Vane", "You've straightened it twice."),
        ("Sharaka", "If she is going to look ridiculous, she will do it **properly**."),
    ],
}
PERSUASION = Challenge(
    Side("Donagut"),
    "sometimes",
    "get a statement from the mother",
    circumstances=(Circumstance("a clean handkerchief", 1),),
)


def example() -> StorySource:
    story = Recording("frontier", seed="a").start("Bring Kettle Home")
    write(story, OPENING[:2])
    story.play(PERSUASION)
    write(story, OPENING[2:])
    waiting = dict(TOLD)
    while story.game.story.ending is None:
        for event in story.step():
            if isinstance(event, KeystoneEarned):
                if text := waiting.pop(event.card, ""):
                    hero = story.game.character(event.character or story.game.party[0].id)
                    story.write(text.format(name=hero.name), card=event.card, by=player_of(story, hero.name))
                write(story, AFTER.get(event.card, []))
    if waiting:
        raise SystemExit(f"This game never reached {', '.join(waiting)}. Choose another seed.")
    return story.part()


def write(story: Recording, lines: Lines) -> None:
    for speaker, text in lines:
        story.write(text, speaker, by=player_of(story, speaker))


def player_of(story: Recording, name: str | None) -> str:
    seat = next((one.seat for one in story.game.party if one.name == name), story.game.story.host)
    return story.game.story.players[seat].name


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    part = example()
    for file in (*export([part], "html"), *export([part], "markdown")):
        (FOLDER / file.name).write_bytes(file.data)
        print(FOLDER / file.name)
