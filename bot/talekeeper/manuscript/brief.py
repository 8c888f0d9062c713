"""Each event in one line, for recaps, undo notices and the book's notes. The channel builds on it."""

from typing import assert_never

from talekeeper.engine import events as e
from talekeeper.engine.figures import script
from talekeeper.engine.figures.roles import with_article
from talekeeper.engine.figures.templates import capitalised
from talekeeper.engine.game import Game
from talekeeper.engine.names import counted, listed
from talekeeper.engine.plot.effects import (
    LoseGoal,
    Manual,
    Setbacks,
    ShuffleIn,
    changes_text,
    cost_text,
    effect_text,
)
from talekeeper.engine.plot.rules_text import condition_text
from talekeeper.engine.state import Cause, Result
from talekeeper.engine.when_stuck.oracle import answer_text


def brief(game: Game, event: e.Event, voice: e.Voice) -> str:
    """Empty for an event that is not worth a line. A heading has no full stop."""
    who, name, words = voice.character, voice.name, voice.words
    match event:
        case e.Notice():
            return event.sentence(voice)
        case e.Began() | e.Revealed() | e.RoundClosed():
            return ""
        case e.Prepared(opened):
            changed = "The host has changed the deck or the Goal. The lobby shows how."
            return "The lobby opens." if opened else changed
        case e.RulesSet():
            return "The host changes the story’s rules. `/story rules` shows them."
        case e.Joined(character, waiting):
            player = words(game.story.players[game.character(character).seat].name)
            joins = "will join next round" if waiting else "joins the story"
            return f"{who(character)} {joins}, played by {player}."
        case e.Left(character, waiting):
            return f"{who(character)} {'will leave when the round ends' if waiting else 'leaves the story'}."
        case e.Adjusted():
            return _adjusted(event, voice)
        case e.RivalSeated(seat):
            return f"{voice.player(seat)} sits against the party, as the Rival."
        case e.ChapterOpened(number, title):
            return f"Chapter {number}{title and f': {words(title)}'}"
        case e.ActOpened(number, title):
            return f"Act {number}: {words(title)}"
        case e.PartBegan(number, title):
            return f"Part {number}{title and f': {words(title)}'}"
        case e.RoundOpened(number):
            return f"Round {number}"
        case e.Dealt(card):
            return f"{name(card)} is dealt."
        case e.Sparked(card):
            return "" if card in game.plot.dropped else f"A spark is kept: {name(card)}."
        case e.OracleAnswered(question):
            return (
                f"The oracle is asked{question and f' “{words(question)}”'}: {name(answer_text(game, event))}"
            )
        case e.Discarded(card):
            return f"The table discards {name(card)}."
        case e.Faced(roll, outcome):
            won = "does their part against" if event.wanted else "overcomes"
            did = {"success": won, "failure": "fails against", "open": "rolls against"}[outcome]
            return f"{who(roll.character)} {did} {name(roll.card)}."
        case e.Completed(_, card):
            return f"With fewer in the party, the successes so far are enough: {name(card)} is overcome."
        case e.Acted():
            return _acted(event, who(event.character))
        case e.Used(character, how, source, item, wealth, resolve):
            if how not in ("special", "buy"):
                return f"{who(character)} overcomes {name(source)} with no roll."
            did = f"buys {name(item)}" if how == "buy" else f"uses {name(source)}"
            cost = cost_text(wealth, resolve)
            return f"{who(character)} {did}{cost and f' for {cost}'}."
        case e.Gave(character, to, wealth, item):
            gift = " and ".join(filter(None, [cost_text(wealth, 0), words(item)]))
            return f"{who(character)} gives {gift} to {who(to)}."
        case e.Changed(whom, source, trigger, changes):
            subject = "Everyone" if whom is None else who(whom)
            if not changes:
                return f"{subject} has nothing to lose." * (trigger == "consequences")
            named = f"{words(source)}: " * (trigger in ("effect", "penalty"))
            return f"{named}{subject} {words(changes_text(changes))}."
        case e.Exhausted(character):
            return f"{who(character)} is Exhausted, and must Rest."
        case e.Died(character):
            return f"{words(game.character(character).name)} dies"
        case e.Befell():
            return _befell(game, event, voice)
        case e.Stood(card, setback):
            if card in game.deck.card and game.deck.card[card].kind == "rival":
                return f"{name(card)} is still at large."
            return f"{name(card)} is left standing{': a Setback' * setback}."
        case e.Advanced(card, progress):
            step = game.deck.card.get(card)
            if not (step and step.condition):
                return ""
            asked = words(condition_text(step.condition))
            return f"{name(card)}: {progress} of {step.condition.count} ({asked})."
        case e.KeystoneEarned():
            return _earned(game, event, voice)
        case e.MilestoneReached(card, count, left):
            return f"{name(f'Milestone {count} of {count + left} reached:')} {words(card)}"
        case e.KeystoneActivated(card):
            return f"Next Keystone: {name(card)}"
        case e.GoalDiscovered():
            return f"The Goal comes to light: {name(game.goal.name)}" if game.goal else ""
        case e.LimitsChanged(party, rounds, setbacks):
            limits = {"last round": rounds, "limit on Setbacks": setbacks}
            now = (
                f"the {what} is now {name(str(two[1]))} (it was {two[0]})"
                for what, two in limits.items()
                if two
            )
            return f"With {counted(party, 'Character')} in the party, {listed(now)}."
        case e.AllyJoined(card):
            return f"{name(card)} joins the party as an Ally."
        case e.AllyLeft(card):
            return f"{name(card)} leaves the party."
        case e.SchemeLaid():
            return "The Rival lays a scheme face down. It strikes as the next round opens."
        case e.SchemeStruck(card):
            return f"The Rival strikes: {name(card)}"
        case e.Met(figures):
            met = (name(script.named(game, game.figure(one)).name) for one in figures)
            return f"The story has {listed(met)} in it."
        case e.Recast(figure, role):
            called = name(capitalised(script.named(game, game.figure(figure)).name))
            return f"{called} is now {words(with_article(role))}." if role else f"{called} leaves the story."
        case e.ChoiceOffered(_, card, character):
            return f"{who(character)} has a choice to make about {name(card)}."
        case e.Chose(_, _, character, choice):
            chooser = f"Autopilot, for {who(character)}," if event.lapsed else who(character)
            return f"{chooser} chooses “{words(choice)}”."
        case e.Judged(result):
            about = " against ".join(map(name, result.sides))
            return f"{about}{result.subject and f', {words(result.subject)}'}: {words(verdict(result))}."
        case e.Progressed(worker, task):
            return f"{name(worker)} works at {words(task) or 'a long task'}."
        case e.Ended(ending):
            closed = ending.outcome == "closed"
            return "The host ended the story." if closed else name(f"{ending.outcome.capitalize()}.")
    assert_never(event)


def because(cause: Cause, voice: e.Voice) -> str:
    """Why a follow-up has come. It has no full stop."""
    card = voice.name(cause.card)
    who = "the party" if cause.character is None else voice.character(cause.character)
    match cause.trigger:
        case "choice":
            return f"Because {who} chose “{voice.words(cause.choice)}”"
        case "reward":
            return f"Because {who} overcame {card}"
        case "penalty":
            return f"Because {who} failed against {card}"
        case "consequences":
            return f"Because {card} was left standing"
        case "action":
            return f"Because {who} called on {card}"
        case "effect":
            return f"Because of {card}"
    assert_never(cause.trigger)


def verdict(result: Result, nudge: int = 0) -> str:
    """Plain text."""
    outcome = result.outcome(nudge)
    if len(result.sides) == 1:
        return "Success" if outcome > 0 else "Failure"
    return f"{result.sides[outcome < 0]} wins" if outcome else "Tie"


def _acted(event: e.Acted, who: str) -> str:
    match event.action:
        case "rest":
            return f"{who} Rests, and is no longer Exhausted." if event.amount else f"{who} Rests."
        case "heal":
            return f"{who} spends Resolve to Heal, and loses {counted(event.amount, 'Wound')}."
        case "pass":
            return f"{who} passes."
        case "skip":
            return f"The host moves on without {who}."
    assert_never(event.action)


def _adjusted(event: e.Adjusted, voice: e.Voice) -> str:
    if event.character is None:
        player = voice.player(event.seat)
        return (
            f"The host gives {player} Inspiration."
            if event.after
            else f"The host takes {player}’s Inspiration."
        )
    who = voice.character(event.character)
    if event.what == "exhausted":
        return f"The host rules that {who} is {'' if event.after else 'not '}Exhausted."
    return f"The host changes {who}’s {event.what.capitalize()} from {event.before} to {event.after}."


def _befell(game: Game, event: e.Befell, voice: e.Voice) -> str:
    """An effect with no telling of its own is told as its card prints it."""
    source = game.deck.card.get(event.source)
    match event.effect:
        case LoseGoal():
            return ""  # The ending says so.
        case Manual(text) if event.source:
            if source:
                text = script.card_line(game, source, event.cast, text)
            elif event.cast:  # An Act's. An ability's words may be a player's, and are no template.
                text = script.goal_line(game, text)
            return f"For the host to settle ({voice.words(event.source)}): {voice.words(text)}."
        case Setbacks(amount):
            return f"The party {'takes' if amount > 0 else 'makes up for'} {counted(abs(amount), 'Setback')}."
        case ShuffleIn(card):
            if card in game.deck.card and game.deck.card[card].roles is not None:
                return ""  # It says why when it comes, and is a surprise until then.
            return f"{voice.name(card)} is shuffled into the deck."
        case effect:
            return f"{voice.words(effect_text(effect))}."


def _earned(game: Game, event: e.KeystoneEarned, voice: e.Voice) -> str:
    which = f"Keystone {event.count} of {game.plot.needed}"
    if not event.granted:
        return f"{voice.name(f'{which}:')} {voice.words(event.card)}"
    missing = "its card" if event.card in game.barred() else "a card that it needs"
    wins = f" {voice.name('That wins the Goal.')}" * (event.count >= game.plot.needed)
    return f"{voice.name(which)} is granted without play, because {missing} is out of the story.{wins}"
