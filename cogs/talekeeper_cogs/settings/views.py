"""A guild's settings as they stand, with a way to clear each."""

from talekeeper.engine.names import counted, listed
from talekeeper.engine.state import Rules
from talekeeper.sessions.guild_settings import GuildSettings
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import GOOD, PLAIN, Divider, Item, Menu, Post
from talekeeper_cogs.core.text import bold, esc, lines, small

_AUTOMOD = (
    "May have me post their words, with `/say`, `/narrate` and Tell it. **AutoMod does not check what I "
    "post.** To see an author, hold or right-click the message, and choose Apps, then Who wrote this?"
)
_RULES = {
    "tutorial": "Tutorial",
    "inspiration_on_dice": "Inspiration on dice",
    "build_points": "Build points",
    "legendary": "Legendary Characters",
    "mortal": "Mortal play",
    "left_out": "Tags left out",
}


def settings(now: GuildSettings, deck: str, names: dict[int, str | None], *, changed: bool) -> Post:
    """`deck` is the one that stories start with, and `names` are those of the allowed channels."""
    role = f"<@&{now.moderator_role}>" if now.moderator_role else "None"
    where = listed(f"<#{one}>" for one in now.channels) or "Anywhere"
    return (
        Post(colour=GOOD if changed else PLAIN)
        .add("## Settings saved" if changed else "## Settings")
        .add(
            lines(
                f"**Moderator role**: {role}",
                small("May change decks and take over stories, as anyone with Manage Server can."),
            ),
            lines(
                f"**Writer role**: {f'<@&{now.writer_role}>' if now.writer_role else 'None, so anyone'}",
                small(_AUTOMOD),
            ),
            f"**Default deck**: {esc(deck)}",
            lines(
                f"**Stories may start**: {'in ' * bool(now.channels)}{where}",
                small("Threads count as their channel, and a category as all its channels.")
                * bool(now.channels),
            ),
            lines(
                "**Rules for new stories**",
                *(f"- {label}: {_value(now.rules, name)}" for name, label in _RULES.items()),
            ),
            Divider(),
            small(
                "To change one, run `/settings` with its option. Running stories keep their deck and rules."
            ),
            Menu("Clear a setting…", address(None, "settings-clear"), _clearable(now, names)),
        )
    )


def _value(rules: Rules, name: str) -> str:
    value = getattr(rules, name)
    if name == "mortal":
        text = f"death at {counted(value, 'Wound')}" if value else "off"
    elif name == "left_out":
        text = listed(value) or "none"
    else:
        text = {True: "on", False: "off"}[value] if isinstance(value, bool) else str(value)
    return esc(text) if value == getattr(Rules(), name) else bold(text)


def _clearable(now: GuildSettings, names: dict[int, str | None]) -> list[Item]:
    usual = Rules()
    items = [
        Item("Moderator role", "moderator_role", "Only Manage Server will do")
        if now.moderator_role
        else None,
        Item("Writer role", "writer_role", "Anyone may write") if now.writer_role else None,
        Item("Default deck", "deck", "Back to Talekeeper's own") if now.deck else None,
        *(
            Item(label, f"rule:{name}", f"Back to {_value(usual, name)}")
            for name, label in _RULES.items()
            if getattr(now.rules, name) != getattr(usual, name)
        ),
        Item("Every channel", "channels", "Let stories start anywhere") if now.channels else None,
        *(
            Item(f"#{names[one] or 'a hidden or deleted channel'}", f"channel:{one}", "Take it off the list")
            for one in now.channels
            if len(now.channels) > 1
        ),
    ]
    return [item for item in items if item]
