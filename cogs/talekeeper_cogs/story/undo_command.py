"""`/story undo`."""

from discord import app_commands

from talekeeper_cogs.core.feature import FeatureCog
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.play import display
from talekeeper_cogs.play.views.move_messages import board_key
from talekeeper_cogs.story.views import taken_back
from talekeeper_cogs.writing import publish


class UndoCommand(FeatureCog):
    @app_commands.command(
        description="Take back your last move, if it showed no dice or cards. The host: any move"
    )
    async def undo(self, interaction: Interaction) -> None:
        request = Request.of(interaction)
        undone = await request.services.undo.last_move(
            request.place, await request.with_role(), str(interaction.id)
        )
        session, taken = undone.session, undone.turn.session
        same_board = taken.running and board_key(taken.game) == board_key(session.game)
        await request.announce(taken_back.notice(undone, request.actor.name, same_board=same_board))
        old_board = None if same_board or not taken.running else taken.posts.get(board_key(taken.game))
        for at, message in enumerate(dict.fromkeys(filter(None, [*undone.messages, old_board]))):
            display.replace_message(
                request, message, taken_back.marked(undone) if not at else taken_back.BLANK
            )
        await (display.redraw if same_board else display.post_board)(request, session)
        reopened = [one for one in session.game.plot.choices if one not in taken.game.plot.choices]
        await display.ask_again(request, session, reopened)
        await publish.withdraw_all(request, undone.passages)
