"""Which of a message's words belong in a story."""

import re

import discord

# Brackets after a colon or a semicolon are a sad face.
_ASIDES = re.compile(r"[ \t]*(?<![:;(])\(\(.*?\)\)+|^[ \t]*//.*?(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_COMMAND = re.compile(
    r"""(?i:pk[;!]|tul!)                                      # PluralKit and Tupperbox
    | [!?$./][a-zA-Z]{1,12}\ \d*[dD]\d                        # a roll of dice
    | [!?$][a-z][a-z0-9_-]*(?:\ .{0,100})?(?<![.!?…*”])\Z     # one short line that is no sentence
    """,
    re.VERBOSE,
)

_LINK = r"\]\(<?https://(?:\w+\.)?discord(?:app)?\.com/channels/"
# A webhook cannot reply, so a proxy quotes the other message, with a masked link to it before or after.
_REPLY = re.compile(rf"\A(?:> .*{_LINK}.*\n(?:> .*\n)?|> .*\n.*{_LINK}.*\n)")
_REPLY_EMBED = re.compile(rf"\A\*+\[[^\]]*{_LINK}")


def own_words(message: discord.Message) -> str:
    """Its text, or else that of the message it forwards, or of a bot's embeds."""
    text = _REPLY.sub("", message.content) if message.webhook_id else message.content
    if text.strip():
        return text
    if message.message_snapshots:
        return "\n\n".join(one.content or _embedded(one.embeds) for one in message.message_snapshots)
    return _embedded(message.embeds) if message.author.bot else ""


def in_story(text: str) -> str:
    """Without its asides. Nothing is left of a command to another bot."""
    return "" if _COMMAND.match(text) else without_asides(text)


def without_asides(text: str) -> str:
    return _ASIDES.sub("", text).strip()


def _embedded(embeds: list[discord.Embed]) -> str:
    written = (one for one in embeds if one.type == "rich" and not _REPLY_EMBED.match(one.description or ""))
    return "\n\n".join(
        "\n".join(filter(None, [one.description, *(field.value for field in one.fields)])) or one.title or ""
        for one in written
    )
