"""What players are told where the bot can only answer interactions."""

from talekeeper.engine.refusal import Refusal
from talekeeper.gateway.reach import Barrier

# What is missing, and how to mend it.
_WORDS = {
    Barrier.ACCOUNT: (
        "I am here through a player’s account",
        "If this is a server, someone with Manage Server can add me to it, and its stories go on.",
    ),
    Barrier.NO_BOT: (
        "This server has my commands, but not my bot user",
        "Someone with Manage Server can add me again with the invite link from whoever runs me.",
    ),
    Barrier.HIDDEN: ("I may not view this channel", "A moderator can give me View Channel here."),
    Barrier.MUTED: (
        "I may not send messages here",
        "A moderator can give me Send Messages, or Send Messages in Threads.",
    ),
    Barrier.THREAD: ("I have not been added to this private thread", "To add me, mention me in this thread."),
    Barrier.REFUSED: (
        "Discord refuses my own messages here",
        "A moderator can check my permissions, and that this is no locked thread.",
    ),
}


def explained(barrier: Barrier, consequence: str) -> str:
    cause, remedy = _WORDS[barrier]
    return f"{cause}, so {consequence}. {remedy}"


def barred(barrier: Barrier, consequence: str) -> Refusal:
    return Refusal("barred", explained(barrier, consequence))
