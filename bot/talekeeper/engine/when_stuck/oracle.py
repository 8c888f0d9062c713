"""Yes or no, by one die against the likelihood. A second die may add an "and" or a "but"."""

from talekeeper.engine import chance
from talekeeper.engine.events import OracleAnswered
from talekeeper.engine.figures import own_figures, script, templates
from talekeeper.engine.figures.roles import OFFSTAGE
from talekeeper.engine.game import Game
from talekeeper.engine.moves import AskOracle
from talekeeper.engine.state import Figure, Likelihood

NEEDED: dict[Likelihood, int] = {"very likely": 2, "likely": 3, "even": 4, "unlikely": 5, "very unlikely": 6}
TWISTS = {1: "but", 6: "and"}

# A yes may be bad news, so an "and" only takes the answer further, and a "but" only takes some of it back.
# Each answer has wordings for a person, for a place or a thing, and for a story with no cast.
_WORDINGS = {
    (True, "and"): (
        (
            "{who} has a hand in it",
            "{who} has known all along",
            "{who} is about to act on it",
            "it changes things between you and {who}",
        ),
        ("it has to do with {who}", "it leads straight to {who}"),
        ("more so than you thought", "it has been so for some time", "it will not wait"),
    ),
    (True, "but"): (
        (
            "not if {who} can help it",
            "only for as long as it suits {who}",
            "{who} tells it differently",
            "{who} pays for it",
        ),
        ("{who} complicates it", "not where {who} is concerned"),
        ("not for long", "not in the way that you expect", "it comes at a price"),
    ),
    (False, "but"): (
        (
            "{who} could change that",
            "{who} believes otherwise",
            "{who} knows of something very like it",
            "it would have been, if not for {who}",
        ),
        ("think again about {who}", "{who} could change that"),
        ("it is a near thing", "it could be, at a price", "something very like it is true"),
    ),
    (False, "and"): (
        (
            "{who} has made sure of that",
            "{who} has been hiding how far from it you are",
            "{who} finds out that you wondered",
            "{who} has already made other plans",
        ),
        ("the reason has to do with {who}", "you are wrong about {who} as well"),
        ("quite the opposite", "it is too late to change that", "somebody notices that you asked"),
    ),
}


def ask(game: Game, move: AskOracle) -> None:
    """The dice go by the number of the question, so taking it back gives no fresh ones."""
    story = game.story
    story.questions += 1
    *dice, whom, how = chance.picks(story.seed, f"oracle/{story.questions}", 6**6, 4)
    die, twist_die = (one % 6 + 1 for one in dice)
    yes, twist, about = die >= NEEDED[move.likelihood], "", None
    if joiner := TWISTS.get(twist_die):
        cast = [one for one in own_figures.listed(game) if one.is_around and one.role != OFFSTAGE]
        figure = cast[whom % len(cast)] if cast else None
        wordings = _WORDINGS[yes, joiner][_kind(figure)]
        twist, about = f"{joiner} {wordings[how % len(wordings)]}", figure.id if figure else None
    game.events.append(OracleAnswered(move.question, move.likelihood, die, twist_die, yes, twist, about))


def answer_text(game: Game, answer: OracleAnswered) -> str:
    """Plain text: `No, but Ray could change that.`"""
    who = None if answer.about is None else script.named(game, game.figure(answer.about))
    words = ", ".join(filter(None, ["Yes" if answer.yes else "No", answer.twist]))
    return templates.fill(f"{words}.", lambda key: who)


def working_text(answer: OracleAnswered) -> str:
    """How it got there."""
    twist = f"adds “{TWISTS[answer.twist_die]}”" if answer.twist else "adds nothing"
    return (
        f"{answer.likelihood.capitalize()}: yes on {NEEDED[answer.likelihood]} or more, and the die shows "
        f"{answer.die}. The second die shows {answer.twist_die}, which {twist} (1 is “but”, 6 is “and”)."
    )


def _kind(figure: Figure | None) -> int:
    return 2 if figure is None else 0 if figure.is_person else 1
