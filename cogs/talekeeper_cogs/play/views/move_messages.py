"""From a committed move to the messages that tell it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from talekeeper.engine import events as e
from talekeeper.engine.diceless import milestones
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Draw
from talekeeper.engine.state import OpenChoice
from talekeeper.sessions.session import Played, Session
from talekeeper_cogs.core.addresses import address, does
from talekeeper_cogs.core.post import BAD, GOOD, OPEN, PLAIN, QUIET, Button, Divider, Item, Menu, Post, spaced
from talekeeper_cogs.core.text import clip, lines, small
from talekeeper_cogs.play.views import (
    board,
    cards,
    choices,
    diceless_results,
    ending,
    own_goal,
    rolls,
    tell_it,
)
from talekeeper_cogs.play.views.event_lines import edited
from talekeeper_cogs.play.views.face_buttons import FaceButtons
from talekeeper_cogs.play.views.narration import tell
from talekeeper_cogs.play.views.round_end import RoundEnd, your_move

Verdict = e.Faced | e.Judged
_TURNING = e.AllyJoined | e.AllyLeft | e.SchemeStruck | e.ActOpened | e.Died
_WHEN_STUCK = e.Sparked | e.OracleAnswered
_TELLABLE = _WHEN_STUCK | e.Chose | e.Used | e.Progressed | e.Stood | _TURNING
_NEW_PARAGRAPH = (
    Verdict | e.Chose | e.Used | e.Stood | e.KeystoneActivated | e.GoalDiscovered | _TURNING | e.Completed
)
# These leave the round's end as it was forecast.
_ASIDE = _WHEN_STUCK | e.Judged | e.Progressed | e.ChapterOpened | e.HandedOver | e.Lent


@dataclass(frozen=True, slots=True)
class Outgoing:
    post: Post
    key: str | None = None  # Set if the message will be edited later: the board, an open result or a choice.


def messages(turn: Played, heading: str = "") -> list[Outgoing]:
    session = turn.session
    events = list(takewhile(lambda event: not isinstance(event, e.RoundOpened | e.Began), turn.events))
    happened = {type(event) for event in turn.events}
    offered = {event.id for event in turn.events if isinstance(event, e.ChoiceOffered)}
    asked = asking(session, [one for one in session.game.plot.choices if one.id in offered])
    told = []
    if report := _report(turn, _latest(events), heading, onward=e.RoundOpened not in happened and not asked):
        told.append(report)
    if e.Began in happened and milestones.of(session.game):
        return [Outgoing(board.board(session), board_key(session.game))]
    if e.Began in happened and session.game.party:
        told.append(Outgoing(ending.opening(session.game)))
    if (news := _news(session.game, turn.events[len(events) :])) and (
        report := _report(turn, news, "", onward=False)
    ):
        told.append(report)
    told += [Outgoing(_dealt(turn, event)) for event in turn.events if isinstance(event, e.Dealt)]
    if e.Ended in happened:
        told.append(Outgoing(ending.ending(session)))
    elif e.RoundOpened in happened:
        told.append(Outgoing(board.board(session), board_key(session.game)))
    return told + asked


def asking(session: Session, open_choices: Sequence[OpenChoice]) -> list[Outgoing]:
    """A message for each choice, which becomes its outcome. The last also says how the round stands."""
    told = [Outgoing(choices.asking(session, one), choices.key_of(one.id)) for one in open_choices]
    if told and not session.game.awaits_last_choice:
        _add_way_on(told[-1].post.add(Divider()), session)
    return told


def board_key(game: Game) -> str:
    """One for each round, so that a board which never got posted is not mistaken for the one before."""
    return "lobby" if game.story.in_lobby else f"board/{game.plot.round}"


def key_of(event: Verdict) -> str:
    return str(event.roll.id if isinstance(event, e.Faced) else event.result.id)


def is_open(event: Verdict) -> bool:
    return event.outcome == "open" if isinstance(event, e.Faced) else event.open


def subject(events: list[e.Event]) -> Verdict | None:
    """The roll or result that the move was about, as opposed to those it closed in passing."""
    return next((event for event in events if isinstance(event, Verdict) and not event.lapsed), None)


def outdated(turn: Played) -> dict[str, Callable[[], Post]]:
    """By key, the earlier messages that the move may have left with nothing to decide, and their new look."""
    found: dict[str, Callable[[], Post]] = {}
    for event in turn.events:
        if isinstance(event, Verdict):
            found[key_of(event)] = partial(_standing, turn, event)
        elif isinstance(event, e.Chose | e.ChoiceOffered):
            found[choices.key_of(event.id)] = partial(choices.left_behind, turn.session.game, event)
    return found


def _standing(turn: Played, event: Verdict) -> Post:
    """An earlier message's roll or result as it now stands, with nothing left to decide."""
    session = turn.session
    if isinstance(event, e.Faced):
        text = lines(rolls.roll_text(session.game, event), _question(session, [event]))
    else:
        text = diceless_results.result_text(session.game, e.Judged(event.result, False, event.regained))
    return (
        Post(colour=_colour(event)).add(text).buttons(_tell_it(turn, event), your_move(session, first=False))
    )


def _news(game: Game, events: list[e.Event]) -> list[e.Event]:
    """Of a new round, what its board does not show, as it does the cards and what the Events do."""

    def is_news(event: e.Event) -> bool:
        if isinstance(event, e.Befell) and not event.source:  # A limit was reached.
            return True
        if isinstance(event, e.Changed | e.Befell):
            return event.source in game.deck.card and game.deck.card[event.source].kind == "scheme"
        return isinstance(event, _TURNING | e.KeystoneEarned | e.GoalDiscovered | e.Met)

    return list(filter(is_news, events))


def _latest(events: list[e.Event]) -> list[e.Event]:
    """Of several moves told together, a roll is told once, as it ended."""
    last = {key_of(event): event for event in events if isinstance(event, Verdict)}
    return [event for event in events if not isinstance(event, Verdict) or last[key_of(event)] is event]


def _report(turn: Played, events: list[e.Event], heading: str, *, onward: bool) -> Outgoing | None:
    session, game = turn.session, turn.session.game
    main = subject(events) if turn.move else None
    said = [(event, text) for event in edited(events) if (text := tell(game, event, events))]
    if said and isinstance(said[-1][0], e.RoundClosed):
        said.pop()  # A round that ends quietly needs no message.
    if not said and not heading:
        return None
    paragraphs, asking = [heading, ""], 1
    for event, text in said:
        if isinstance(event, _NEW_PARAGRAPH):
            paragraphs.append("")
        if isinstance(event, e.Faced | e.Used):
            asking = len(paragraphs) - 1
        paragraphs[-1] = lines(paragraphs[-1], text)
    question = _question(session, [event for event in events if not getattr(event, "lapsed", False)])
    paragraphs[asking] = lines(paragraphs[asking], question if turn.move else "")
    death = next((one for one in events if isinstance(one, e.Died)), None)
    tell_it = _tell_it(
        turn, death or main or next((one for one in events if isinstance(one, _TELLABLE)), None)
    )
    post = Post(colour=_colour(main) if main else PLAIN).add(*spaced(paragraphs))
    shared = turn.move is None or sum(isinstance(one, e.Stood) for one in events) > 1
    if shared and (several := _to_tell(turn, events)).items:
        post.add(several)
        tell_it = tell_it if death else None
    deciding = main is not None and is_open(main)
    if isinstance(main, e.Faced) and deciding:
        post.buttons(*rolls.roll_buttons(session, main.roll))
        _add_others(post, session, reserved=main.roll.slot)
    elif isinstance(main, e.Judged) and deciding:
        post.buttons(
            *diceless_results.result_buttons(session, main.result), tell_it, your_move(session, first=False)
        )
    elif onward and game.in_round:
        aside = all(isinstance(event, _ASIDE) for event in events) and not heading
        _add_way_on(post, session, tell_it, aside=aside)
    else:
        chapter = any(isinstance(event, e.ChapterOpened) for event in events)
        post.buttons(tell_it, own_goal.reach_button(session) if chapter else None)
    return Outgoing(post, key_of(main) if main and deciding else None)


def _add_way_on(post: Post, session: Session, tell_it: Button | None = None, *, aside: bool = False) -> None:
    """So that the next player need not scroll back to the board."""
    end = RoundEnd(session)
    post.add(clip(end.text(), 1500) if (end.acted or end.hopeless) and not aside else "")
    faces = [] if aside else FaceButtons(session).after_result()
    post.add(Divider() if faces and not isinstance(post.blocks[-1], Divider) else None, *faces)
    first = not (end.acted or faces)
    post.buttons(end.button(), your_move(session, first=first), tell_it, end.concede_button())


def _add_others(post: Post, session: Session, *, reserved: int) -> None:
    """An open roll holds up nobody else. Its own buttons must stay the ones that catch the eye."""
    if faces := FaceButtons(session).after_result(but=reserved, style=QUIET):
        post.add(Divider(), *faces)
    post.buttons(your_move(session, first=False))


def _question(session: Session, events: list[e.Event]) -> str:
    game = session.game
    for event in events:
        if isinstance(event, e.Faced) and event.outcome != "open" and not event.wanted:
            return cards.question(cards.told(game, event.roll.card, event.roll.cast, event.roll.character))
        if isinstance(event, e.Used) and event.how == "bribe":
            return cards.question(cards.told(game, event.source, event.cast, event.character))
    return ""


def _tell_it(turn: Played, event: e.Event | None) -> Button | None:
    return tell_it.button(turn.session, *turn.origins[turn.events.index(event)]) if event else None


def _to_tell(turn: Played, events: list[e.Event]) -> Menu:
    """Several results in one message, as at a deadline or a round's end, share one menu."""
    game, items = turn.session.game, {}
    for event in events:
        if isinstance(event, e.Faced | e.Used | e.Stood) and (card := tell_it.card_of(game, event)):
            if isinstance(event, e.Stood):
                label = f"{card}, left standing"
            else:
                who = event.roll.character if isinstance(event, e.Faced) else event.character
                label = f"{game.character(who).name} and {card}"
            revision, index = turn.origins[turn.events.index(event)]
            items[revision, index] = Item(label, f"{revision}:{index}")  # Two copies of a card are one.
    return Menu("Tell it…", address(turn.session.id, "tell"), list(items.values()))


def _dealt(turn: Played, event: e.Dealt) -> Post:
    session = turn.session
    again = Button("Deal another", does(session.id, Draw(session.game.plot.round)))
    return (
        Post()
        .add(cards.to_write_from(cards.told(session.game, event.card, event.cast)))
        .buttons(_tell_it(turn, event), again)
    )


def _colour(event: Verdict) -> int:
    if isinstance(event, e.Faced):
        return {"success": GOOD, "failure": BAD, "open": OPEN}[event.outcome]
    if len(event.result.sides) == 2:
        return PLAIN
    return GOOD if event.result.outcome() > 0 else BAD


def opened_text(session: Session) -> str:
    if not (session.just_opened and session.game.story.free_form):
        return ""
    return small("This opens a new free-form session. `/story export` makes a book of it.")
