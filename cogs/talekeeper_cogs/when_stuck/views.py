"""A spark, as the one who asked for it sees it."""

from talekeeper.engine.events import Sparked
from talekeeper.engine.game import Game
from talekeeper.engine.when_stuck import sparks
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import PRIMARY, Button, Post
from talekeeper_cogs.core.text import dotted, esc, small
from talekeeper_cogs.play.views import cards


def offer(game: Game, spark: Sparked, story: int | None, draft: int) -> Post:
    about = dotted(esc(spark.deck), "It reaches the channel and the book only if you keep it.")
    return (
        Post()
        .add(cards.to_write_from(sparks.as_card(game, spark)), small(about))
        .buttons(
            Button("Keep", address(story, "spark-keep", draft), PRIMARY),
            Button("Another", address(story, "spark", draft)),
        )
    )
