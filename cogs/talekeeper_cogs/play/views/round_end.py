"""What the table has yet to settle: who takes a clause, and what ending the round would do."""

from talekeeper.engine import events
from talekeeper.engine.game import Game, Pick
from talekeeper.engine.moves import Concede, Discard, Draw, Volunteer
from talekeeper.engine.names import counted
from talekeeper.engine.plot import choices, effect_queue, hope, mortality, reveal, rounds
from talekeeper.engine.plot.effects import changes_text
from talekeeper.engine.plot.options import awaited
from talekeeper.engine.state import Character
from talekeeper.sessions.session import Session
from talekeeper_cogs.characters.views import name_of
from talekeeper_cogs.core.addresses import address, does, move_code
from talekeeper_cogs.core.post import DANGER, PRIMARY, QUIET, Button, Item, Menu
from talekeeper_cogs.core.text import bold, bolds, esc, lines, small
from talekeeper_cogs.play.views.cards import name_on_table
from talekeeper_cogs.play.views.event_lines import Shared, shared_text, together

_HOPELESS = "⚠️ **The Goal is out of reach:** too few rounds are left. Play on, or go to the ending."


class RoundEnd:
    """Looks ahead only when there is something to decide, since that copies the game."""

    def __init__(self, session: Session) -> None:
        self._story = session.id
        self._game = game = session.game
        self._waiting = awaited(game)
        self.acted = game.in_round and not game.plot.discarding and not self._waiting
        self._ahead = rounds.forecast(game) if self.acted or game.plot.queue else None
        self.hopeless = not self.loses and hope.is_hopeless(game)

    @property
    def loses(self) -> bool:
        ending = self._ahead.story.ending if self._ahead and self.acted else None
        return ending is not None and ending.outcome == "defeat"

    @property
    def _dying(self) -> list[str]:
        ahead = self._ahead.events if self._ahead else []
        return [self._game.character(one.character).name for one in ahead if isinstance(one, events.Died)]

    def text(self) -> str:
        return lines(self._standing(), _HOPELESS * self.hopeless)

    def concede_button(self) -> Button | None:
        return Button("Go to the ending", does(self._story, Concede())) if self.hopeless else None

    def _standing(self) -> str:
        game = self._game
        if game.awaits_last_choice:
            return lines("**The Goal is won.** The ending waits for one last choice.", self._deciding())
        if game.plot.discarding:
            worst = bold(reveal.worst(game).card)
            return f"**Tutorial:** the table discards one of the new cards. {worst} is preselected."
        if self.acted:
            done = "Everyone is done" if any(one.acted for one in game.party) else "Nobody needs to act"
            return lines(self._deciding() or f"**{done}.**", self._forecast())
        picks = map(self._pick, self._picks())
        # Before anyone has acted, a crowd's names would only repeat the list of the party.
        crowd = len(self._waiting) == len(game.party) > 2
        waiting = (
            "" if crowd or not self._waiting else f"Yet to act: {bolds(one.name for one in self._waiting)}"
        )
        return lines(*picks, waiting, self._deciding())

    def menu(self, seat: int | None = None) -> Menu:
        """Everyone's options on the board; only the player's own, given their seat."""
        game = self._game
        if game.plot.discarding:
            cards = [Item(name_on_table(game, one), move_code(Discard(one.id))) for one in reveal.fresh(game)]
            return Menu("Discard another card…", address(self._story, "pick", "discard"), cards)
        items = [
            self._volunteering(pick, one)
            for pick in self._picks()
            for one in pick.eligible
            if one != pick.picked
            and (
                seat in (None, game.story.host, game.character(one).seat) or effect_queue.is_kind(pick.clause)
            )
        ]
        return Menu("Volunteer instead…", address(self._story, "pick", "volunteer"), items)

    def button(self) -> Button | None:
        game = self._game
        if game.plot.discarding:
            worst = reveal.worst(game)
            return Button(f"Discard {worst.card}", does(self._story, Discard(worst.id)), PRIMARY)
        if not self.acted or game.awaits_last_choice:
            return None
        undecided = game.plot.rolls or game.plot.choices
        style = DANGER if self.loses or self._dying else QUIET if undecided else PRIMARY
        return Button("Next round", does(self._story, Draw(game.plot.round)), style)

    def dying_button(self, character: Character | None) -> Button | None:
        """Whoever a waiting pick would kill has no move to accept it with."""
        if character is None or self.acted:
            return None
        for pick in self._picks():
            if pick.picked == character.id and self._kills(pick, character.id):
                move = Volunteer(pick.key, character.id)
                return Button(f"Let {character.name} die", does(self._story, move), DANGER)
        return None

    def _picks(self) -> list[Pick]:
        waiting = {pending.key for pending in self._game.plot.queue}
        return [
            pick
            for pick in (self._ahead.picks if self._ahead else ())
            if len(pick.eligible) > 1
            and (pick.key in waiting or (self.acted and not self._game.plot.choices))
        ]

    def _pick(self, pick: Pick) -> str:
        who, what = name_of(self._game, pick.picked), esc(changes_text(pick.clause.changes))
        told = f"{esc(pick.source)}: {who} {what}, unless someone else volunteers."
        warning = f"⚠️ **That kills** {who} as soon as anyone acts."
        return lines(told, warning * self._kills(pick, pick.picked))

    def _volunteering(self, pick: Pick, character: int) -> Item:
        fate = "dies of" if self._kills(pick, character) else "takes"
        return Item(
            f"{self._game.character(character).name} {fate} {pick.source}",
            move_code(Volunteer(pick.key, character)),
            changes_text(pick.clause.changes).capitalize(),
        )

    def _kills(self, pick: Pick, character: int) -> bool:
        return mortality.kills(self._game, self._game.character(character), pick.clause.changes)

    def _deciding(self) -> str:
        rolling = bolds(self._game.character(roll.character).name for roll in self._game.plot.rolls)
        choosing = bolds(one.name for one in choices.choosers(self._game))
        return lines(
            rolling and f"Still deciding on a roll: {rolling}", choosing and f"Still choosing: {choosing}"
        )

    def _forecast(self) -> str:
        assert self._ahead is not None
        if self._game.plot.choices:
            return ""  # It would rest on the option that autopilot would take.
        ahead = self._ahead
        told = [line for event in together(ahead.events) if (line := _coming(ahead, event))]
        if (setbacks := ahead.plot.setbacks - self._game.plot.setbacks) > 0:
            told.append(f"The party takes {counted(setbacks, 'Setback')}")
        if len(told) > 9:
            told[8:] = [f"…and {len(told) - 8} more"]
        warning = f"⚠️ **Ending the round kills** {bolds(self._dying)}." if self._dying else ""
        if ahead.story.ending and self.loses:
            warning = f"⚠️ **Ending the round loses the game:** {esc(rounds.loss_text(ahead.story.ending))}."
        return lines(small(lines("When the round ends:", *told)) if told else "", warning)


def _coming(game: Game, event: events.Event | Shared) -> str:
    if isinstance(event, Shared):
        return shared_text(game, event, plain=True)
    if isinstance(event, events.Changed) and event.changes:
        who = "everyone" if event.character is None else esc(game.character(event.character).name)
        return f"{esc(event.source)}: {who} {esc(changes_text(event.changes))}"
    if isinstance(event, events.Exhausted):
        return f"{esc(game.character(event.character).name)} becomes Exhausted"
    return ""


def your_move(session: Session, *, first: bool = True) -> Button | None:
    if not session.game.in_round:
        return None
    return Button("Your move", address(session.id, "move"), PRIMARY if first else QUIET)
