"""How the reader gets from one scene to the next. It is settled last, once their order is known."""

from talekeeper.manuscript.book import Break
from talekeeper.manuscript.prose.threads import Item, Thread


def joined(items: list[Item]) -> list[Item]:
    """One chapter's. A scene that is taken up again has its title, unless the reader has never left it."""
    kept: list[Item] = []
    last: Thread | None = None
    since: list[Item] = []
    for item in items:
        if not isinstance(item, Thread) or not item.beats:
            since.append(item)
        elif not item.says_nothing:
            if item.resumes and last and last.scene == item.scene:
                item.runs_on = True
                since = [one for one in since if not isinstance(one, Break)]
            elif item.resumes:
                item.add_title()
                item.resumes.add_title()
            elif item.because_near and last and last.scene == item.cause:
                item.because = item.because_near
            kept += [*since, item]
            last, since = item, []
    return kept + since
