"""The Rival player's hand, which only they see, and their line on the board."""

from talekeeper.engine.figures.roles import CULPRIT
from talekeeper.engine.game import Game
from talekeeper.engine.plot import schemes
from talekeeper.engine.plot.cards import Card
from talekeeper.sessions.session import Session
from talekeeper_cogs.core.addresses import does
from talekeeper_cogs.core.post import PRIMARY, Button, Gap, Post, first_fitting
from talekeeper_cogs.core.text import bold, clip, dotted, lines, quote, small
from talekeeper_cogs.play.views import cards

SEAT = "The Rival’s seat"
ABOUT = "Play against the party, with a private hand of schemes"


def has_seat(game: Game) -> bool:
    free = game.story.rival is None and not game.story.free_form
    return free and any(card.kind == "scheme" for card in game.deck.cards)


def rival_line(game: Game) -> str:
    if game.story.rival is None:
        return ""
    hidden = "a scheme lies face down" if schemes.face_down(game) else ""
    return dotted(bold(game.story.players[game.story.rival].name), "the Rival", hidden)


def hand(session: Session) -> Post:
    game = session.game
    options, held = (
        schemes.scheme_options(game),
        [_foreseen(game, one) for one in schemes.hand(game).values()],
    )

    def version(scene: int) -> Post:
        post = Post().add(lines("### Your schemes", _advice(game, options)))
        for card in held:
            rules = cards.mechanics(card, game.deck, keystone=False) if scene else ""
            post.add(Gap(), lines(bold(card.name), quote(clip(card.text, scene)) if scene else "", rules))
        return post.buttons(
            *(Button(f"Play {one.card.name}", does(session.id, one.move), PRIMARY) for one in options)
        )

    return first_fitting(map(version, (1000, 160, 0)))


def _foreseen(game: Game, card: Card) -> Card:
    """A scheme is cast as it strikes. Until then only the story's bound figures are sure to be in it."""
    bound = tuple((key, one) for key, one in game.plot.bound.items() if key != CULPRIT)
    return cards.told(game, card.name, bound)


def _advice(game: Game, options: list[schemes.SchemeOption]) -> str:
    if laid := schemes.face_down(game):
        return f"{bold(laid.name)} lies face down, and strikes as the next round opens."
    if not schemes.hand(game):
        return "You have played them all. Now the party can only beat itself."
    if not options:
        return (
            "You can play one when the table has discarded."
            if game.plot.discarding
            else "Play on next round."
        )
    if not options[0].at_once and game.plot.round == game.plot.round_limit:
        return "A scheme played now would wait for the next round, and this is the last."
    when = "It strikes at once." if options[0].at_once else "It will lie face down until the next round."
    return lines(
        f"Play one a round, or none. {when}", small("You win if the Goal is lost. Nobody waits for you.")
    )
