"""Brings a pressed board up to date, where the bot has no other way to edit it."""

from discord.ext import commands

from talekeeper_cogs.core.feature import FeatureCog
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.play import display


class OldBoardsCog(FeatureCog):
    @commands.Cog.listener()
    async def on_board_pressed(self, request: Request) -> None:
        """Dispatch sends this event before it runs the button's own handler."""
        if request.story_id:
            display.refresh_pressed(request, request.story_id)
