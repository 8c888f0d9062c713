"""Your move: what one player can do just now, with their own odds. Only they see it."""

from dataclasses import replace

from talekeeper.engine import inspiration, referee, rights
from talekeeper.engine.autopilot.ranking import ranked
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Act, Face, Give, Join, Move, Skip
from talekeeper.engine.plot import goals
from talekeeper.engine.plot.choices import choosers
from talekeeper.engine.plot.effects import Clause, Gain, ability_text, cost_text, effects_text
from talekeeper.engine.plot.offers import Offer
from talekeeper.engine.plot.options import Option, options, yet_to_act
from talekeeper.engine.plot.rules_text import joint_text
from talekeeper.engine.state import Character, Roll
from talekeeper.manuscript.brief import verdict
from talekeeper.sessions.session import Session
from talekeeper_cogs.characters import views as character_views
from talekeeper_cogs.characters.views import default_character
from talekeeper_cogs.core.addresses import address, does, move_code
from talekeeper_cogs.core.post import (
    DANGER,
    PRIMARY,
    QUIET,
    Button,
    Divider,
    Gap,
    Item,
    Menu,
    Post,
    first_fitting,
)
from talekeeper_cogs.core.text import bold, clip, dotted, esc, lines, percent, small
from talekeeper_cogs.play.views import cards, diceless_results, rival, rolls
from talekeeper_cogs.play.views.choices import add_choice
from talekeeper_cogs.play.views.face_question import needs_thought
from talekeeper_cogs.play.views.round_end import RoundEnd

_MOST_BUTTONS = 12


def panel(session: Session, user: int, chosen: int | None = None) -> Post:
    """`chosen` is a Character other than the player's next: another of theirs, or anyone for the host."""
    seat = session.game.seat_of(user)
    if seat is not None and seat == session.game.story.rival:
        return rival.hand(session)
    ahead = replace(session, game=referee.as_if_acting(session.game, seat))
    game = ahead.game
    if chosen is None or seat is None:
        character = default_character(game, seat) or default_character(session.game, seat)
    else:
        character = rights.controlled(session.game, seat, chosen)
    character = character and game.character(character.id)
    choices = [one for one in options(game, character) if not _is_wasted(game, one)] if character else []
    choices = ranked(game, character, choices) if character else []
    end = RoundEnd(session)

    def version(terse: int) -> Post:
        post = Post()
        _add_open(post, session, seat)
        _add_choice(post, session, seat, character)
        if character is None:
            post.add("### You have no Character in this round")
            post.buttons(
                Button("Join", does(session.id, Join(first=True)), PRIMARY),
                Button("Pick a Character", address(session.id, "cast")),
            )
        elif character.status == "dead":  # Of what the next move accepts.
            post.add(f"### {esc(character.name)} is about to die")
        else:
            post.add(_heading(game, character), Gap() if choices and not terse else None)
            _add_options(post, ahead, character, choices, terse)
        if character is None or character.acted or not choices or end.acted or session.game.plot.queue:
            post.add(Divider(), clip(end.text(), 1000), end.menu(seat) if seat is not None else None)
            post.buttons(
                end.button(),
                end.dying_button(character),
                None if end.button() else _skip(session, seat),
                end.concede_button(),
            )
        return post.add(_switch(ahead, seat, character))

    return first_fitting(map(version, range(3)))


def offer_name(offer: Offer) -> str:
    """Plain text."""
    verb = {"bribe": "Bribe", "take": "Take", "pay": "Pay for", "buy": "Buy", "special": "Use"}[offer.how]
    return f"{verb} {offer.item or offer.source}"


def _is_wasted(game: Game, option: Option) -> bool:
    """Whether all that it gives is Resolve, to a Character who can hold no more."""
    special = option.offer and option.offer.special
    if (
        not special
        or not special.effects
        or game.character(option.move.character).resolve < game.plot.resolve
    ):
        return False
    return all(
        isinstance(effect, Clause)
        and effect.who == "you"
        and all(isinstance(one, Gain) and one.resource == "resolve" for one in effect.changes)
        for effect in special.effects
    )


def _reserved(game: Game, character: Character) -> str:
    """Why a card on the board is missing here."""
    told = (
        f"{esc(roll.card)} is reserved while {esc(game.character(roll.character).name)} decides on a roll."
        for roll in game.plot.rolls
    )
    return "" if character.acted or character.exhausted else small(clip(lines(*told), 400))


def _heading(game: Game, character: Character) -> str:
    name = esc(character.name)
    if character.status == "joining":
        return f"### {name} enters next round"
    inspired = game.story.players[character.seat].inspiration
    return lines(
        f"### {name} {_done(game, character)}" if character.acted else f"### {name}’s move",
        small(esc(character_views.bonuses(character.sheet))),
        small(dotted(character_views.condition(game, character), "Inspiration" if inspired else "")),
        "Exhausted Characters can only Rest." if character.exhausted and not character.acted else "",
        character_views.legend_note(game, *map(character_views.gear_text, character.gear)),
    )


def _done(game: Game, character: Character) -> str:
    return "was skipped" if character.id in game.plot.skipped else "has acted"


def _add_open(post: Post, session: Session, seat: int | None) -> None:
    """The latest decision that the player left open, so that they need not scroll back to it."""
    game = session.game
    for one in inspiration.open_to(game, seat)[-1:]:
        if isinstance(one, Roll):
            about = (
                f"{character_views.name_of(game, one.character)} missed {bold(one.card)} by {1 - one.result}."
            )
            post.add(lines(about, small(rolls.choices_text(game, one)))).buttons(
                *rolls.roll_buttons(session, one)
            )
        else:
            post.add(f"Your last result is open: {bold(verdict(one))}.")
            post.buttons(*diceless_results.result_buttons(session, one))
        post.add(Divider())


def _add_choice(post: Post, session: Session, seat: int | None, shown: Character | None) -> None:
    """The player's own first. The host reaches another's by acting for that Character."""
    game = session.game
    open_choices = [(game.character(one.character), one) for one in game.plot.choices]
    found = [one for who, one in open_choices if shown and who.id == shown.id]
    found += [one for who, one in open_choices if who.seat == seat]
    for pending in found[:1]:
        add_choice(post, session, pending).add(Divider())


def _add_options(
    post: Post, session: Session, character: Character, choices: list[Option], terse: int
) -> None:
    game = session.game
    basic = [
        one
        for one in choices
        if isinstance(one.move, Act) and (one.move.action != "rest" or character.exhausted)
    ]
    main = [one for one in choices if one.preselected and not isinstance(one.move, Act)]
    shown = main[: _MOST_BUTTONS // (1 + terse)]
    rest = main[len(shown) :] + [one for one in choices if not one.preselected]
    told = (_option_text(game, one, terse) for one in shown)
    reserved = _reserved(game, character)
    post.add(("\n" if terse else "\n\n").join(filter(None, [*told, reserved])))
    # Or passing would look like the only thing to do about a card that may yet come free.
    again = Button("Look again", address(session.id, "move"), QUIET if shown else PRIMARY)
    buttons = (_button(session, one, first=not at) for at, one in enumerate(shown + basic))
    post.buttons(*buttons, again if reserved else None)
    others = [Item(_label(game, one), move_code(_as_shown(one)), _note(game, one)) for one in rest]
    post.add(Menu("Another way…", address(session.id, "pick", "more"), others))
    post.add(Menu("Give…", address(session.id, "pick", "give"), _gifts(game, character)))


def _option_text(game: Game, option: Option, terse: int) -> str:
    if option.attempt and option.slot:
        card, attempt = cards.as_played(game, option.slot), option.attempt
        sum_ = rolls.odds_text(attempt)
        if terse:
            return dotted(bold(cards.name_on_table(game, option.slot)), sum_)
        stakes = cards.stakes(card, keystone=goals.is_keystone(game, card))
        return lines(
            cards.title(game, option.slot),
            sum_,
            "⚠️ Failing could kill." if option.deadly else "",
            cards.TOO_FEW if option.futile else "",
            small(
                lines(
                    rolls.modifiers_text(attempt), joint_text(card.joint, len(option.slot.successes)), stakes
                )
            ),
        )
    gives = _note(game, option)
    if terse or not gives or option.offer is None:
        return ""
    return lines(
        bold(option.offer.item or option.offer.source),
        small(esc(gives)),
        character_views.legend_note(game, gives),
    )


def _note(game: Game, option: Option) -> str:
    if option.attempt:
        return f"{rolls.bonus_text(option.attempt)} against {option.attempt.threshold}"
    offer = option.offer
    if offer is None:
        return ""
    if offer.how == "buy":
        return ability_text(game.deck.item[offer.item].ability, named=False)
    card = offer.slot and cards.as_played(game, offer.slot)
    if offer.special:
        return effects_text((card.action if card and card.action else offer.special).effects)
    return effects_text(card.reward) if card and offer.how == "take" else ""


def _label(game: Game, option: Option) -> str:
    exhausts = "Exhausts" if option.exhausts else ""
    if option.attempt and option.slot:
        way = "" if option.preselected else f" as {'+'.join(one.name for one in option.attempt.bonuses)}"
        risk = "too few left, " * option.futile + "deadly, " * option.deadly
        name = clip(cards.name_on_table(game, option.slot), 45)
        return f"Face {name}{way} ({risk}{percent(option.attempt.chance)})"
    if offer := option.offer:
        cost, free = cost_text(offer.wealth, offer.resolve), "free action" * offer.free
        terms = ", ".join(filter(None, [cost, free, exhausts, "deadly" * option.deadly]))
        return clip(offer_name(offer), 45) + (f" ({terms})" if terms else "")
    assert isinstance(option.move, Act)
    return (
        f"Heal ({exhausts or '1 Resolve'})"
        if option.move.action == "heal"
        else option.move.action.capitalize()
    )


def _button(session: Session, option: Option, *, first: bool) -> Button:
    rests = isinstance(option.move, Act) and option.move.action == "rest"
    wanted = rests or (first and option.attempt is not None and not needs_thought(option))
    style = DANGER if option.exhausts or option.deadly else PRIMARY if wanted else QUIET
    return Button(_label(session.game, option), does(session.id, _as_shown(option)), style)


def _as_shown(option: Option) -> Move:
    """A panel is never redrawn, so a roll carries the odds that it was offered at."""
    if isinstance(option.move, Face) and option.attempt:
        return replace(option.move, odds=option.attempt.odds)
    return option.move


def _gifts(game: Game, giver: Character) -> list[Item]:
    takers = [one for one in game.party if one is not giver]
    gifts = [(f"{n} Wealth", n, None) for n in sorted({1, giver.wealth}) if giver.wealth]
    gear = [(gear.ability.name, 0, gear.id) for gear in giver.gear if gear.equipment]
    return [
        Item(f"{what} to {taker.name}", move_code(Give(giver.id, taker.id, wealth, gear_id, giver.wealth)))
        for what, wealth, gear_id in [*gifts, *gear]
        for taker in takers
    ]


def _skip(session: Session, seat: int | None) -> Button | None:
    game = session.game
    rolling = [game.character(roll.character) for roll in game.plot.rolls]
    if seat != game.story.host or all(
        one.seat == seat for one in rolling + choosers(game) + yet_to_act(game)
    ):
        return None
    return Button("Skip the others", does(session.id, Skip(round=game.plot.round)))


def _switch(session: Session, seat: int | None, shown: Character | None) -> Menu:
    game = session.game
    items = [
        Item(one.name, str(one.id), dotted(game.story.players[one.seat].name, _done(game, one) * one.acted))
        for one in game.party
        if one is not shown and seat in (one.seat, game.story.host)
    ]
    return Menu("Act for another Character…", address(session.id, "move", "as"), items)
