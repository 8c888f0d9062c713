"""`/draw`, `/face`, and the buttons of a round."""

from dataclasses import replace

from discord import app_commands

from talekeeper.engine import referee
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Draw, Face
from talekeeper.engine.names import exactly, find, listed
from talekeeper.engine.plot import action_checks
from talekeeper.engine.plot.attempts import attempts, best
from talekeeper.engine.plot.options import Option, options
from talekeeper.engine.plot.rules_text import approach_text, challenge_text
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Character, Slot
from talekeeper.sessions.session import Session
from talekeeper_cogs.characters import lookup, sides
from talekeeper_cogs.core import autocomplete
from talekeeper_cogs.core.addresses import read_move
from talekeeper_cogs.core.autocomplete import Choices, Name
from talekeeper_cogs.core.feature import FeatureCog, on_press
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import odds
from talekeeper_cogs.play import display
from talekeeper_cogs.play.make_move import play
from talekeeper_cogs.play.views import board, rolls
from talekeeper_cogs.play.views.cards import name_on_table
from talekeeper_cogs.play.views.face_buttons import read_face
from talekeeper_cogs.play.views.face_question import face_question, needs_thought
from talekeeper_cogs.play.views.your_move_panel import panel


class PlayCog(FeatureCog):
    @app_commands.command(
        description="Reveal the Plot: begin, go on to the next round, or deal a card to write from"
    )
    async def draw(self, interaction: Interaction) -> None:
        await play(Request.of(interaction), Draw(), opens=True)

    @app_commands.command(description="Face a card on the table, and roll")
    @app_commands.describe(
        card="The card, with your odds",
        character="Who Faces it; by default your own",
        aspect="The Aspect to use; by default your best",
    )
    @app_commands.autocomplete(character=lookup.movable_characters)
    async def face(
        self, interaction: Interaction, card: Name, character: Name | None = None, aspect: Name | None = None
    ) -> None:
        def move(session: Session) -> Face:
            action_checks.require_round(session.game)
            game = _ahead(session.game, interaction)
            who = game.character(lookup.character(session.game, interaction.user.id, character).id)
            slot = _slot(game, card)
            return Face(who.id, slot.id, _approach(game, who, slot, aspect) if aspect else None)

        await play(Request.of(interaction), move)

    @face.autocomplete("card")
    async def _cards(self, interaction: Interaction, typed: str) -> Choices:
        facings = await _facings(interaction)
        cards = [(name, _odds(one)) for name, one in facings if one.preselected]
        # The card is typed first, so a host who acts for another has not yet said for whom.
        if not cards and (game := await lookup.game_here(interaction)):
            on_table = map(game.card, game.plot.table)
            cards = [(one.name, challenge_text(one.challenge)) for one in on_table if one.challenge]
        return autocomplete.suggest(typed, cards)

    @face.autocomplete("aspect")
    async def _aspects(self, interaction: Interaction, typed: str) -> Choices:
        card = autocomplete.bare(interaction.namespace.card or "")
        ways = [
            ("+".join(bonus.name for bonus in one.attempt.bonuses), _odds(one))
            for name, one in await _facings(interaction)
            if one.attempt and name == card
        ]
        return autocomplete.suggest(typed, ways) if ways else await sides.aspects(interaction, typed)

    @on_press("do")
    async def _do(self, request: Request) -> None:
        await play(request, read_move(request.argument))

    @on_press("pick")
    async def _pick(self, request: Request) -> None:
        await play(request, read_move(request.values[0]))

    @on_press("face")
    async def _face(self, request: Request) -> None:
        slot_id, shown = read_face(request.values[0] if request.values else request.argument)
        session = await request.services.stories.glance(request.place, request.story_id)
        game = _ahead(session.game, request.interaction)
        slot, seat = game.slot(slot_id), game.seat_of(request.actor.user)
        mine = (option for one in game.owned(seat) for option in options(game, one))
        facings = [one for one in mine if one.attempt and one.preselected and one.slot is slot]
        who = facings[0].move.character if len(facings) == 1 else None
        if who in shown and not needs_thought(facings[0]):
            await play(request, Face(who, slot_id, odds=shown[who]))
        elif facings:
            await request.whisper(face_question(replace(session, game=game), facings))
        else:  # The panel says why not, and has the button for what the presser can do.
            await request.whisper(panel(session, request.actor.user))

    @on_press("move")
    async def _your_move(self, request: Request) -> None:
        session = await request.services.stories.glance(request.place, request.story_id)
        if session.game.in_round:
            await request.whisper(
                panel(session, request.actor.user, int(request.values[0]) if request.values else None)
            )
        else:
            await request.whisper(await display.status(request, session))

    @on_press("details")
    async def _details(self, request: Request) -> None:
        await request.whisper(
            board.details(await request.services.stories.running(request.place, request.story_id))
        )


def _ahead(game: Game, interaction: Interaction) -> Game:
    return referee.as_if_acting(game, game.seat_of(interaction.user.id))


async def _facings(interaction: Interaction) -> list[tuple[str, Option]]:
    """Each with its card's name."""
    if (game := await lookup.game_here(interaction)) is None:
        return []
    game = _ahead(game, interaction)
    who = lookup.acting(game, interaction)
    found = options(game, who) if who else []
    return [(name_on_table(game, one.slot), one) for one in found if one.attempt and one.slot]


def _odds(option: Option) -> str:
    assert option.attempt is not None
    attempt = option.attempt
    return f"{odds(attempt.chance)}, {rolls.bonus_text(attempt)} against {attempt.threshold}"


def _slot(game: Game, typed: str) -> Slot:
    """Of two copies, the one whose number was typed, or else one that nobody has reserved."""
    if numbered := exactly(
        autocomplete.bare(typed), {name_on_table(game, one): one for one in game.plot.table}
    ):
        return numbered
    reserved_first = sorted(game.plot.table, key=lambda slot: not action_checks.is_reserved(game, slot))
    return find(autocomplete.bare(typed), {slot.card: slot for slot in reserved_first}, "card on the table")


def _approach(game: Game, character: Character, slot: Slot, typed: str) -> int | None:
    card = game.card(slot)
    if not card.challenge:
        return None
    wanted = {lookup.aspect(game, part, character.sheet) for part in autocomplete.bare(typed).split("+")}
    ways = list(enumerate(card.challenge))
    fitting = [at for at, way in ways if wanted == set(way.aspects)] or [
        at for at, way in ways if wanted <= set(way.aspects)
    ]
    if not fitting:
        offered = listed(map(approach_text, card.challenge), "or")
        raise Refusal("no_approach", f"{card.name} cannot be Faced that way. It takes {offered}.")
    choices = attempts(game, character, card)
    return fitting[best([choices[at] for at in fitting])]
