"""Reads exports back."""

import io
import json
import zipfile
from html import unescape
from typing import get_args

from talekeeper.manuscript.export import ExportFile, Format, export
from talekeeper.manuscript.source import StorySource
from tests.manuscript.stories import Recording, straight

FORMATS = [one for one in get_args(Format) if one != "pdf"]  # Those whose text reads back as it was written.


def text_of(file: ExportFile) -> str:
    if not file.name.endswith((".epub", ".zip")):
        return file.data.decode()
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        return "\n".join(archive.read(name).decode() for name in archive.namelist())


def whole(parts: StorySource | list[StorySource], format: Format) -> str:
    (file,) = export(parts if isinstance(parts, list) else [parts], format, mechanics=True)
    return straight(unescape(text_of(file)))


def archived(story: Recording):
    return json.loads(export([story.part()], "json")[0].data)["parts"][0]


def in_order(text: str, *wanted: str) -> bool:
    places = [text.index(one) for one in wanted]
    return places == sorted(places)
