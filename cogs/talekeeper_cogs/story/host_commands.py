"""`/story`: running a story that has started, and ending it."""

from dataclasses import replace

import discord
from discord import app_commands

from talekeeper.engine import rights
from talekeeper.engine.host_moves import MAX_ADJUSTED
from talekeeper.engine.moves import Actor, Adjust, Chapter, End, HandOver, Leave, LeaveRival, SetRules, Skip
from talekeeper.engine.names import find
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import MAX_BUILD_POINTS
from talekeeper.engine.state import MAX_MORTAL_WOUNDS
from talekeeper.sessions.session import Session
from talekeeper_cogs.characters import lookup
from talekeeper_cogs.core.addresses import does
from talekeeper_cogs.core.autocomplete import Choices, Name, bare
from talekeeper_cogs.core.feature import FeatureCog
from talekeeper_cogs.core.post import DANGER, OPEN, Button, Post, note
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import bold, lines
from talekeeper_cogs.play import display
from talekeeper_cogs.play.make_move import play
from talekeeper_cogs.play.views import lobby
from talekeeper_cogs.story import left_out_tags

Count = app_commands.Range[int, 0, MAX_ADJUSTED]
Points = app_commands.Range[int, 1, MAX_BUILD_POINTS]


class HostCommands(FeatureCog):
    @app_commands.command(description="Draw the board afresh")
    async def status(self, interaction: Interaction) -> None:
        request = Request.of(interaction)
        stories = request.services.stories
        await display.post_board(
            request, await stories.look(request.place) or await stories.running(request.place)
        )

    @app_commands.command(description="Take your Character out of the story, when the round ends")
    @app_commands.describe(character="Which one; by default all of yours", rival="Host: unseat the Rival")
    @app_commands.autocomplete(character=lookup.movable_characters)
    async def leave(
        self, interaction: Interaction, character: Name | None = None, rival: bool = False
    ) -> None:
        await play(
            Request.of(interaction),
            LeaveRival() if rival else lambda session: Leave(_named(session, interaction, character)),
        )

    @app_commands.command(description="Host: open a new chapter, which gives everyone their Inspiration back")
    @app_commands.describe(title="What to call it")
    async def chapter(self, interaction: Interaction, title: Name | None = None) -> None:
        await play(Request.of(interaction), Chapter(" ".join((title or "").split())))

    @app_commands.command(description="See this story's rules, or change them as its host")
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
        request, move = Request.of(interaction), SetRules(tutorial, inspiration_on_dice, build_points)
        move = replace(move, mortal=mortal, legendary=legendary)
        if move != SetRules() or leave_out:
            await play(
                request, lambda session: replace(move, left_out=left_out_tags.tags(session.game, leave_out))
            )
            return
        session = await request.services.stories.running(request.place)
        menu = lobby.rules_menu(session) if session.game.host.user == request.actor.user else None
        await request.whisper(
            Post().add(lines("### This story’s rules", lobby.rules_text(session.game.story.rules)), menu)
        )

    @rules.autocomplete("leave_out")
    async def _tags(self, interaction: Interaction, typed: str) -> Choices:
        game = await lookup.game_here(interaction)
        return left_out_tags.tag_lists(game, typed) if game else []

    @app_commands.command(description="Host: finish this story, after confirming")
    async def end(self, interaction: Interaction) -> None:
        request = Request.of(interaction)
        session = await request.services.stories.running(request.place)
        game = session.game
        rights.require(rights.END, game, game.seat_of(request.actor.user))
        confirm = Button("End the story", does(session.id, End()), DANGER)
        await request.whisper(
            note(f"End {bold(game.title)} for everyone? It cannot be played on.", confirm, colour=OPEN)
        )

    @app_commands.command(description="Host: move on without absent players")
    @app_commands.describe(
        character="The Character or player to skip; by default everyone else who is yet to act",
        player="Skip all of this player's Characters",
    )
    @app_commands.autocomplete(character=lookup.characters_and_players)
    async def skip(
        self, interaction: Interaction, character: Name | None = None, player: discord.User | None = None
    ) -> None:
        def move(session: Session) -> Skip:
            game = session.game
            if character:
                players = {game.story.players[one.seat].name: Skip(seat=one.seat) for one in game.present}
                named = players | {one.name: Skip(one.id) for one in game.present}
                return find(bare(character), named, "Character or player in this story")
            seat = game.seat_of(player.id) if player else None
            if player and not game.owned(seat):
                raise Refusal("not_joined", f"{player.display_name} has no Character here to skip.")
            return Skip(seat=seat)

        await play(Request.of(interaction), move)

    @app_commands.command(
        description="Host: correct a Character's numbers or a player's Inspiration, in public"
    )
    @app_commands.describe(
        character="Whom to correct; by default your own",
        resolve="Their Resolve from now on",
        wealth="Their Wealth from now on",
        wounds="Their Wounds from now on",
        exhausted="Whether they are Exhausted",
        inspiration="Whether their player holds Inspiration",
        player="Whose Inspiration, if they have no Character",
    )
    @app_commands.autocomplete(character=lookup.any_characters)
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
            rights.require(rights.ADJUST, game, game.seat_of(request.actor.user))
            about_a_character = character or any(n is not None for n in (resolve, wealth, wounds, exhausted))
            who = (
                lookup.character(game, user or request.actor.user, character).id
                if about_a_character
                else None
            )
            return Adjust(who, user, resolve, wealth, wounds, exhausted, inspiration)

        request = Request.of(interaction)
        await play(request, move)

    @app_commands.command(
        description="Hand the story, or one Character, to another player. Moderators can take over"
    )
    @app_commands.describe(player="Who takes over; by default you", character="Hand over only this Character")
    @app_commands.autocomplete(character=lookup.movable_characters)
    async def host(
        self, interaction: Interaction, player: discord.User | None = None, character: Name | None = None
    ) -> None:
        user = player or interaction.user
        if user.bot:
            raise Refusal("bot", "A bot cannot play. Name a person.")
        request, to = Request.of(interaction), Actor(user.id, user.display_name)
        request.actor = await request.with_role()
        await play(request, lambda session: HandOver(to, _named(session, interaction, character)))


def _named(session: Session, interaction: Interaction, typed: str | None) -> int | None:
    return lookup.character(session.game, interaction.user.id, typed).id if typed else None
