"""Text and files, as Discord will take them."""

import pytest

from talekeeper.manuscript.markup.dialect import esc, read_spans
from talekeeper_cogs.core.post import Attached, note


@pytest.mark.parametrize("letter", ["a", "я", "雨", "🌧"])
def test_a_long_line_is_split_within_both_limits_and_loses_nothing(letter):
    pages = ["".join(page.blocks) for page in note(f"Before\n{letter * 9000}\nAfter").pages()]
    assert all(0 < len(page.strip()) <= 4000 and len(page.encode()) <= 8002 for page in pages)
    assert "".join(pages).replace("\n", "") == f"Before{letter * 9000}After"


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("café-noir.epub", "cafe-noir.epub"),
        ("雨の物語-2.html", "talekeeper-2.html"),
        ("1984.md", "1984.md"),
        ("my-data.json.gz", "my-data.json.gz"),
    ],
)
def test_a_file_is_sent_under_an_ascii_name(name, sent):
    assert Attached(name, b"").upload_name == sent


@pytest.mark.parametrize("around", ["{}", "see {}.", "*{}*", "_{}_ and\n# more", "[x]({})", "<{}>", "{}|a"])
def test_escaping_shows_an_address_as_typed_and_as_a_link(around):
    address = "https://example.org/old_road__map~2?a_b=c"
    spans = read_spans(esc(around.format(address)))
    assert "".join(one.text for one in spans) == around.format(address)
    assert [one.text for one in spans if one.link] == [address] and not any(one.styles for one in spans)
