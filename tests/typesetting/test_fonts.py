import pytest
import typst

from talekeeper.typesetting import compiler
from talekeeper.typesetting.fonts import font_notice


@pytest.fixture(autouse=True)
def no_fonts_installed(monkeypatch):
    fonts = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(compiler, "_fonts", lambda: fonts)


@pytest.mark.parametrize(
    ("text", "package"),
    [
        ("竜の物語", "fonts-noto-cjk"),
        ("용", "fonts-noto-cjk"),
        ("🐉", "fonts-noto-color-emoji"),
        ("มังกร", "fonts-noto-core"),
        ("कहानी", "fonts-noto-core"),
    ],
)
def test_a_script_with_no_font_names_the_one_to_install(text, package):
    notice = font_notice({"cards": [f"A {text} tale"]})
    assert package in notice and notice.count("fonts-noto") == 1
    assert set(text) & set(notice)


def test_the_fonts_that_come_with_typst_need_no_notice():
    assert font_notice(["Łódź “café” — Дракон, δράκων, דרקון \u2068x\u2069 \u200d\xa0", "\ud83d"]) == ""
