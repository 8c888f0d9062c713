"""A story's pace and its pauses, as the lobby and the board show them."""

from talekeeper.engine.names import counted
from talekeeper.sessions.pace import BY_POST, Pacing, Pause
from talekeeper.sessions.session import Session
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import Button, Item, Menu, Post, note
from talekeeper_cogs.core.text import lines, small

MINUTE, HOUR, DAY = 60, 3600, 86_400
_USUAL = (3 * MINUTE, 10 * MINUTE, 12 * HOUR, DAY, 3 * DAY, 7 * DAY)
_WHY: dict[Pause, str] = {
    "asked": "Nobody’s time runs out until someone resumes.",
    "xcard": "Nobody’s time runs out until someone resumes.",
    "quiet": "Nobody acted for a whole round. The next move sets the clock going again.",
    "fatal": "What comes next is too big for autopilot to decide, so it is left to you.",
    "unreachable": "I could not post here by myself. Once I can, the next move sets the clock going again.",
}


def pace_name(seconds: int | None) -> str:
    if seconds is None:
        return "Untimed"
    unit, noun = next(
        pair
        for pair in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))
        if not seconds % pair[0]
    )
    return f"{'By post' if seconds >= BY_POST else 'Live'}: {counted(seconds // unit, noun)} a round"


def clock_text(pacing: Pacing) -> str:
    """Discord shows these times in each reader's own zone."""
    if pacing.paused:
        return f"**Paused.** {_WHY[pacing.paused]}"
    if pacing.deadline is None:
        return ""
    at = round(pacing.deadline)
    return f"⏳ The round ends <t:{at}:R>, at <t:{at}:{'f' if (pacing.seconds or 0) >= BY_POST else 't'}>."


def pace_menu(session: Session) -> Menu:
    chosen = session.pacing.seconds
    items = [Item("Untimed", "0", "Rounds wait for everyone", chosen is None)]
    items += [
        Item(pace_name(one), str(one), "Autopilot plays for whoever is late", one == chosen)
        for one in sorted({*_USUAL, chosen or DAY})
    ]
    return Menu("Pace", address(session.id, "pace"), items)


def pace_set(session: Session) -> Post:
    pacing = session.pacing
    how = (
        "Whoever is awaited gets one reminder. When time is up, autopilot plays for them. `/story away` "
        "mutes the reminder, or has you pass instead."
        if pacing.seconds
        else "Rounds wait for everyone."
    )
    return note(lines(f"**{pace_name(pacing.seconds)}.**", clock_text(pacing), small(how)))


def resume_button(session: Session) -> Button | None:
    return (
        Button("Resume", address(session.id, "resume")) if session.pacing.paused and session.running else None
    )
