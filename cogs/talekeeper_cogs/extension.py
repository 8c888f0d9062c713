"""The list of cogs. The client loads this module by name, so that nothing below the cogs imports them."""

from talekeeper.gateway.client import Talekeeper
from talekeeper_cogs.cast.cog import CastCog
from talekeeper_cogs.characters.cog import CharactersCog
from talekeeper_cogs.core.dispatch import DispatchCog
from talekeeper_cogs.decks.buttons import DeckButtonsCog
from talekeeper_cogs.decks.cog import DecksCog
from talekeeper_cogs.diceless.cog import DicelessCog
from talekeeper_cogs.help.cog import HelpCog
from talekeeper_cogs.play.act_commands import ActCog
from talekeeper_cogs.play.cog import PlayCog
from talekeeper_cogs.play.old_boards import OldBoardsCog
from talekeeper_cogs.plot.cog import PlotCog
from talekeeper_cogs.privacy.cog import PrivacyCog
from talekeeper_cogs.settings.cog import SettingsCog
from talekeeper_cogs.story.cog import StoryCog
from talekeeper_cogs.story.own_goal_cog import OwnGoalCog
from talekeeper_cogs.story.timer import TimerCog
from talekeeper_cogs.when_stuck.cog import WhenStuckCog
from talekeeper_cogs.writing.cog import WritingCog
from talekeeper_cogs.writing.passage_commands import PassageCog
from talekeeper_cogs.writing.recorder import RecorderCog
from talekeeper_cogs.writing.webhooks import Webhooks
from talekeeper_cogs.xcard.cog import XCardCog

COGS = (
    DispatchCog,
    CastCog,
    CharactersCog,
    DecksCog,
    DeckButtonsCog,
    DicelessCog,
    HelpCog,
    PlayCog,
    PlotCog,
    ActCog,
    OldBoardsCog,
    PrivacyCog,
    SettingsCog,
    StoryCog,
    OwnGoalCog,
    TimerCog,
    WhenStuckCog,
    WritingCog,
    PassageCog,
    RecorderCog,
    Webhooks,
    XCardCog,
)


async def setup(bot: Talekeeper) -> None:
    for cog in COGS:
        await bot.add_cog(cog(bot))
