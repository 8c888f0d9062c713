"""One event, in the words that the channel is told."""

from collections.abc import Iterable

from talekeeper.engine import events as e
from talekeeper.engine.game import Game
from talekeeper.engine.names import counted
from talekeeper.engine.plot.effects import Manual, Setbacks, ShuffleIn, ability_text, changes_text, cost_text
from talekeeper.engine.plot.rules_text import condition_text
from talekeeper_cogs.characters import views as character_views
from talekeeper_cogs.characters.views import name_of
from talekeeper_cogs.core.text import bold, bolds, esc, lines, quote, small
from talekeeper_cogs.play.views import cards, diceless_results, lobby, rolls
from talekeeper_cogs.play.views.event_lines import Line, Shared, Skipped, shared_text


def tell(game: Game, event: Line) -> str:
    """Empty for an event that a board, a lobby or an ending shows instead."""
    match event:
        case e.Faced():
            return rolls.regained_text(game, event) if event.lapsed else rolls.roll_text(game, event)
        case e.Judged():
            return (
                diceless_results.regained_text(game, event)
                if event.lapsed
                else diceless_results.result_text(game, event)
            )
        case e.Progressed():
            return diceless_results.progress_text(event)
        case e.Acted():
            return _acted(game, event)
        case e.Used():
            return _used(game, event)
        case e.Gave(character, to, wealth, item):
            gift = " and ".join(filter(None, [cost_text(wealth, 0), esc(item)]))
            return f"{name_of(game, character)} gives {gift} to {name_of(game, to)}."
        case Shared():
            return shared_text(game, event)
        case Skipped(characters):
            return _skipped(game, characters)
        case e.Changed():
            return _changed(game, event)
        case e.Exhausted(character):
            return f"{name_of(game, character)} is Exhausted, and must Rest."
        case e.Volunteered(character, source):
            return f"{name_of(game, character)} steps up for {bold(source)}."
        case e.Dropped():
            return "The table drops a card from the story. It costs the party nothing."
        case e.Discarded(card):
            return f"The table discards {bold(card)}."
    return _plot(game, event) or _table(game, event) or _turning_point(game, event)


def _plot(game: Game, event: e.Event) -> str:
    match event:
        case e.RoundClosed(round_):
            return f"### Round {round_} ends"
        case e.Stood(card, setback):
            fate = "is left standing: a Setback." if setback else "is left standing."
            if game.deck.card[card].kind == "rival":
                return f"{bold(card)} is still at large."
            return lines(f"{bold(card)} {fate}", quote(game.deck.card[card].aftermath))
        case e.Befell("", _, Manual(notice)):
            return f"⚠️ {notice}."
        case e.Befell(source, _, Manual(text)):
            return f"For the host to settle ({esc(source)}): {esc(text)}."
        case e.Befell(_, _, Setbacks(amount)):
            return f"The party {'takes' if amount > 0 else 'makes up for'} {counted(abs(amount), 'Setback')}."
        case e.Befell(_, _, ShuffleIn(card)):
            return f"{bold(card)} is shuffled into the deck."
        case e.Advanced(name, progress) if condition := game.deck.card[name].condition:
            return f"{bold(name)}: {progress} of {condition.count} ({esc(condition_text(condition))})."
        case e.KeystoneEarned():
            return _earned(game, event)
        case e.KeystoneActivated(name):
            step = game.deck.card[name]
            slot = next((one for one in game.plot.table if one.card == name), None)
            return lines(
                f"Next Keystone: {bold(name)}", quote(step.text), small(cards.demand_line(step, slot))
            )
        case e.LimitsChanged():
            return _limits(event)
        case e.GoalDiscovered() if game.goal:
            return lines(f"The Goal comes to light: {bold(game.goal.name)}", quote(game.goal.text))
    return ""


def _table(game: Game, event: e.Event) -> str:
    players = game.story.players
    match event:
        case e.Joined(who, waiting):
            character = game.character(who)
            joins = "will join next round" if waiting else "joins the story"
            return lines(
                f"{bold(character.name)} {joins}, played by {character_views.player_of(game, character)}.",
                "" if waiting else quote(character.sheet.description),
                small(esc(character_views.bonuses(character.sheet))),
            )
        case e.Left(who, waiting):
            leaves = "will leave when the round ends" if waiting else "leaves the story"
            return f"{name_of(game, who)} {leaves}."
        case e.HandedOver(seat, who):
            role = "hosts the story" if who is None else f"plays {name_of(game, who)}"
            return f"{bold(players[seat].name)} now {role}."
        case e.Lent(who, seat, returned):
            again = "again" if returned else "for now"
            return f"{bold(players[seat].name)} plays {name_of(game, who)} {again}."
        case e.Adjusted():
            return _adjusted(game, event)
        case e.RulesSet(rules):
            return lines("**The story’s rules are now:**", lobby.rules_text(rules))
        case e.ChapterOpened(number, title):
            heading = f"### Chapter {number}" + (f": {esc(title)}" if title else "")
            return lines(heading, "A new sitting: everyone has their Inspiration.")
        case e.Prepared(False):
            return "The host has changed the deck or the Goal. The lobby shows how."
    return ""


def _acted(game: Game, event: e.Acted) -> str:
    who = name_of(game, event.character)
    return {
        "rest": f"{who} Rests, and is no longer Exhausted." if event.amount else f"{who} Rests.",
        "heal": f"{who} spends Resolve to Heal, and loses {counted(event.amount, 'Wound')}.",
        "pass": f"{who} passes.",
        "skip": _skipped(game, [event.character]),
    }[event.action]


def _skipped(game: Game, characters: Iterable[int]) -> str:
    return f"The host moves on without {bolds(game.character(one).name for one in characters)}."


def _used(game: Game, event: e.Used) -> str:
    character, source = game.character(event.character), bold(event.source)
    who, cost = bold(character.name), cost_text(event.wealth, event.resolve)
    paying = f" for {cost}" if cost else ""
    if event.how == "special":
        return f"{who} uses {source}{paying}."
    if event.how == "buy":
        item = game.deck.item[event.item]
        gives = small(esc(ability_text(item.ability, named=False)))
        return lines(f"{who} buys {bold(item.name)}{paying}.", quote(item.text), gives)
    did = {
        "bribe": f"bribes {source} with {cost}",
        "take": f"takes {source}",
        "pay": f"pays {cost} for {source}",
    }
    told = cards.outcome_line(game.deck.card[event.source].success, character.name)
    return lines("### Success", f"{who} {did[event.how]}.", told)


def _changed(game: Game, event: e.Changed) -> str:
    who = "Everyone" if event.character is None else name_of(game, event.character)
    if not event.changes:
        return small(f"{who} has nothing to lose.") if event.cause == "consequences" else ""
    source = f"{esc(event.source)}: " if event.cause in ("effect", "penalty") else ""
    return f"{source}{who} {esc(changes_text(event.changes))}."


def _earned(game: Game, event: e.KeystoneEarned) -> str:
    card = game.deck.card[event.card]
    if event.granted:
        missing = "its card" if game.is_barred(card) else "a card that it needs"
        return (
            f"🔑 **Keystone {event.count} of {game.plot.needed}** is granted without play, because {missing} "
            "is out of the story." + " **That wins the Goal.**" * (event.count >= game.plot.needed)
        )
    earned = f"🔑 **Keystone {event.count} of {game.plot.needed}:** {esc(card.name)}"
    if card.condition is None or card.condition.kind == "pay":
        return earned  # The roll or the payment has told the card's line.
    hero = game.party[0] if event.character is None else game.character(event.character)
    return lines(earned, cards.outcome_line(card.success, hero.name))


def _limits(event: e.LimitsChanged) -> str:
    limits = {"last round": event.rounds, "limit on Setbacks": event.setbacks}
    changes = (f"the {name} is now **{pair[1]}** (it was {pair[0]})" for name, pair in limits.items() if pair)
    return lines(
        f"With {counted(event.party, 'Character')} in the party, {' and '.join(changes)}.",
        small("The limits follow the party’s size, and keep the share that was left."),
    )


def _adjusted(game: Game, event: e.Adjusted) -> str:
    if event.character is None:
        player = bold(game.story.players[event.seat].name)
        return (
            f"The host gives {player} Inspiration."
            if event.after
            else f"The host takes {player}’s Inspiration."
        )
    who = name_of(game, event.character)
    if event.what == "exhausted":
        return f"The host rules that {who} is {'' if event.after else 'not '}Exhausted."
    return f"The host changes {who}’s {event.what.capitalize()} from {event.before} to {event.after}."


def _turning_point(game: Game, event: e.Event) -> str:
    players, deck = game.story.players, game.deck
    match event:
        case e.AllyJoined(name):
            card = deck.card[name]
            # One who had to be won over has had their scene on the board, and their line with the roll.
            scene = "" if card.challenge or card.corrupt else quote(f"{card.text} {card.success}".strip())
            return lines(f"🤝 {bold(name)} joins the party as an Ally.", scene, small(cards.help_text(card)))
        case e.AllyLeft(name):
            return lines(f"{bold(name)} leaves the party.", quote(deck.card[name].aftermath))
        case e.RivalSeated(seat):
            how = "They hold a private hand of schemes under Your move, and win if the Goal is lost."
            return lines(f"{bold(players[seat].name)} sits against the party, as the Rival.", small(how))
        case e.RivalLeft(seat):
            return f"{bold(players[seat].name)} gives up the Rival’s seat."
        case e.SchemeLaid():
            return "The Rival lays a scheme face down. It strikes as the next round opens."
        case e.SchemeStruck(name):
            card = deck.card[name]
            rules = small(cards.help_text(card))
            return lines(f"🗡️ The Rival strikes: {bold(name)}", quote(card.text), rules, cards.question(card))
        case e.ActOpened(number, title, text):
            return lines(f"## Act {number}: {esc(title)}", quote(text))
        case e.PartBegan(number, title, text):
            return lines(f"## Part {number}" + (f": {esc(title)}" if title else ""), quote(text))
        case e.Died():
            return _death(game, event)
        case e.Completed(_, name, character):
            return lines(
                f"With fewer in the party, the successes so far are enough: {bold(name)} is overcome.",
                cards.outcome_line(deck.card[name].success, game.character(character).name),
            )
    return ""


def _death(game: Game, event: e.Died) -> str:
    character = game.character(event.character)
    name, player = esc(character.name), esc(game.story.players[character.owner].name)
    return lines(
        f"## {name} dies",
        f"The last Wound came from {bold(event.source)}." if event.source else "",
        f"*What does {name} say at the last, and what do they leave undone?*",
        "" if game.story.ending else small(f"{player} can bring in another Character with `/story join`."),
    )
