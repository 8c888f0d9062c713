"""The one cog that owns `/story`. Each of its bases holds a family of subcommands, with their buttons."""

from discord.ext import commands

from talekeeper_cogs.story.archive_commands import ArchiveCommands
from talekeeper_cogs.story.host_commands import HostCommands
from talekeeper_cogs.story.pace_commands import PaceCommands
from talekeeper_cogs.story.record_command import RecordCommand
from talekeeper_cogs.story.start_commands import StartCommands
from talekeeper_cogs.story.undo_command import UndoCommand


class StoryCog(
    StartCommands,
    HostCommands,
    PaceCommands,
    ArchiveCommands,
    UndoCommand,
    RecordCommand,
    commands.GroupCog,
    group_name="story",
    group_description="Start, join, host, read and end a story",
):
    """discord.py makes every command of a `GroupCog` a subcommand of its group."""
