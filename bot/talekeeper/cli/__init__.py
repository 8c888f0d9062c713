"""Every terminal command, and start-up."""

from talekeeper.cli.app import main

__all__ = ["main"]
