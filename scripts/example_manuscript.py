"""Remakes docs/example/. From the checkout: python -m scripts.example_manuscript

Autopilot presses the buttons and nobody writes a word, so the example shows what the bot gives unaided.
"""

from pathlib import Path

from talekeeper.manuscript.export import export
from tests.manuscript.stories import Recording

FOLDER = Path(__file__).parent.parent / "docs" / "example"

if __name__ == "__main__":
    story = Recording("frontier", seed="1").start("Bring Kettle Home").finish().part()
    for file in (*export([story], "html"), *export([story], "markdown")):
        (FOLDER / file.name).write_bytes(file.data)
        print(FOLDER / file.name)
