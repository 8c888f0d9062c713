"""What a book is called, and the pages that divide a campaign."""

from collections.abc import Iterator, Sequence

from talekeeper.engine import campaigns
from talekeeper.engine.plot.cards import Campaign
from talekeeper.engine.plot.own_goal import pinned
from talekeeper.manuscript.book import PartPage
from talekeeper.manuscript.chronicle import Chronicle
from talekeeper.manuscript.markup.unprintable import one_line
from talekeeper.manuscript.prose.references import spelled


def book_title(chronicles: Sequence[Chronicle]) -> str:
    """A chain that a host made by hand goes by its first story's title."""
    campaign = _campaign(chronicles)
    return one_line(campaign.name if campaign else "") or story_title(chronicles[0])


def story_title(chronicle: Chronicle) -> str:
    game, story = chronicle.game, chronicle.game.story
    part = campaigns.this_part(story)
    if part and story.title in ("", part.campaign):
        return one_line(part.name)
    return one_line(story.title if story.free_form else game.title) or "An Untitled Tale"


def subtitle(chronicles: Sequence[Chronicle]) -> str:
    if not _in_parts(chronicles):
        return ""
    if not is_finished(chronicles):
        return "The tale so far"
    return f"A tale in {spelled(len(chronicles))} parts" if len(chronicles) > 1 else ""


def epigraph(chronicles: Sequence[Chronicle]) -> str:
    campaign = _campaign(chronicles)
    return campaign.text if campaign else _setting(chronicles[0])


def is_finished(chronicles: Sequence[Chronicle]) -> bool:
    last = chronicles[-1]
    return last.ended and campaigns.next_part(last.game.story) is None


def part_pages(chronicles: Sequence[Chronicle]) -> Iterator[PartPage | None]:
    """One for each story. A setting is introduced when the tale first comes to it."""
    number, introduced = 0, {epigraph(chronicles)}
    for one in chronicles:
        story = one.game.story
        number = max(number + 1, story.part)  # Earlier parts may have been deleted.
        part = None if story.in_lobby else campaigns.this_part(story)
        setting = "" if _setting(one) in introduced else _setting(one)
        introduced.add(setting)
        page = PartPage(f"Part {number}", story_title(one), setting, part.text if part else "")
        yield page if _in_parts(chronicles) else None


def _in_parts(chronicles: Sequence[Chronicle]) -> bool:
    first = chronicles[0].game.story
    return len(chronicles) > 1 or first.campaign is not None or first.part > 1


def _campaign(chronicles: Sequence[Chronicle]) -> Campaign | None:
    return chronicles[0].game.story.campaign


def _setting(chronicle: Chronicle) -> str:
    """A deck of Prompts has none: its text says how to use it."""
    deck = pinned(chronicle.game.deck)
    is_a_setting = any(card.kind != "prompt" and card.copies for card in deck.cards)
    return deck.text if chronicle.game.plot.round and is_a_setting else ""
