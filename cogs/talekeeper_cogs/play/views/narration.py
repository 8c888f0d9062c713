"""One event, in the words that the channel is told: most often its brief line, with a card's own text."""

from collections.abc import Sequence
from itertools import takewhile
from typing import assert_never

from talekeeper.engine import events as e
from talekeeper.engine.figures import script
from talekeeper.engine.game import Game
from talekeeper.engine.plot.effects import ability_text, cost_text
from talekeeper.engine.when_stuck import oracle, sparks
from talekeeper.manuscript.brief import brief
from talekeeper_cogs.characters.views import bonuses
from talekeeper_cogs.core.text import bold, bolds, esc, lines, quote, small
from talekeeper_cogs.play.views import cards, diceless_results, lobby, rolls
from talekeeper_cogs.play.views.event_lines import Line, Shared, Skipped, shared_text

_ICONS: dict[type, str] = {
    e.MilestoneReached: "🏁 ",
    e.KeystoneEarned: "🔑 ",
    e.AllyJoined: "🤝 ",
    e.SchemeStruck: "🗡️ ",
}


def headline(game: Game, event: e.Event) -> str:
    """The event's brief line, in Discord's Markdown."""
    line = brief(game, event, cards.voice(game))
    if isinstance(event, e.Changed) and not event.changes:
        return small(line)
    if isinstance(event, e.Befell) and not event.source:
        return f"⚠️ {line}"
    return _ICONS.get(type(event), "") + line


def tell(game: Game, event: Line, among: Sequence[e.Event]) -> str:
    """Empty for an event that a board, a lobby, a choice or an ending shows instead."""
    if isinstance(event, Shared):
        return shared_text(game, event)
    if isinstance(event, Skipped):
        return f"The host moves on without {bolds(game.character(one).name for one in event.characters)}."
    line, deck = headline(game, event), game.deck
    match event:
        case e.Began() | e.Dealt() | e.RoundOpened() | e.Revealed() | e.ChoiceOffered() | e.Ended():
            return ""
        case e.Notice() | e.Left() | e.Adjusted() | e.Discarded() | e.Acted() | e.Gave():
            return line
        case e.Changed() | e.Exhausted() | e.Befell() | e.Advanced() | e.SchemeLaid():
            return line
        case e.Recast() | e.MilestoneReached():
            return line
        case e.Sparked():
            card = sparks.as_card(game, event)
            return lines(f"### {esc(card.name)}", quote(cards.scene(card)), cards.question(card))
        case e.OracleAnswered(question):
            answer = esc(oracle.answer_text(game, event))
            return lines(quote(question), f"### 🔮 {answer}", small(oracle.working_text(event)))
        case e.Met(figures):
            return cards.introductions(game, figures)
        case e.Chose(_, name, who, choice, cast):
            chosen = next(one for one in cards.told(game, name, cast, who).choices if one.name == choice)
            return lines(line, quote(chosen.text))
        case e.Prepared(opened):
            return "" if opened else line
        case e.RulesSet(rules):
            return lines("**The story’s rules are now:**", lobby.rules_text(rules))
        case e.Joined(who, waiting):
            sheet = game.character(who).sheet
            return lines(line, "" if waiting else quote(sheet.description), small(esc(bonuses(sheet))))
        case e.RivalSeated():
            how = "They hold a private hand of schemes under Your move, and win if the Goal is lost."
            return lines(line, small(how))
        case e.ChapterOpened():
            return lines(f"### {line}", "A new sitting: everyone has their Inspiration.")
        case e.ActOpened(text=text):
            return lines(f"## {line}", quote(script.goal_line(game, text)))
        case e.PartBegan(text=text):
            return lines(f"## {line}", quote(text))
        case e.RoundClosed(number):
            return f"### Round {number} ends"
        case e.Faced():
            return (rolls.regained_text if event.lapsed else rolls.roll_text)(game, event)
        case e.Judged():
            return (diceless_results.regained_text if event.lapsed else diceless_results.result_text)(
                game, event
            )
        case e.Progressed():
            return diceless_results.progress_text(event)
        case e.Used():
            return _used(game, event, line)
        case e.Completed(_, name, who, cast):
            return lines(line, quote(cards.told(game, name, cast, who).success))
        case e.Died():
            return _death(game, event, line)
        case e.Stood(name, _, cast):
            card = cards.told(game, name, cast, _victim(event, among))
            return lines(line, "" if card.kind == "rival" else quote(card.aftermath))
        case e.KeystoneEarned(name, earner):
            card = deck.card[name]
            if event.granted or card.condition is None or card.condition.kind == "pay":
                return line  # If it was played, the roll or the payment has told the card's line.
            hero = game.party[0] if earner is None else game.character(earner)
            return lines(line, quote(cards.told(game, name, event.cast, hero.id).success))
        case e.KeystoneActivated(name, cast):
            card = cards.told(game, name, cast)
            slot = next((one for one in game.plot.table if one.card == name), None)
            return lines(line, quote(card.text), small(cards.demand_line(card, slot)))
        case e.GoalDiscovered():
            return lines(line, quote(script.goal_line(game, game.goal.text)) if game.goal else "")
        case e.LimitsChanged():
            return lines(line, small("The limits follow the party’s size, and keep the share that was left."))
        case e.AllyJoined(name, cast):
            card = cards.told(game, name, cast)
            # One who had to be won over has had their scene on the board, and their line with the roll.
            scene = "" if card.challenge or card.corrupt else quote(f"{card.text} {card.success}".strip())
            return lines(line, scene, small(cards.help_text(card)))
        case e.AllyLeft(name, cast):
            return lines(line, quote(cards.told(game, name, cast).aftermath))
        case e.SchemeStruck(name, cast):
            card = cards.told(game, name, cast)
            return lines(line, quote(card.text), small(cards.help_text(card)), cards.question(card))
    assert_never(event)


def _victim(stood: e.Stood, among: Sequence[e.Event]) -> int | None:
    """Whom its Consequences fell on, if they fell on one Character."""
    at = next(at for at, one in enumerate(among) if one is stood)
    after = takewhile(lambda one: not isinstance(one, e.Stood), among[at + 1 :])
    hurt = {one.character for one in after if isinstance(one, e.Changed) and one.source == stood.card}
    return hurt.pop() if len(hurt) == 1 else None


def _used(game: Game, event: e.Used, line: str) -> str:
    if event.how == "special":
        return line
    if event.how == "buy":
        item = game.deck.item[event.item]
        return lines(line, quote(item.text), small(esc(ability_text(item.ability, named=False))))
    name, source = game.character(event.character).name, bold(event.source)
    cost = cost_text(event.wealth, event.resolve)
    did = {
        "bribe": f"bribes {source} with {cost}",
        "take": f"takes {source}",
        "pay": f"pays {cost} for {source}",
    }
    told = quote(cards.told(game, event.source, event.cast, event.character).success)
    return lines("### Success", f"{bold(name)} {did[event.how]}.", told)


def _death(game: Game, event: e.Died, line: str) -> str:
    character = game.character(event.character)
    name, player = esc(character.name), esc(game.story.players[character.owner].name)
    return lines(
        f"## {line}",
        f"The last Wound came from {bold(event.source)}." if event.source else "",
        f"*What does {name} say at the last, and what do they leave undone?*",
        "" if game.story.ending else small(f"{player} can bring in another Character with `/story join`."),
    )
