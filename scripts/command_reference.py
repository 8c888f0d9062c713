"""Writes docs/commands.md from the bot's own command tree. A test fails when the two differ.

.venv/bin/python -m scripts.command_reference
"""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from discord import AppCommandType, app_commands

from talekeeper.demo.demo_server import demo_server

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"

_OPENING = """\
# Commands

Options in brackets are optional. Names of cards, Characters, decks and Goals autocomplete, and forgive case,
accents and curly quotes. The [players' guide](playing.md) explains the games.

`python -m scripts.command_reference` writes this page from the commands themselves.
"""
_MESSAGE_COMMANDS = {
    "Add to story": "Takes the message into the story, under the name that it was posted with",
    "Edit or remove passage": "Edits, deletes or strikes the passage that the message shows",
    "Who wrote this?": "Tells a moderator whose words the bot posted",
}


def reference(tree: app_commands.CommandTree) -> str:
    top = sorted(tree.get_commands(type=AppCommandType.chat_input), key=lambda one: one.name)
    sections = {"Single commands": [one for one in top if isinstance(one, app_commands.Command)]}
    for group in top:
        if isinstance(group, app_commands.Group):
            sections[f"/{group.name}"] = sorted(group.commands, key=lambda one: one.name)
    page = [_OPENING]
    for title, commands in sections.items():
        page += [f"## {title}\n", "| Command | Does | Options |", "|---|---|---|", *map(_row, commands), ""]
    page += ["## On a message\n", "Hold or right-click the message, and choose Apps.\n"]
    page += ["| Command | Does |", "|---|---|"]
    menus = sorted(one.name for one in tree.get_commands(type=AppCommandType.message))
    return "\n".join([*page, *(f"| {name} | {_MESSAGE_COMMANDS[name]} |" for name in menus), ""])


def _row(command: app_commands.Command) -> str:
    names = (one.display_name if one.required else f"[{one.display_name}]" for one in command.parameters)
    usage = " ".join([f"/{command.qualified_name}", *names])
    return f"| `{usage}` | {command.description} | {'<br>'.join(_options(command))} |"


def _options(command: app_commands.Command) -> Iterator[str]:
    for one in command.parameters:
        choices = f" ({', '.join(choice.name for choice in one.choices)})" if one.choices else ""
        yield f"`{one.display_name}`: {one.description}{choices}"


async def _current() -> str:
    async with demo_server(None) as demo:
        return reference(demo.env.bot.tree)


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(_current()), encoding="utf-8")
