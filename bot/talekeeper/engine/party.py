"""Characters joining and leaving, which takes effect between rounds."""

from talekeeper.engine import chance, rights
from talekeeper.engine.events import Joined, Left, Lent
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_CAST, MAX_CAST_OF_A_PLAYER, MAX_GEAR, MAX_GEAR_KEEPERS
from talekeeper.engine.moves import Join, Leave, LeaveRival, Lend
from talekeeper.engine.names import fold
from talekeeper.engine.plot import goals, schemes
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import Sheet, stock_sheets
from talekeeper.engine.state import MAX_CHARACTERS, Character, Gear

_SEEN_LATELY = 2  # Build points. A new face is dealt in place of one who would add a little more.


def join(game: Game, seat: int, move: Join) -> None:
    rights.require_not_rival(game, seat)
    swapped = provisional(game, seat) if move.swaps else None
    if swapped:
        swapped.status = "replaced"
        game.events.append(Left(swapped.id))
    roster = game.roster
    if move.first and (mine := [one for one in roster if one.owner == seat]):
        raise Refusal("joined", f"You already play {mine[0].name}. To run another as well, use /story join.")
    if len(roster) >= MAX_CHARACTERS:
        raise Refusal(
            "full", f"The party is full at {MAX_CHARACTERS}. Someone can make room with /story leave."
        )
    sheet = move.sheet or _most_needed(game)
    if namesake := next((one for one in game.present if fold(one.name) == fold(sheet.name)), None):
        if namesake.status != "leaving" or namesake.owner != seat:
            raise Refusal("name_taken", f"{namesake.name} is already in this story. Pick another Character.")
        namesake.status = "active"
        game.events.append(Joined(namesake.id))
        return
    if fold(sheet.name) in _fallen(game):
        raise Refusal("dead", f"{sheet.name} has died in this story. Pick another Character.")
    if sheet.is_legendary and not game.story.rules.legendary:
        raise Refusal(
            "legendary",
            f"{sheet.name} has a Legendary Aspect. Ask the host to allow that with /story rules, or pick "
            "another Character.",
        )
    budget = game.story.rules.build_points
    if sheet.points > budget and sheet not in game.deck.characters and move.sheet:
        raise Refusal(
            "over_budget",
            f"{sheet.name} is built on {sheet.points} points, and this story allows {budget}. Change the "
            "build with /character edit, or ask the host about /story rules.",
        )
    _require_room(game, seat)
    gear = [Gear(game.new_id(), ability, ability.uses) for ability in sheet.abilities]
    character = Character(game.new_id(), seat, sheet, "joining", gear=gear, maker=seat)
    character.provisional = game.story.in_lobby and (move.sheet is None or swapped is not None)
    game.story.cast.append(character)
    # Not `in_round`: entering an emptied party at once would reopen the round that it last closed.
    if game.plot.round > 0:
        game.events.append(Joined(character.id, waiting=True))
    else:
        _enter(game, character)


def provisional(game: Game, seat: int | None) -> Character | None:
    """The Character whom the player's pick in the lobby would replace."""
    mine = reversed(game.owned(seat)) if game.story.in_lobby else ()
    return next((one for one in mine if one.provisional and one.lender is None), None)


def leave(game: Game, seat: int, move: Leave) -> None:
    if move.character is None and seat == game.story.rival:
        schemes.leave_seat(game, seat, LeaveRival())
        return
    named = [one for one in game.present if one.owner == seat]
    if move.character is not None:
        named = [rights.disposable(game, seat, move.character)]
    elif not named and (borrowed := game.owned(seat)):
        named = [rights.disposable(game, seat, borrowed[0].id)]
    leaving = [one for one in named if one.status != "leaving"]
    if not leaving:
        why = "That takes effect when the round ends." if named else "/story join brings one in."
        raise Refusal("not_joined", f"There is no Character to take out of the story. {why}")
    waiting = game.in_round
    for character in leaving:
        character.seat, character.lender = character.owner, None
        if character.status == "joining" or (game.plot.round == 0 and game.story.part == 1):
            character.status = "replaced"  # They never played, so there is nothing to inherit.
        else:
            character.status = "leaving" if waiting else "gone"
        game.events.append(Left(character.id, waiting=character.status == "leaving"))
    _lighten(game)


def lend(game: Game, seat: int, move: Lend) -> None:
    character = game.character(move.character)
    if move.to is None and character.lender is None:
        raise Refusal("not_lent", f"{character.name} is not lent to anyone.")
    if move.to is not None or seat != character.seat:
        rights.disposable(game, seat, character.id)
    if character.status == "leaving":
        raise Refusal("gone", f"{character.name} is leaving the story. /story join brings them back.")
    owner = character.owner
    to = owner if move.to is None else game.seat(move.to)
    rights.require_not_rival(game, to)
    if to == character.seat:
        name = game.story.players[to].name
        raise Refusal("no_change", f"{name} already plays {character.name}. Name another player.")
    character.seat, character.lender = to, None if to == owner else owner
    game.events.append(Lent(character.id, to, returned=to == owner))


def change_over(game: Game) -> None:
    """Between rounds: those leaving go, then those joining enter."""
    changing = [one for one in game.story.cast if one.status in ("leaving", "joining")]
    for character in changing:
        if character.status == "leaving":
            character.status = "gone"
            game.events.append(Left(character.id))
    for character in changing:
        if character.status == "joining":
            _enter(game, character)
    if changing:
        _lighten(game)
        goals.set_limits(game)


def ready_made(game: Game) -> list[Sheet]:
    """The deck's Characters that nobody is playing, or plain ones once those run out."""
    taken = {fold(one.name) for one in game.present} | _fallen(game)
    allowed = (one for one in game.deck.characters if game.story.rules.legendary or not one.is_legendary)
    own = [sheet for sheet in allowed if fold(sheet.name) not in taken]
    stock = stock_sheets(game.deck.aspects, 0 if own else MAX_CHARACTERS + len(taken))
    return own or [sheet for sheet in stock if fold(sheet.name) not in taken][: len(game.deck.aspects)]


def missing_aspects(game: Game) -> list[str]:
    return [name for name in game.deck.aspects if not any(name in one.sheet.aspects for one in game.roster)]


def _require_room(game: Game, seat: int) -> None:
    cast = game.story.cast
    if len(cast) >= MAX_CAST:
        raise Refusal(
            "cast_full",
            f"This story has had {MAX_CAST} Characters, which is the most that it holds. Take one over with "
            "/story host, or open a new story with /story start.",
        )
    if sum(one.maker == seat for one in cast) >= MAX_CAST_OF_A_PLAYER:
        raise Refusal(
            "cast_full",
            f"You have brought {MAX_CAST_OF_A_PLAYER} Characters into this story, which is the most for one "
            "player. Another player can bring one in and hand them to you.",
        )


def _lighten(game: Game) -> None:
    """Only the newest of those who may come back keep their equipment. Every sheet stays, for the book."""
    gone = []
    for one in game.story.cast:
        if one.status == "replaced":
            one.gear = []
        elif one.status == "gone" and any(gear.equipment for gear in one.gear):
            gone.append(one)
    dead = [one for one in game.story.cast if one.status == "dead"]
    for one in gone[:-MAX_GEAR_KEEPERS] + dead[:-MAX_GEAR_KEEPERS]:
        one.gear = [gear for gear in one.gear if not gear.equipment]


def _fallen(game: Game) -> set[str]:
    return {fold(one.name) for one in game.story.cast if one.status == "dead"}


def _most_needed(game: Game) -> Sheet:
    roster = game.roster
    have = {
        name: max((one.sheet.aspects.get(name, 0) for one in roster), default=0) for name in game.deck.aspects
    }

    def adds(sheet: Sheet) -> tuple[int, int]:
        new = sum(max(0, level - have.get(name, 0)) for name, level in sheet.aspects.items())
        luck = chance.pick(game.story.seed, f"join/{sheet.name}", 1000) if game.deck.has_roles else 0
        return new - _SEEN_LATELY * (sheet.name in game.story.familiar), luck

    return max(ready_made(game), key=adds)


def _enter(game: Game, character: Character) -> None:
    character.status = "active"
    character.resolve = game.plot.resolve
    gone = [one for one in game.story.cast if one.status == "gone"]
    # Whoever last played this Character, or else this player's last one: leaving cures nothing.
    same = [one for one in gone if fold(one.name) == fold(character.name)]
    if before := next(iter(same + [one for one in gone if one.seat == character.owner]), None):
        before.status = "replaced"
        character.resolve, character.wounds = min(before.resolve, game.plot.resolve), before.wounds
        character.exhausted = before.exhausted
        if limit := game.story.rules.mortal:  # The rule may have come in since.
            character.wounds = min(character.wounds, limit - 1)
        if same:
            character.wealth = before.wealth
            kept = before.sheet.abilities == character.sheet.abilities
            character.gear = ([] if kept else character.gear) + [
                gear for gear in before.gear if gear.equipment or kept
            ]
            before.wealth, before.gear = 0, []
            if len(character.gear) > MAX_GEAR:
                del character.gear[MAX_GEAR:]
                game.reach("gear")
    game.events.append(Joined(character.id))
