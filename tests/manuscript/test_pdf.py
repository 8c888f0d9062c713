import io
import re

import pytest
from pypdf import PdfReader

from talekeeper.engine.moves import Chapter
from talekeeper.manuscript.export import export
from talekeeper.manuscript.writers import pdf
from tests.manuscript.stories import Recording
from tests.typesetting.pages import MARKUP, UNPRINTABLE, holds, pages_of


@pytest.fixture(scope="module")
def finished():
    return Recording().start("Bring Kettle Home").finish()


def test_a_finished_story_is_a_book(finished):
    (file,) = export([finished.part()], "pdf", mechanics=True)
    title, cast, *_ = pages = pages_of(file.data)
    assert (file.name, file.notice) == ("bring-kettle-home.pdf", "")
    assert holds(title, "Bring Kettle Home") and holds(cast, finished.game.story.cast[0].name)
    assert holds(pages[-2], "The End") and holds(pages[-1], "Credits")


def test_a_campaign_has_a_page_for_each_part(finished):
    (file,) = export([finished.part(), Recording().start("The Town of Perhaps").part()], "pdf")
    marks = [mark.title for mark in PdfReader(io.BytesIO(file.data)).outline]
    assert {"Part 1: Bring Kettle Home", "Part 2: The Town of Perhaps"} <= set(marks)


def test_all_of_discords_markdown_is_set_and_typsts_is_only_text():
    story = Recording()
    story.write(
        "# Head\n> *quoted*\n- one\n  2. two\n-# small\n---\n||hid|| ~~out~~ [there](https://example.org)"
    )
    story.write(f"```\n{MARKUP}\n```", MARKUP)
    story.write(f"https://example.org/{'語' * 3000} <@123456789012345678>")
    (file,) = export([story.part()], "pdf")
    text = " ".join(pages_of(file.data))
    assert holds(text, "Head quoted • one 2. two small hid out there") and holds(text, MARKUP * 2)
    assert "123456789012345678" not in text


def test_a_long_book_numbers_its_pages_right_through(monkeypatch):
    monkeypatch.setattr(pdf, "_AT_ONCE", 4000)
    story = Recording()
    for number in range(60):
        story.write(f"P{number}Q " + "It was a long night. " * 20)
        if number in (9, 19):
            story.play(Chapter())
    (file,) = export([story.part()], "pdf")
    pages = pages_of(file.data)
    assert re.findall(r"P(\d+)Q", " ".join(pages)) == list(map(str, range(60)))
    at = next(at for at, page in enumerate(pages) if page.startswith("Contents"))
    listed = re.findall(r"(Chapter \d)[ .]+(\d+)", pages[at])
    assert len(listed) == 3 and all(holds(pages[at + int(page)], name) for name, page in listed)
    assert all(page.endswith(str(number)) for number, page in enumerate(pages[at + 1 : -1], 1))
    volumes = export([story.part()], "pdf", limit=len(file.data) * 3 // 4)
    assert len(volumes) > 1 and all(len(one.data) <= len(file.data) * 3 // 4 for one in volumes)


def test_a_missing_font_is_named_and_the_book_is_still_made():
    story = Recording()
    story.write(f"Odd {UNPRINTABLE} words.")
    (file,) = export([story.part()], "pdf")
    assert "fonts-noto-core" in file.notice and holds(" ".join(pages_of(file.data)), "words.")
