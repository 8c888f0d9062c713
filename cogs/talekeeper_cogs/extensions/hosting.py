"""`/story`: running a story that has started, and ending it."""

from dataclasses import replace

import discord
from discord import app_commands

from talekeeper.client import Talekeeper
from talekeeper.engine import rights
from talekeeper.engine.hosting import MAX_ADJUSTED
from talekeeper.engine.moves import (
    Actor,
    Adjust,
    Chapter,
    End,
    HandOver,
    Leave,
    LeaveRival,
    SetRules,
    Skip,
)
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import MAX_BUILD_POINTS
from talekeeper.engine.state import MAX_MORTAL_WOUNDS
from talekeeper.table.session import Session
from talekeeper_cogs import naming, showing
from talekeeper_cogs.ask import Ask, Interaction
from talekeeper_cogs.base import TaleCog, story_group
from talekeeper_cogs.moving import play
from talekeeper_cogs.naming import Choices, Name
from talekeeper_cogs.views import lobby
from talekeeper_cogs.views.addresses import does
from talekeeper_cogs.views.post import DANGER, OPEN, Button, Post, note
from talekeeper_cogs.views.text import bold, lines

Count = app_commands.Range[int, 0, MAX_ADJUSTED]
Points = app_commands.Range[int, 1, MAX_BUILD_POINTS]


class Hosting(TaleCog):
    story = story_group()

    @story.command(description="Draw the board afresh")
    async def status(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        tables = ask.services.tables
        await showing.post_board(ask, await tables.look(ask.place) or await tables.running(ask.place))

    @story.command(description="Take your Character out of the story, when the round ends")
    @app_commands.describe(character="Which one; by default all of yours", rival="Host: unseat the Rival")
    @app_commands.autocomplete(character=naming.movable_characters)
    async def leave(
        self, interaction: Interaction, character: Name | None = None, rival: bool = False
    ) -> None:
        await play(
            Ask.of(interaction),
            LeaveRival() if rival else lambda session: Leave(_named(session, interaction, character)),
        )

    @story.command(description="Host: open a new chapter, which gives everyone their Inspiration back")
    @app_commands.describe(title="What to call it")
    async def chapter(self, interaction: Interaction, title: Name | None = None) -> None:
        await play(Ask.of(interaction), Chapter(" ".join((title or "").split())))

    @story.command(description="See this story's rules, or change them as its host")
    @app_commands.describe(
        tutorial="Reveal one extra card each round, and discard one",
        inspiration_on_dice="Inspiration can save a roll that misses by one",
        build_points="What a player's own Character may cost; usually 4",
        mortal="A Character dies at this many Wounds, usually 3. 0 turns it off",
        legendary="Allow Legendary Aspects: +6, for 3 build points",
        leave_out="Tags whose cards never come up, such as Undead, Vermin. Or none",
    )
    async def rules(
        self,
        interaction: Interaction,
        tutorial: bool | None = None,
        inspiration_on_dice: bool | None = None,
        build_points: Points | None = None,
        mortal: app_commands.Range[int, 0, MAX_MORTAL_WOUNDS] | None = None,
        legendary: bool | None = None,
        leave_out: app_commands.Range[str, 1, 300] | None = None,
    ) -> None:
        ask, move = Ask.of(interaction), SetRules(tutorial, inspiration_on_dice, build_points)
        move = replace(move, mortal=mortal, legendary=legendary)
        if move != SetRules() or leave_out:
            await play(ask, lambda session: replace(move, left_out=naming.tags(session.game, leave_out)))
            return
        session = await ask.services.tables.running(ask.place)
        menu = lobby.rules_menu(session) if session.game.host.user == ask.actor.user else None
        await ask.whisper(
            Post().add(lines("### This story’s rules", lobby.rules_text(session.game.story.rules)), menu)
        )

    @rules.autocomplete("leave_out")
    async def _tags(self, interaction: Interaction, typed: str) -> Choices:
        game = await naming.game_here(interaction)
        return naming.tag_lists(game, typed) if game else []

    @story.command(description="Host: finish this story, after confirming")
    async def end(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        session = await ask.services.tables.running(ask.place)
        game = session.game
        rights.require(rights.END, game, game.seat_of(ask.actor.user))
        confirm = Button("End the story", does(session.id, End()), DANGER)
        await ask.whisper(
            note(f"End {bold(game.title)} for everyone? It cannot be played on.", confirm, colour=OPEN)
        )

    @story.command(description="Host: move on without absent players")
    @app_commands.describe(character="Whom to skip; by default everyone else who is yet to act")
    @app_commands.autocomplete(character=naming.any_characters)
    async def skip(self, interaction: Interaction, character: Name | None = None) -> None:
        await play(Ask.of(interaction), lambda session: Skip(_named(session, interaction, character)))

    @story.command(description="Host: correct a Character's numbers or a player's Inspiration, in public")
    @app_commands.describe(
        character="Whom to correct; by default your own",
        resolve="Their Resolve from now on",
        wealth="Their Wealth from now on",
        wounds="Their Wounds from now on",
        exhausted="Whether they are Exhausted",
        inspiration="Whether their player holds Inspiration",
        player="Whose Inspiration, if they have no Character",
    )
    @app_commands.autocomplete(character=naming.any_characters)
    async def adjust(
        self,
        interaction: Interaction,
        character: Name | None = None,
        resolve: Count | None = None,
        wealth: Count | None = None,
        wounds: Count | None = None,
        exhausted: bool | None = None,
        inspiration: bool | None = None,
        player: discord.User | None = None,
    ) -> None:
        def move(session: Session) -> Adjust:
            game, user = session.game, player.id if player else None
            rights.require(rights.ADJUST, game, game.seat_of(ask.actor.user))
            about_a_character = character or any(n is not None for n in (resolve, wealth, wounds, exhausted))
            who = naming.character(game, user or ask.actor.user, character).id if about_a_character else None
            return Adjust(who, user, resolve, wealth, wounds, exhausted, inspiration)

        ask = Ask.of(interaction)
        await play(ask, move)

    @story.command(
        description="Hand the story, or one Character, to another player. Moderators can take over"
    )
    @app_commands.describe(player="Who takes over; by default you", character="Hand over only this Character")
    @app_commands.autocomplete(character=naming.movable_characters)
    async def host(
        self, interaction: Interaction, player: discord.User | None = None, character: Name | None = None
    ) -> None:
        user = player or interaction.user
        if user.bot:
            raise Refusal("bot", "A bot cannot play. Name a person.")
        ask, to = Ask.of(interaction), Actor(user.id, user.display_name)
        ask.actor = await ask.with_role()
        await play(ask, lambda session: HandOver(to, _named(session, interaction, character)))


def _named(session: Session, interaction: Interaction, typed: str | None) -> int | None:
    return naming.character(session.game, interaction.user.id, typed).id if typed else None


async def setup(bot: Talekeeper) -> None:
    await bot.add_cog(Hosting(bot))
