"""The `talekeeper` command. Each subcommand imports what it needs, so that `--help` answers at once."""

import errno
import io
import os
import signal
import sys
from importlib import metadata, util
from typing import Annotated

import typer

from talekeeper.cli import db_commands, deck_commands
from talekeeper.cli.doctor_command import doctor
from talekeeper.cli.export_command import export
from talekeeper.cli.plot_command import plot

INSTALL_DEMO = """\
The demo needs the `demo` extra, which is not installed. In a checkout of Talekeeper, run either of:

  scripts/run demo
  python -m pip install ".[demo]"
"""

app = typer.Typer(
    help="A Discord game master for people who tell stories together.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's own tracebacks can show local variables, and one of those is the token.
    pretty_exceptions_enable=False,
)
app.add_typer(deck_commands.app, name="deck")
app.add_typer(db_commands.app, name="db")


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"talekeeper {metadata.version('talekeeper')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Holds the options that come before a subcommand."""


@app.command()
def run(
    shard_count: Annotated[
        int | None,
        typer.Option(min=1, help="Shards over all processes. By default, what Discord recommends."),
    ] = None,
    shards: Annotated[
        str | None, typer.Option(help="The shards that this process serves, such as 0-3. By default, all.")
    ] = None,
    sync: Annotated[bool, typer.Option("--sync", help="Register the commands even if unchanged.")] = False,
) -> None:
    """Start the bot, with DISCORD_TOKEN from the environment or a .env file."""
    # The imports take a moment, and a container's first process ignores signals that it has no handler for.
    # Nothing is open yet, and a SystemExit raised inside an import can come out as some other error.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(0))

    from talekeeper.cli.run_command import launch

    raise typer.Exit(launch(shard_count, shards, sync=sync))


@app.command()
def demo(
    auto: Annotated[bool, typer.Option("--auto", help="Play a whole story and print the channel.")] = False,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same cards and dice.")] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Serve on this loopback port, not on a free one.")
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the address without opening it.")
    ] = False,
) -> None:
    """Play in your browser, with no token and no Discord account."""
    if util.find_spec("simcord") is None:
        typer.echo(INSTALL_DEMO, err=True, nl=False)
        raise typer.Exit(2)

    from talekeeper.operations.shutdown import run_until_stopped

    if auto:
        from talekeeper.demo.autoplay import play

        run_until_stopped(play(seed))
        return

    from talekeeper.demo.browser import serve

    try:
        run_until_stopped(serve(seed, port, open_browser=not no_browser))
    except Exception as error:
        # SimCord wraps the socket's error in one of its own.
        if getattr(error.__cause__, "errno", None) != errno.EADDRINUSE:
            raise
        typer.echo(f"Port {port} is in use. Name another, or leave --port out to get a free one.", err=True)
        raise typer.Exit(1) from None


app.command()(doctor)
app.command()(export)
app.command()(plot)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output would otherwise hold back the invite link, and on Windows fail on an emoji.
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    app(prog_name="talekeeper")
