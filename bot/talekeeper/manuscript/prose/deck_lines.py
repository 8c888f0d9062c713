"""The deck's own lines, with this story's people in them."""

from dataclasses import replace
from typing import NamedTuple

from talekeeper.engine.figures import casting, script
from talekeeper.engine.figures.templates import Named
from talekeeper.engine.game import Game
from talekeeper.engine.plot.cards import Card
from talekeeper.engine.state import Cast
from talekeeper.manuscript.markup.inline import isolated
from talekeeper.manuscript.prose.references import with_name


class Scene(NamedTuple):
    """A card with the people who are in it. Another copy, with other people, is another scene."""

    card: str
    cast: Cast = ()


class DeckLines:
    def __init__(self, game: Game) -> None:
        story = casting.previewed(game).story
        figures = [replace(one, name=isolated(one.name)) for one in story.figures]
        self.game = Game(replace(story, figures=figures), game.deck)

    def card(self, name: str) -> Card:
        """A free-form session's cards may be from a deck that the story has since given up."""
        return self.game.deck.card.get(name) or Card(name, "prompt")

    def fill(self, scene: Scene, line: str, who: Named | None = None) -> str:
        card = self.card(scene.card)
        if card.roles is None and who:
            return with_name(line, who.name)
        return script.card_line(self.game, card, scene.cast, line, who)

    def of_goal(self, line: str) -> str:
        return script.goal_line(self.game, line)

    def figure(self, figure: int) -> Named:
        return script.named(self.game, self.game.figure(figure))
