"""How Characters and their players read."""

from dataclasses import replace

from talekeeper.engine.game import Game
from talekeeper.engine.names import counted
from talekeeper.engine.plot.effects import ability_text
from talekeeper.engine.plot.rules_text import aspects_text, labelled, promises_legend
from talekeeper.engine.sheets import BONUS_PER_LEVEL, Sheet
from talekeeper.engine.state import Character, Gear
from talekeeper.sessions.pace import Pacing
from talekeeper_cogs.characters.figure_views import pronouns_text
from talekeeper_cogs.core.post import Pictured, pictured
from talekeeper_cogs.core.text import bold, dotted, esc, lines, quote, small


def name_of(game: Game, character_id: int) -> str:
    return bold(game.character(character_id).name)


def player_of(game: Game, character: Character) -> str:
    return esc(game.story.players[character.seat].name)


def bonuses(sheet: Sheet) -> str:
    """Plain text, best first: `Investigator +4, Fighter +2`."""
    ranked = sorted(sheet.aspects.items(), key=lambda item: -item[1])
    told = (f"{sheet.label_in_full(aspect)} +{level * BONUS_PER_LEVEL}" for aspect, level in ranked)
    return ", ".join(told) or "No Aspects"


def condition(game: Game, character: Character) -> str:
    """Resolve always; the rest only when there is any."""
    limit = f" (dies at {mortal})" if (mortal := game.story.rules.mortal) else ""
    return dotted(
        f"Resolve {character.resolve}/{game.plot.resolve}",
        f"Wealth {character.wealth}" if character.wealth else "",
        counted(character.wounds, "Wound") + limit if character.wounds else "",
        "Exhausted" if character.exhausted else "",
    )


def party_text(game: Game, pacing: Pacing) -> str:
    """Who plays whom. Those who stand alike share a line, which keeps the board short."""
    alike: dict[str, list[str]] = {}
    for one in game.present:
        player = player_of(game, one)
        who = f"{bold(one.name)} ({player if one.lender is None else f'lent to {player}'})"
        alike.setdefault(_standing(game, one, pacing), []).append(who)
    return lines(*(dotted(", ".join(who), standing) for standing, who in alike.items()))


def _standing(game: Game, character: Character, pacing: Pacing) -> str:
    if character.status == "joining":
        return "entering next round"
    # It is the player's, so it is shown once, however many Characters they run.
    inspired = game.story.players[character.seat].inspiration and game.owned(character.seat)[0] is character
    return dotted(
        condition(game, character),
        "Inspiration" if inspired else "",
        "away" if pacing.of(character.seat).away else "",
        "leaving" if character.status == "leaving" else "",
    )


def introduction(game: Game, character: Character) -> str:
    sheet = character.sheet
    return lines(
        f"{bold(sheet.name)}, played by {player_of(game, character)}",
        small(esc(dotted(bonuses(sheet), ", ".join(sheet.tags), *_carried(character)))),
    )


def _carried(character: Character) -> list[str]:
    """From the part before, in a campaign."""
    wealth = f"Wealth {character.wealth}" if character.wealth else ""
    wounds = counted(character.wounds, "Wound") if character.wounds else ""
    return [wealth, wounds, *(gear.ability.name for gear in character.gear if gear.equipment)]


def sheet_block(sheet: Sheet, player: str, state: str = "", gear: list[Gear] | None = None) -> str | Pictured:
    """`gear` is what the Character holds in a story, in place of the sheet's own abilities."""
    held = [Gear(0, one, one.uses) for one in sheet.abilities] if gear is None else gear
    abilities = (gear_text(replace(one, ability=labelled(one.ability, sheet))) for one in held)
    pronouns = "" if sheet.pronouns == "they" else pronouns_text(sheet.pronouns)  # They may not have said.
    return pictured(
        lines(
            f"### {esc(sheet.name)}",
            small(dotted(esc(pronouns), esc(", ".join(sheet.tags)), f"played by {player}")),
            quote(sheet.description),
            esc(aspects_text(sheet)) or "No Aspects",
            *map(esc, abilities),
            state,
        ),
        sheet.portrait,
    )


def character_block(game: Game, character: Character) -> str | Pictured:
    state = "" if game.story.in_lobby or character.status == "joining" else condition(game, character)
    state = lines(state, legend_note(game, *map(gear_text, character.gear)))
    return sheet_block(character.sheet, player_of(game, character), state, character.gear)


def gear_text(gear: Gear) -> str:
    left = f", {gear.uses} left" if gear.uses != gear.ability.uses else ""
    return ability_text(gear.ability) + left


def default_character(game: Game, seat: int | None) -> Character | None:
    """The player's own: the next yet to act, if they have several."""
    mine = game.owned(seat)
    return min(
        mine, key=lambda one: (one.status == "joining", one.acted, one.status == "leaving"), default=None
    )


def legend_note(game: Game, *rules: str) -> str:
    """Goes under rules text that promises more than this story allows."""
    capped = not game.story.rules.legendary and any(map(promises_legend, rules))
    return small("The Legendary rule is off, so Legendary counts as Superior.") if capped else ""
