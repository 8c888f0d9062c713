"""A file that is not Unicode is read by a guess, and the guess is named."""

import pytest

from talekeeper.library.problems import DeckError
from tests.library.files import read

WESTERN = ["The café is closed", "It’s too late", "Wait – or flee", "A naïve guard waits", "It costs £5"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line", ["A letter", "The café is closed", "手紙が十年遅れて届く"])
def test_unicode_needs_no_warning(line, encoding):
    built = read(f"name,kind\n{line},prompt\n".encode(encoding))
    assert (list(built.deck.card), built.warnings) == ([line], [])


@pytest.mark.parametrize(
    ("line", "encoding", "name"),
    [
        *((line, "cp1252", "Windows-1252") for line in WESTERN),
        ("Письмо приходит на десять лет позже, чем его ждали", "cp1251", "Windows-1251"),
        ("Ένα γράμμα φτάνει δέκα χρόνια αργά", "cp1253", "Windows-1253"),
        ("Değirmende bir ışık yanıyor", "cp1254", "Windows-1254"),
        ("手紙が十年遅れて届く", "cp932", "Shift JIS"),
        ("一封信遲到了十年，沒有人知道", "big5", "Big5"),
    ],
)
def test_a_guessed_encoding_is_named(line, encoding, name):
    built = read(f"{line}\nA well, run dry\n".encode(encoding), "list.txt")
    assert built.deck.cards[0].text == line
    (warning,) = built.warnings
    assert name in warning.message


@pytest.mark.parametrize(
    ("line", "encoding"),
    [("Zażółć gęślą jaźń", "cp1250"), ("Café Ibáñez", "mac_roman"), ("Café Ibáñez", "cp850")],
)
def test_an_encoding_that_is_not_listed_is_never_misread_in_silence(line, encoding):
    built = read(f"name,kind\n{line},prompt\n".encode(encoding))
    assert "save it as UTF-8" in built.warnings[0].message


def test_the_whole_file_is_looked_at():
    built = read(("A letter" + "\n" * 300_000 + "The café is closed").encode("cp1252"), "list.txt")
    assert built.deck.cards[-1].text == "The café is closed"


def test_what_is_not_text_is_refused():
    with pytest.raises(DeckError, match="not text or a spreadsheet"):
        read(bytes(range(256)))
