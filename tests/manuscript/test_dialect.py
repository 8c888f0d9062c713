"""The channel and the book agree on what is Markdown."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from talekeeper.manuscript.markup.dialect import Span, enclosures, esc, read_spans, without_spoilers

MARKS = ["*", "**", "_", "||", "~~", "`", "\\", "[a](b)", "# ", "1.", "word", " ", "\n"]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(MARKS), min_size=1, max_size=12).map("".join))
def test_escaped_text_reads_as_it_was_typed(text):
    assert read_spans(esc(text)) == [Span(text)]
    assert enclosures(esc(text)) == []


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("a ||b|| *c* ||d\n\ne||", "a ? *c* ?"),
        ("||```\nb\n```||", "?"),
        ("[||b||](https://example.com)", "[?](https://example.com)"),
        ("`a || b` ||c||", "`a || b` ?"),
        (r"a \|\| b || c", r"a \|\| b || c"),
    ],
)
def test_only_spoilers_are_hidden(typed, shown):
    assert without_spoilers(typed, "?") == shown
