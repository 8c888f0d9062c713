"""A card's or a Goal's lines as they read in one story, with its figures in them."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from talekeeper.engine.figures import roles, templates
from talekeeper.engine.figures.templates import Named
from talekeeper.engine.game import Game
from talekeeper.engine.plot.cards import Card, Choice
from talekeeper.engine.plot.effects import Becomes, Effect, Leaves, Manual, ShuffleIn
from talekeeper.engine.plot.own_goal import GOAL_KEY
from talekeeper.engine.state import Cast, Character, Chosen, Figure

_MORE_TO_COME = Manual("There will be more of this")


def named(game: Game, figure: Figure) -> Named:
    """One who is dropped, or is part of a secret, has no name."""
    if figure.status == "dropped" or game.hides(figure):
        return _unnamed(figure.first_role)
    return Named(figure.name, figure.pronouns)


def actor(character: Character) -> Named:
    return Named(character.name, character.sheet.pronouns)


def card_line(game: Game, card: Card, cast: Cast, line: str, who: Named | None = None) -> str:
    if card.roles is None:  # Its deck has no roles, so its other braces are only text.
        return line.replace("{name}", who.name) if who else line
    return templates.fill(line, partial(_who_is, game, card.roles, dict(cast), who))


def staged(game: Game, card: Card, cast: Cast, who: Named | None = None) -> Card:
    """A copy to show, with every line filled in. It does not say which card an outcome will bring."""
    if card.roles is None:
        say = partial(card_line, game, card, cast, who=who)
        return replace(
            card, success=say(card.success), failure=say(card.failure), aftermath=say(card.aftermath)
        )
    figures = dict(cast)
    keys = (roles.CHARACTER, *card.roles, *figures)
    return _filled(card, tuple({key: _who_is(game, card.roles, figures, who, key) for key in keys}.items()))


@lru_cache(maxsize=1024)  # Each move shows the cards on its table again.
def _filled(card: Card, people: tuple[tuple[str, Named | None], ...]) -> Card:
    say = partial(templates.fill, who_is=dict(people).get)

    def effects(some: tuple[Effect, ...]) -> tuple[Effect, ...]:
        shown = [_staged(one, say) for one in some if not isinstance(one, ShuffleIn)]
        return (*shown, _MORE_TO_COME) if len(shown) < len(some) else tuple(shown)

    def choice(one: Choice) -> Choice:
        foreseen = tuple(effect for effect in one.effect if not isinstance(effect, ShuffleIn))
        return replace(one, text=say(one.text), epilogue=say(one.epilogue), effect=effects(foreseen))

    return replace(
        card,
        text=say(card.text),
        success=say(card.success),
        failure=say(card.failure),
        aftermath=say(card.aftermath),
        question=say(card.question),
        reward=effects(card.reward),
        penalty=effects(card.penalty),
        consequences=effects(card.consequences),
        effect=effects(card.effect),
        action=card.action and replace(card.action, effects=effects(card.action.effects)),
        choices=tuple(map(choice, card.choices)),
    )


def goal_line(game: Game, line: str) -> str:
    """The Goal's text, an Act's, or an ending. Only an ended story names its culprit."""
    if game.goal is None or game.goal.roles is None:
        return line
    bound = {key: one for key, one in game.plot.bound.items() if key != roles.CULPRIT or game.story.ending}
    who_is = partial(_who_is, game, game.goal.roles, bound, None)
    own = {GOAL_KEY: Named(f"“{game.goal.name}”")} if game.story.own_goal else {}
    return templates.stopped_once(templates.fill(line, lambda key: own.get(key) or who_is(key)))


def is_narrow_defeat(game: Game) -> bool:
    ending, plot = game.story.ending, game.plot
    lost = ending is not None and ending.outcome == "defeat" and ending.loss != "death"
    return lost and len(plot.keystones) == plot.needed - 1 > 0


def ending_line(game: Game) -> str:
    """The Goal's own words for how the story ended, if it has any."""
    goal, ending = game.goal, game.story.ending
    if goal is None or ending is None or ending.outcome == "closed":
        return ""
    lost = (is_narrow_defeat(game) and goal.narrow_defeat) or goal.defeat
    return goal_line(game, goal.victory if ending.outcome == "victory" else lost)


def epilogues(game: Game, name_of: Callable[[Character], Named] = actor) -> list[str]:
    """What became of the people who mattered. Of the lines that are about one figure, the last stands."""
    told: dict[int | str, str] = {}
    for chosen in game.plot.chosen:
        card = game.deck.card[chosen.card]
        line = next(one.epilogue for one in card.choices if one.name == chosen.choice)
        who = name_of(game.character(chosen.character))
        told[_subject(line, chosen)] = card_line(game, card, chosen.cast, line, who)
    return list(told.values())


def _subject(line: str, chosen: Chosen) -> int | str:
    cast = dict(chosen.cast)
    return next((cast[key] for key in templates.keys_in([line]) if key in cast), chosen.card)


def _who_is(
    game: Game, keys: tuple[str, ...], cast: dict[str, int], who: Named | None, key: str
) -> Named | None:
    if key == roles.CHARACTER:
        return who or _unnamed(key)
    if key in cast:
        return named(game, game.figure(cast[key]))
    return _unnamed(roles.role_of(key)) if key in keys else None


def _unnamed(role: str) -> Named:
    if role in roles.PLACES:
        return Named("a certain place", "it")
    return Named("something", "it") if role in roles.THINGS else Named("someone")


def _staged(effect: Effect, say: Callable[[str], str]) -> Effect:
    if isinstance(effect, Becomes | Leaves):
        return replace(effect, figure=say(effect.figure))
    return Manual(say(effect.text)) if isinstance(effect, Manual) else effect
