"""`/story start`, `continue` and `join`, and the lobby's menus and buttons."""

from discord import app_commands

from talekeeper.client import Talekeeper
from talekeeper.engine import party
from talekeeper.engine.moves import Join, SetRules, SetUp, TakeRival
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import MORTAL_WOUNDS
from talekeeper.table.session import Session
from talekeeper_cogs import naming, starting
from talekeeper_cogs.ask import Ask, Interaction
from talekeeper_cogs.base import TaleCog, on_press, story_group
from talekeeper_cogs.moving import play
from talekeeper_cogs.naming import Choices, Name
from talekeeper_cogs.starting import Wish
from talekeeper_cogs.views import goals, lobby, people, rival


async def _decks(interaction: Interaction, typed: str) -> Choices:
    ask = Ask.of(interaction)
    return naming.suggest(
        typed, ((one.name, "") for one in await ask.services.shelf.listings(ask.place.space))
    )


async def _goals(interaction: Interaction, typed: str) -> Choices:
    ask, named = Ask.of(interaction), interaction.namespace.deck
    continuing = interaction.command is not None and interaction.command.name == "continue"
    try:
        last = await ask.services.tables.look(ask.place) if continuing and not named else None
        deck = last.game.deck if last else (await starting.deck_named(ask, named)).deck
    except Refusal:
        return []
    return naming.suggest(
        typed, ((one.label, one.note) for one in goals.choices(deck, campaigns=not continuing))
    )


class Starting(TaleCog):
    story = story_group()

    @story.command(description="Start a story in this channel, with you as its host")
    @app_commands.describe(title="What to call it", deck="The setting", goal="A Goal, or a campaign")
    @app_commands.autocomplete(deck=_decks, goal=_goals)
    async def start(
        self,
        interaction: Interaction,
        title: Name | None = None,
        deck: Name | None = None,
        goal: Name | None = None,
    ) -> None:
        await starting.start(Ask.of(interaction), Wish(title, deck, goal))

    @story.command(name="continue", description="Host: after the end, take the same party on to another Goal")
    @app_commands.describe(
        title="What to call this part", deck="The next setting", goal="By default, the campaign's next"
    )
    @app_commands.autocomplete(deck=_decks, goal=_goals)
    async def continue_(
        self,
        interaction: Interaction,
        title: Name | None = None,
        deck: Name | None = None,
        goal: Name | None = None,
    ) -> None:
        await starting.carry_on(Ask.of(interaction), Wish(title, deck, goal))

    @story.command(description="Join this story. You may run several Characters")
    @app_commands.describe(
        character="One of yours or a ready-made one; by default, one the party needs", rival=rival.ABOUT
    )
    async def join(
        self, interaction: Interaction, character: Name | None = None, rival: bool = False
    ) -> None:
        ask = Ask.of(interaction)
        if rival and character:
            raise Refusal("is_rival", "The Rival has no Character. Leave one of the two out.")
        await (
            starting.join(ask, naming.bare(character))
            if character
            else play(ask, TakeRival() if rival else Join())
        )

    @join.autocomplete("character")
    async def _joinable(self, interaction: Interaction, typed: str) -> Choices:
        ask, game = Ask.of(interaction), await naming.game_here(interaction)
        own = await ask.services.sheets.of(ask.place.space, ask.actor.user)
        sheets = [*own.values(), *(party.ready_made(game) if game else ())]
        seat = [(rival.SEAT, rival.ABOUT)] if game and rival.has_seat(game) else []
        return naming.suggest(typed, [*((sheet.name, people.bonuses(sheet)) for sheet in sheets), *seat])

    @on_press("new")
    async def _new(self, ask: Ask) -> None:
        await starting.start(ask, Wish())

    @on_press("continue")
    async def _continue(self, ask: Ask) -> None:
        await starting.carry_on(ask, Wish(after=ask.story_id))

    @on_press("replace")
    async def _replace(self, ask: Ask) -> None:
        wish = await ask.services.drafts.get(ask.place.space, ask.actor.user, int(ask.argument), Wish)
        opening = starting.carry_on if wish.after else starting.start
        await opening(ask, wish, replacing=ask.story_id, receipt=f"draft/{ask.argument}")

    @on_press("deck")
    async def _deck(self, ask: Ask) -> None:
        deck = await ask.services.shelf.playable(ask.place.space, ask.values)

        def move(session: Session) -> SetUp:
            plot = session.game.plot
            if plot.goal in deck.deck.goal or (plot.secret and deck.deck.goals):
                story = session.game.story
                return SetUp(plot.goal, plot.secret, story.campaign if story.part == 1 else None)
            return SetUp(*goals.default(deck.deck))

        await play(ask, move, deck=deck)

    @on_press("goal")
    async def _goal(self, ask: Ask) -> None:
        await play(ask, lambda session: SetUp(*goals.read(session.game.deck, ask.values[0])))

    @on_press("rules")
    async def _rules(self, ask: Ask) -> None:
        def move(session: Session) -> SetRules:
            on, wounds = ask.values, session.game.story.rules.mortal or MORTAL_WOUNDS
            return SetRules(
                tutorial="tutorial" in on,
                inspiration_on_dice="inspiration_on_dice" in on,
                legendary="legendary" in on,
                mortal=wounds if "mortal" in on else 0,
            )

        await play(ask, move)

    @on_press("cast")
    async def _picker(self, ask: Ask) -> None:
        session = await ask.services.tables.running(ask.place, ask.story_id)
        own = await ask.services.sheets.of(ask.place.space, ask.actor.user)
        await ask.whisper(lobby.picker(session, own.values()))

    @on_press("join")
    async def _join(self, ask: Ask) -> None:
        source, _, name = ask.argument.partition(":")
        await starting.join(ask, name or ask.values[0], saved=source == "own")


async def setup(bot: Talekeeper) -> None:
    await bot.add_cog(Starting(bot))
