"""The list of a guild's stories, and the manuscript as it is handed over."""

from collections.abc import Sequence
from enum import IntEnum

from talekeeper.manuscript.export import ExportFile, Format
from talekeeper.sessions.archive import RESTORE_DAYS, Restored, StoryHeading
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import DANGER, GOLD, OPEN, PRIMARY, Attached, Button, Item, Menu, Post, note
from talekeeper_cogs.core.text import bold, clip, dotted, esc, lines, small

PAGE = 10
FORMATS: dict[Format, str] = {
    "html": "Web page",
    "pdf": "PDF",
    "epub": "E-book",
    "markdown": "Markdown",
    "json": "JSON",
}
_HOW: dict[Format, str] = {
    "html": "Download it, and open it in any browser.",
    "pdf": "Typeset as a book, to read or print.",
    "epub": "It opens in any e-book reader.",
    "markdown": "Plain text, for editing.",
    "json": "All of the story as data, for other programs.",
}


def listing(stories: Sequence[StoryHeading], page: int, *, more: bool, in_guild: bool) -> Post:
    if not stories:
        return note(
            "There are no stories here that you can see.", Button("Start one", address(None, "new"), PRIMARY)
        )
    told = []
    for ended, heading in ((False, "### Being played"), (True, "### Finished")):
        group = [one for one in stories if one.ended == ended]
        told += [heading] * bool(group)
        told += [
            dotted(
                bold(clip(one.title, 80)), f"<#{one.channel_id}>" * in_guild, f"<t:{round(one.moved_at)}:R>"
            )
            for one in group
        ]
    items = [Item(one.title, str(one.id), state(one)) for one in stories]
    return (
        Post()
        .add(lines(*told), Menu("Get a manuscript…", address(None, "export"), items))
        .buttons(
            Button("Newer", address(None, "stories", page - 1)) if page else None,
            Button("Older", address(None, "stories", page + 1)) if more else None,
        )
    )


def state(story: StoryHeading) -> str:
    return "deleted" if story.deleted_at else "finished" if story.ended else "being played"


def deleting(story: StoryHeading) -> Post:
    return note(
        lines(
            f"Delete {bold(story.title)}, with everyone’s passages? You or a moderator can restore it for "
            f"{RESTORE_DAYS} days, and then it is gone for good.",
            small(
                "Its messages stay in the channel, and other parts of a campaign are stories of their own."
            ),
        ),
        Button("Get the manuscript first", address(story.id, "export")),
        Button("Delete it", address(story.id, "delete-story"), DANGER),
        colour=OPEN,
    )


def deleted(story: StoryHeading) -> Post:
    return note(f"{bold(story.title)} is deleted.", Button("Restore it", address(story.id, "restore-story")))


def deletion_notice(story: StoryHeading, by: str) -> Post:
    way_back = f"They or a moderator can bring it back for {RESTORE_DAYS} days, with `/story restore`."
    return note(lines(f"{bold(by)} has deleted {bold(story.title)}.", small(way_back)))


def restorable(stories: Sequence[StoryHeading]) -> Post:
    if not stories:
        return note(
            f"There is no story that you can restore. For {RESTORE_DAYS} days, a story can be restored by "
            "whoever deleted it, or by a moderator."
        )
    told = (
        dotted(
            bold(clip(one.title, 60)), f"gone <t:{round((one.deleted_at or 0) + RESTORE_DAYS * 86_400)}:R>"
        )
        for one in stories
    )
    items = [Item(one.title, str(one.id)) for one in stories]
    return Post().add(
        lines("### Deleted stories", *told), Menu("Restore…", address(None, "restore-story"), items)
    )


def restored(story: StoryHeading, by: str, outcome: Restored) -> Post:
    return note(
        lines(
            f"{bold(by)} has restored {bold(story.title)}, with all that was written in it.",
            "Another story is being played here, so it comes back as a finished one." * outcome.closed,
            "The free-form session here has ended, and `/story list` has it." * outcome.session_closed,
        ),
        None if outcome.running else Button("Get the manuscript", address(story.id, "export")),
    )


class Telling(IntEnum):
    """How much of the record an export has. Buttons carry these numbers."""

    BOOK = 0
    MECHANICS = 1
    EVERY_SCENE = 2


def manuscript(
    story: StoryHeading,
    files: Sequence[ExportFile],
    format: Format,
    telling: Telling,
    instead: StoryHeading | None = None,
) -> list[Post]:
    """A message for each file, since Discord's size limit is for a whole message."""
    posts = []
    for number, file in enumerate(files, 1):
        volume = f"volume {number} of {len(files)}" if len(files) > 1 else ""
        heading = lines(
            dotted(bold(story.title), volume, "" if story.ended else "so far"), small(_HOW[format])
        )
        posts.append(Post(colour=GOLD).add(heading, Attached(file.name, file.data), esc(file.notice)))

    def again(label: str, other: Format, told: Telling) -> Button:
        return Button(label, address(story.id, "export", f"{other}:{told.value}"))

    others = [again(label, other, telling) for other, label in FORMATS.items() if other != format]
    if format != "json":
        noted = telling is Telling.MECHANICS
        others.append(
            again("Without the dice", format, Telling.BOOK)
            if noted
            else again("With the dice", format, Telling.MECHANICS)
        )
        if story.ended and telling is Telling.BOOK:
            others.append(again("Every scene", format, Telling.EVERY_SCENE))
    posts[-1].buttons(*others)
    if instead:
        posts[-1].add(small("Also in this channel:"))
        posts[-1].buttons(Button(instead.title, address(instead.id, "export", f"{format}:{telling.value}")))
    return posts
