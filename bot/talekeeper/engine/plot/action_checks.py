"""Whether a Character may act just now."""

from talekeeper.engine import rights
from talekeeper.engine.game import Game
from talekeeper.engine.refusal import Refusal, Unconfirmed
from talekeeper.engine.state import Character, Slot


def require_round(game: Game, round_: int | None = None) -> None:
    if game.story.in_lobby and game.roster:
        raise Refusal("no_round", "The story has not begun. Press Begin in the lobby, or use /draw.")
    if not game.in_round:
        raise Refusal("no_round", "No round is under way. Join with /story join, then /draw reveals one.")
    if round_ is not None and round_ != game.plot.round:
        raise Refusal("stale", f"That was for round {round_}. Your move shows what you can do now.")


def require_unwon(game: Game) -> None:
    if game.awaits_last_choice:
        chooser = next(game.character(one.character).name for one in game.plot.choices if one.wins)
        raise Refusal("won", f"The Goal is won. The ending comes once {chooser} has made the last choice.")


def actor_in_round(game: Game, seat: int, character_id: int, round_: int | None = None) -> Character:
    character = rights.controlled(game, seat, character_id)
    require_round(game, round_)
    require_unwon(game)
    if character.status == "joining":
        raise Refusal("joining", f"{character.name} enters the story when the next round is revealed.")
    if game.plot.discarding:
        raise Refusal(
            "discarding", "The table discards one card first. Pick it on the board, or accept with /draw."
        )
    return character


def require_action(character: Character) -> None:
    if character.acted:
        raise Refusal(
            "acted", f"{character.name} has acted this round. When everyone has, /draw reveals the next."
        )


def require_rested(character: Character) -> None:
    if character.exhausted:
        raise Refusal("exhausted", f"{character.name} is Exhausted and can only Rest: /act rest.")


def is_reserved(game: Game, slot: Slot) -> bool:
    return any(roll.slot == slot.id for roll in game.plot.rolls)


def require_unreserved(game: Game, slot: Slot) -> None:
    for roll in game.plot.rolls:
        if roll.slot == slot.id:
            raise Refusal(
                "reserved",
                f"{game.character(roll.character).name} may still change their roll against {slot.card}. "
                "Take another card, or wait for them to decide.",
            )


def confirm_spend(character: Character, confirmed: bool) -> None:
    if character.resolve == 0 and not confirmed:
        raise Unconfirmed(
            "exhausts",
            f"{character.name} has no Resolve left. This works, but leaves them Exhausted: they can then "
            "do nothing until they spend an action to Rest.",
        )
