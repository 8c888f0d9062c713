"""An EPUB's structure. `scripts/check_epub.py` runs the full epubcheck, which needs Java."""

import io
import re
import zipfile
from xml.etree import ElementTree

import pytest

from talekeeper.manuscript.export import export
from tests.manuscript.stories import Recording, hostile, many_scripts


@pytest.fixture(scope="module")
def epub():
    long = Recording()
    for _ in range(40):
        long.write("word " * 800)
    (file,) = export([hostile(), many_scripts(), long.part(), Recording().part()], "epub", mechanics=True)
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        yield archive


def found(epub, name, tag):
    return ElementTree.fromstring(epub.read(name)).findall(f".//{{*}}{tag}")


def test_it_opens_with_its_type_uncompressed(epub):
    first = epub.infolist()[0]
    assert (first.filename, first.compress_type, first.extra) == ("mimetype", zipfile.ZIP_STORED, b"")
    assert epub.read(first) == b"application/epub+zip"


def test_the_package_lists_every_file_and_reads_every_page(epub):
    package = found(epub, "META-INF/container.xml", "rootfile")[0].get("full-path")
    items = {one.get("id"): f"book/{one.get('href')}" for one in found(epub, package, "item")}
    assert sorted([*items.values(), package, "mimetype", "META-INF/container.xml"]) == sorted(epub.namelist())
    spine = [one.get("idref") for one in found(epub, package, "itemref")]
    assert sorted([*spine, "nav", "style"]) == sorted(items)
    assert all(found(epub, package, tag)[0].text for tag in ("identifier", "title", "language"))
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", found(epub, package, "meta")[0].text)


def test_the_contents_lead_to_pages(epub):
    links = found(epub, "book/nav.xhtml", "a")
    assert len(links) > 6
    assert all(link.text.strip() and f"book/{link.get('href')}" in epub.namelist() for link in links)


def test_every_page_is_titled_xhtml_of_a_size_that_a_reader_can_lay_out(epub):
    pages = [name for name in epub.namelist() if name.endswith(".xhtml")]
    roots = {ElementTree.fromstring(epub.read(name)).tag for name in pages}
    assert roots == {"{http://www.w3.org/1999/xhtml}html"}
    assert all(found(epub, name, "title")[0].text and len(epub.read(name)) < 120_000 for name in pages)
