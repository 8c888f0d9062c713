"""Python runs this first in the bot's process: no test may reach the real Discord, or rest on luck."""

import os
import sys

LOOPBACK = {"127.0.0.1", "::1", "localhost"}


def refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in LOOPBACK:
        raise PermissionError(f"tests may connect only to loopback, not to {host}")


def answer_when_idle(event, _):
    """It waits for a connection, so that workers and other commands need not import discord.py."""
    if event == "socket.connect" and "discord.gateway" in sys.modules and "loopback_idle" not in sys.modules:
        import loopback_idle

        loopback_idle.answer_questions(sys.modules["discord.gateway"].DiscordWebSocket)


sys.addaudithook(refuse_other_hosts)
sys.addaudithook(answer_when_idle)

if seed := os.environ.get("LOOPBACK_SEED"):
    from talekeeper.sessions import services

    services.new_seed = lambda: seed
