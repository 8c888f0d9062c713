"""`/act`: everything a Character does other than Face a card."""

from typing import Literal

from discord import app_commands

from talekeeper.engine.game import Game
from talekeeper.engine.moves import Act, Give, Use
from talekeeper.engine.names import find, listed
from talekeeper.engine.plot import action_checks
from talekeeper.engine.plot.effects import cost_text
from talekeeper.engine.plot.offers import Offer, offers
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Character
from talekeeper.sessions.session import Session
from talekeeper_cogs.characters import lookup
from talekeeper_cogs.core import autocomplete
from talekeeper_cogs.core.autocomplete import Choices, Name
from talekeeper_cogs.core.feature import FeatureCog
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.play.make_move import play
from talekeeper_cogs.play.views.your_move_panel import offer_name

_WHO = "Who acts; by default your own"


class ActCog(FeatureCog):
    act = app_commands.Group(name="act", description="Rest, Heal, pass, use or give something")

    @act.command(description="Rest, and stop being Exhausted")
    @app_commands.describe(character=_WHO)
    @app_commands.autocomplete(character=lookup.movable_characters)
    async def rest(self, interaction: Interaction, character: Name | None = None) -> None:
        await _act(interaction, "rest", character)

    @act.command(description="Spend 1 Resolve to lose up to two Wounds")
    @app_commands.describe(character=_WHO)
    @app_commands.autocomplete(character=lookup.movable_characters)
    async def heal(self, interaction: Interaction, character: Name | None = None) -> None:
        await _act(interaction, "heal", character)

    @act.command(name="pass", description="Do nothing this round")
    @app_commands.describe(character=_WHO)
    @app_commands.autocomplete(character=lookup.movable_characters)
    async def pass_(self, interaction: Interaction, character: Name | None = None) -> None:
        await _act(interaction, "pass", character)

    @act.command(description="Pay a bribe, buy equipment, take an Opportunity, or use a special action")
    @app_commands.describe(
        what="The card, equipment or ability", character=_WHO, target="Who it is for, if it picks a Character"
    )
    @app_commands.autocomplete(character=lookup.movable_characters, target=lookup.any_characters)
    async def use(
        self, interaction: Interaction, what: Name, character: Name | None = None, target: Name | None = None
    ) -> None:
        def move(session: Session) -> Use:
            game, user = session.game, interaction.user.id
            action_checks.require_round(game)
            who = lookup.character(game, user, character)
            return Use(
                who.id,
                _offer(game, who, what).key,
                lookup.character(game, user, target).id if target else None,
            )

        await play(Request.of(interaction), move)

    @use.autocomplete("what")
    async def _offers(self, interaction: Interaction, typed: str) -> Choices:
        game = await lookup.game_here(interaction)
        who = game and lookup.acting(game, interaction)
        found = offers(game, who) if game and who else []
        return autocomplete.suggest(
            typed, ((offer_name(one), cost_text(one.wealth, one.resolve)) for one in found)
        )

    @act.command(description="Give Wealth or equipment to another Character. It takes no action")
    @app_commands.describe(
        to="Who gets it",
        wealth="How much; 1 if you name no item",
        item="A piece of equipment",
        character="Who gives it; by default your own",
    )
    @app_commands.autocomplete(to=lookup.any_characters, character=lookup.movable_characters)
    async def give(
        self,
        interaction: Interaction,
        to: Name,
        wealth: app_commands.Range[int, 1, 999] | None = None,
        item: Name | None = None,
        character: Name | None = None,
    ) -> None:
        def move(session: Session) -> Give:
            game, user = session.game, interaction.user.id
            taker = lookup.character(game, user, to)
            givers = _givers(game, user, character, taker)
            if item is None:
                return Give(max(givers, key=lambda one: one.wealth).id, taker.id, wealth or 1, None)
            whose = listed((f"{one.name}’s" for one in givers), "or")
            giver, gear = find(autocomplete.bare(item), _equipment(givers), f"equipment of {whose}")
            return Give(giver, taker.id, wealth or 0, gear)

        await play(Request.of(interaction), move)

    @give.autocomplete("item")
    async def _items(self, interaction: Interaction, typed: str) -> Choices:
        game = await lookup.game_here(interaction)
        if game is None or lookup.acting(game, interaction) is None:
            return []
        givers = _givers(game, interaction.user.id, interaction.namespace.character)
        return autocomplete.suggest(typed, ((name, "") for name in _equipment(givers)))


async def _act(interaction: Interaction, action: Literal["rest", "heal", "pass"], typed: str | None) -> None:
    user = interaction.user.id
    await play(
        Request.of(interaction), lambda session: Act(lookup.character(session.game, user, typed).id, action)
    )


def _offer(game: Game, character: Character, typed: str) -> Offer:
    """`Bribe Toll Keeper`, or just the name of the card, equipment or ability."""
    found = offers(game, character)
    if not found:
        raise Refusal(
            "no_offers", f"There is nothing for {character.name} to use. Your move shows what they can do."
        )
    return find(autocomplete.bare(typed), {offer_name(one): one for one in reversed(found)}, "offer")


def _givers(game: Game, user: int, typed: str | None, taker: Character | None = None) -> list[Character]:
    """The one named, or else any of the player's own."""
    own = [] if typed else [one for one in game.owned(game.seat_of(user)) if one is not taker]
    return own or [lookup.character(game, user, typed)]


def _equipment(holders: list[Character]) -> dict[str, tuple[int, int]]:
    """Each piece's holder, and its id."""
    return {gear.ability.name: (one.id, gear.id) for one in holders for gear in one.gear if gear.equipment}
