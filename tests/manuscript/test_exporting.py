"""Whole files: what they hold, what they keep back, and how they are made to fit."""

import json
import pickle
import re
from hashlib import sha256

import pytest
from markdown_it import MarkdownIt

from talekeeper.engine.moves import Chapter, Draw, Drop, End, Lend
from talekeeper.manuscript.export import Format, LimitTooSmall, export
from talekeeper.manuscript.source import StorySource
from tests.manuscript.reading import FORMATS, archived, text_of, whole
from tests.manuscript.stories import ASH, BIRCH, Recording, hostile, straight


@pytest.fixture(scope="module")
def finished() -> Recording:
    story = Recording().start("Bring Kettle Home")
    story.write("Come *home*, Kettle.", speaker="The Express", by="Dale")
    return story.finish()


@pytest.fixture(scope="module")
def nasty() -> StorySource:
    return hostile()


@pytest.mark.parametrize("format", ["html", "markdown", "epub"])
def test_a_book_has_its_title_cast_speakers_and_credits(finished: Recording, format: Format) -> None:
    text = whole(finished.part(), format)
    sheet = finished.game.story.cast[0].sheet
    wanted = (
        "Bring Kettle Home",
        "The Cast",
        sheet.description,
        "The Express",
        "Written by Dale.",
        "The End",
    )
    assert [one for one in (*wanted, finished.game.deck.name) if straight(one) not in text] == []
    assert "1700000000" not in text


def test_the_html_needs_nothing_else(finished: Recording) -> None:
    assert not re.search(r"src=|url\(|<link|<script|@import|https?:", whole(finished.part(), "html"))


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_holds_a_users_id(nasty: StorySource, format: Format) -> None:
    assert not re.search(r"\d{17}|<@|\x01", whole(nasty, format))


def test_names_and_html_stay_text(nasty: StorySource) -> None:
    html, markdown = (text_of(export([nasty], format, mechanics=True)[0]) for format in ("html", "markdown"))
    for page in (html, MarkdownIt().render(markdown)):
        assert "<img" not in page
        assert page.count("<strong>@everyone</strong>") == 1  # In the passage, and in none of the names.
        assert page.count("**@everyone**") > 5


@pytest.mark.parametrize("format", FORMATS)
def test_a_running_story_keeps_its_secrets(format: Format) -> None:
    story = Recording().start(None, secret=True)
    story.play(Draw())
    goal = story.game.goal
    assert goal is not None
    own = next(card.name for card in story.game.deck.cards if card.goal == goal.name)
    story.keep(json.dumps([{"kind": "revealed", "card": own}]))
    text = whole(story.part(), format)
    opening, victory = (max(re.split("{.*?}", one), key=len) for one in (goal.text, goal.victory))
    secrets = (story.game.story.seed, goal.name, opening, victory, '"due"', '"draws"', '"aside"')
    assert [one for one in secrets if straight(one) in text] == []
    story.play(End())
    assert straight(opening) in whole(story.part(), format)


@pytest.mark.parametrize("format", FORMATS)
def test_a_dropped_card_leaves_no_trace(format: Format) -> None:
    story = Recording("city").start(None, secret=True).finish()
    deck = story.game.deck
    seen = [deck.card[one["name"]] for one in archived(story)["deck"]["cards"]]
    story.write("Words about it.", card=seen[0].name)
    for dropped in (seen[::2], seen[1::2]):
        text = whole(story.part(*(card.name for card in dropped)), format)
        assert [one for card in dropped for one in (card.name, card.text) if straight(one) in text] == []
        assert ("Words about it." in text) == (seen[0] not in dropped)


@pytest.mark.parametrize("format", FORMATS)
def test_a_running_story_shows_nothing_that_is_not_known_to_be_public(format: Format) -> None:
    story = Recording().start("Bring Kettle Home")
    story.play(Draw())
    shown = {one["name"] for one in archived(story)["deck"]["cards"]}
    deck = story.game.deck
    hidden = [card for card in deck.cards if card.name not in shown and card.name not in deck.credit]
    held = {"kind": "drawn_to_hand", "card": hidden[0].name}
    story.keep(json.dumps([held, {"kind": "round_closed", "round": 1, "hand": [hidden[1].name]}]))
    text = whole(story.part(), format)
    goal = story.game.goal
    secrets = [hidden[0].name, hidden[1].name, goal.victory, goal.defeat, *(card.text for card in hidden)]
    assert [one for one in secrets if straight(one) in text] == []


def test_a_running_storys_json_has_all_that_the_table_saw() -> None:
    story = Recording().start("The Town of Perhaps")
    for _ in range(20):
        story.step()
    assert story.game.story.ending is None
    kept = [json.loads(one.events) for one in story.records]
    assert [move["events"] for move in archived(story)["entries"]] == [events for events in kept if events]


def test_a_secret_goal_cannot_be_told_from_its_limits_or_the_files_name() -> None:
    story = Recording().start(None, secret=True)
    story.play(Draw())
    assert not {"needed", "round_limit", "setback_limit"} & set(archived(story)["plot"])
    assert export([story.part()], "html")[0].name == export([Recording().start(None).part()], "html")[0].name


def test_a_granted_keystone_is_counted_but_not_named() -> None:
    story = Recording().start("Bring Kettle Home")
    story.play(Draw())
    name = "Downhill All the Way"
    granted = {"kind": "keystone_earned", "card": name, "character": None, "count": 1, "granted": True}
    story.keep(json.dumps([granted]))
    assert [format for format in FORMATS if name in whole(story.part(), format)] == []
    assert archived(story)["entries"][-1]["events"] == [granted | {"card": None}]


def test_the_json_keeps_every_entry_and_events_it_does_not_know() -> None:
    story = Recording().start("Bring Kettle Home").finish()
    story.write("*Last* words.")
    story.keep('[{"kind": "eclipsed", "for": 3, "user": 12}]')
    archive = json.loads(export([story.part()], "json")[0].data)
    (part,) = archive["parts"]
    *moves, passage, unknown = part["entries"]
    assert (archive["format"], archive["version"]) == ("talekeeper-manuscript", 1)
    assert [move["events"] for move in moves] == [json.loads(one.events) for one in story.records[:-1]]
    assert (passage["text"], unknown["events"]) == ("*Last* words.", [{"kind": "eclipsed", "for": 3}])
    assert part["chance"]["seed"] == story.game.story.seed


def test_a_lent_character_is_credited_to_its_owner() -> None:
    story = Recording().start("Bring Kettle Home")
    lent = story.game.party[1]
    story.play(Lend(lent.id, ASH), BIRCH)
    assert f"**{lent.name}**, played by Birch." in whole(story.part(), "markdown")
    assert archived(story)["entries"][-1]["events"] == json.loads(story.records[-1].events)


@pytest.mark.parametrize("format", FORMATS)
def test_a_keystone_dropped_at_the_table_leaves_no_trace(format: Format) -> None:
    story = Recording().start("Bring Kettle Home")
    story.play(Draw())
    card = story.game.deck.card["Very Small Wheel Tracks"]
    story.play(Drop(card.name))
    for _ in range(2):  # Running, then ended.
        text = whole(story.part(), format)
        assert [one for one in (card.name, card.text) if straight(one) in text] == []
        story.finish()


def test_a_campaign_is_one_book_with_one_cast(finished: Recording) -> None:
    sequel = Recording().start("The Town of Perhaps")
    (file,) = export([finished.part(), sequel.part()], "markdown")
    text = text_of(file)
    assert re.findall("^## (.*)", text, re.MULTILINE) == [
        "The Cast",
        "Part 1: Bring Kettle Home",
        "Part 2: The Town of Perhaps",
        "Credits",
    ]
    assert text.count(f"**{finished.game.story.cast[0].name}**") == 1


@pytest.mark.parametrize("format", FORMATS)
def test_a_long_story_is_split_to_fit_and_loses_nothing(format: Format) -> None:
    story = Recording()
    for number in range(300):
        story.write(
            f"P{number}Q " + " ".join(sha256(f"{number}.{at}".encode()).hexdigest() for at in range(4))
        )
        if number % 100 == 99:
            story.play(Chapter())
    files = export([story.part()], format, limit=14_000)
    assert len({file.name for file in files}) == len(files) > 2
    assert all(len(file.data) <= 14_000 for file in files)
    assert re.findall(r"P(\d+)Q", "".join(map(text_of, files))) == [str(number) for number in range(300)]
    if format == "json":
        assert [json.loads(text_of(file))["last_volume"] for file in files[-2:]] == [False, True]


def test_compression_is_tried_before_volumes(finished: Recording) -> None:
    (plain,) = export([finished.part()], "html")
    assert export([finished.part()], "html", limit=len(plain.data)) == [plain]
    (packed,) = export([finished.part()], "html", limit=len(plain.data) - 1)
    assert (packed.name, text_of(packed)) == ("bring-kettle-home.html.zip", text_of(plain))


def test_a_limit_that_nothing_fits_is_an_error(finished: Recording) -> None:
    with pytest.raises(LimitTooSmall):
        export([finished.part()], "html", limit=100)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("../D’Arcy: <b>", "darcy-b"),
        ("竜の物語", "竜の物語"),
        ("???", "story"),
        ("NUL", "nul-story"),
        ("a" * 300, "a" * 50),
    ],
)
def test_the_file_name_is_safe(title: str, name: str) -> None:
    assert export([Recording().start(None, title).part()], "markdown")[0].name == f"{name}.md"


def test_a_worker_process_can_be_sent_the_call_and_return_the_files(finished: Recording) -> None:
    function, parts = pickle.loads(pickle.dumps((export, [finished.part()])))
    assert pickle.loads(pickle.dumps(function(parts, "epub"))) == export([finished.part()], "epub")
