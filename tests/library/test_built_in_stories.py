"""What makes stories of the built-in decks: lines that suit anyone, people, threads and choices."""

import re
from functools import cache

import pytest

from talekeeper.engine.events import Chose, Revealed
from talekeeper.engine.figures import script, templates
from talekeeper.engine.figures.roles import CULPRIT, PLACES, THINGS, role_of
from talekeeper.engine.figures.templates import Named
from talekeeper.engine.moves import Actor, Join
from talekeeper.engine.plot.effects import ShuffleIn
from talekeeper.library import named_roles
from talekeeper.library.builtin import ANY_GENRE_DECK, builtin_decks, for_play, playable_keys
from talekeeper.library.own_goal.goal_builder import beats
from tests.manuscript.stories import Recording

SETTINGS = [key for key in playable_keys() if builtin_decks()[key].goals]
BEATS = "the beats of a typed Goal"
FIRST_GAME, MURDER = "Bring Kettle Home", "Who Killed the Late Mayor?"

# What may stand between a pronoun and its verb, and the verbs that read the same after he and after they.
ADVERB = r"(?:\w+ly|never|always|still|only|just|also|once|ever|now|often|first|already|then|too|almost)"
SAME_FOR_ALL = re.compile(
    r"\w+ed|can|cannot|could|will|would|shall|should|may|might|must|had|did|ought|ate|began|bought|broke|"
    r"brought|built|came|caught|chose|drew|fell|felt|forgot|found|gave|got|grew|heard|held|hid|kept|knew|"
    r"laid|left|lent|lost|made|meant|met|paid|ran|said|sat|saw|sent|slept|sold|spent|spoke|stole|stood|"
    r"swore|taught|thought|threw|told|took|understood|went|woke|won|wore|wrote"
)
IRREGULAR = {("is", "are"), ("was", "were"), ("has", "have"), ("does", "do"), ("goes", "go")}


@cache
def playable(key):
    return for_play([builtin_decks()[key]])


def lines_of(key):
    deck = beats() if key == BEATS else builtin_decks()[key]
    cards = [card for card in deck.cards if card.roles is not None]
    lines = [line for card in cards for line in named_roles.card_lines(card)]
    lines += [line for card in cards for one in card.choices for line in named_roles.choice_lines(one)]
    lines += [line for goal in deck.goals for line in named_roles.goal_lines(goal, deck)]
    return [line for line in lines if "{" in line]


def slips(line):
    """The ways in which a line would read badly for somebody."""
    for found in re.finditer(rf"\{{([^{{}}.]+)\.[Tt]hey\}}(?: {ADVERB})* ?(\{{[^{{}}]*\}}|['’]?\w*)", line):
        key, verb = found.groups()
        if verb and not (re.fullmatch(rf"\{{{key}\.\w+\|\w+\}}", verb) or SAME_FOR_ALL.fullmatch(verb)):
            yield f"“{verb}” does not follow every pronoun"
    for found in re.finditer(r"\{([^{}.]+)\.(\w+)\|(\w+)\}", line):
        key, one, many = found.groups()
        if (one, many) not in IRREGULAR and one not in (f"{many}s", f"{many}es", f"{many[:-1]}ies"):
            yield f"“{one}” and “{many}” are not a verb's two forms"
        sentence = re.split(r"[.!?] ", line[: found.start()])[-1]
        if f"{{{key}.they}}" not in sentence.lower() or sentence.endswith(f"{{{key}}} "):
            yield f"“{many}” would follow a name"
    if re.search(r"(?i)\b(?:a|an|the|your|their|his|its|my|our|poor|dear) \{[^{}.]+\}", line):
        yield "a word stands where a name's own “the” would"
    if re.search(r"\.their\}(?:s\b|[.,;!?]|$)|\.them\}sel", line):
        yield "it needs a form of the pronoun that there is no word for"
    for pronouns in ("he", "she", "they"):
        told = templates.fill(line, lambda _, pronouns=pronouns: Named("the Widow", pronouns))
        if "{" in told or "}" in told:
            yield "braces are left"
        if re.search(r"(?:^|[.!?] |[.!?]” (?=the Widow)(?!.* (?:says|asks)))“?[a-z]", told):
            yield "a sentence starts with a small letter"
        if re.search(r"[a-z,;] (?:The Widow|He|She|They|His|Her|Their|Him|Them)\b", told):
            yield "there is a capital inside a sentence"


@pytest.mark.parametrize(
    "line",
    [
        "{foe.They} is late.",
        "{foe.They} never wins.",
        "{foe.They}'s late.",
        "{foe.They} {friend.is|are} late.",
        "{foe.They} {foe.are|is} late.",
        "{foe} {foe.is|are} late.",
        "You meet the {foe}.",
        "The coat is {foe.their}s.",
        "{foe} hurts {foe.them}self.",
        "It rains. {foe.they} left.",
        "It rains, and {foe.They} left.",
        "{foe.theirs} is red.",
    ],
)
def test_a_line_that_would_read_badly_is_noticed(line):
    assert list(slips(line))


@pytest.mark.parametrize("key", [*builtin_decks(), BEATS])
def test_every_line_reads_properly_for_anyone(key):
    assert {line: set(slips(line)) for line in lines_of(key) if any(slips(line))} == {}


@pytest.mark.parametrize("key", [*builtin_decks(), BEATS])
def test_no_place_or_thing_is_given_a_persons_pronoun(key):
    roles = "|".join(PLACES + THINGS)
    assert [line for line in lines_of(key) if re.search(rf"\{{(?:{roles})\.", line)] == []


def test_no_button_of_a_beat_guesses_at_anyones_pronouns():
    buttons = (one.name for card in beats().cards for one in card.choices)
    assert [one for one in buttons if re.search(r"\b(?:they|them|their|he|him|his|she|her)\b", one)] == []


@pytest.mark.parametrize("key", SETTINGS)
def test_a_setting_has_people_and_places_of_its_own(key):
    roles = [one.role for one in builtin_decks()[key].figures]
    assert roles.count("villain") >= 3 and roles.count("stranger") >= 12
    assert {"home", "lair"} <= set(roles)


@pytest.mark.parametrize("key", SETTINGS)
def test_a_setting_has_threads_from_both_choices_and_failures(key):
    def leads_on(effects):
        return any(isinstance(one, ShuffleIn) for one in effects)

    openers = [card for card in builtin_decks()[key].cards if not (card.aside or card.goal)]
    chosen = {card.name for card in openers if any(leads_on(one.effect) for one in card.choices)}
    failed = {card.name for card in openers if leads_on(card.consequences + card.penalty)}
    assert len(chosen | failed) >= 12 and len(chosen) >= 6 and len(failed) >= 6


@pytest.mark.parametrize("key", SETTINGS)
def test_a_setting_has_cards_that_cast_the_storys_own(key):
    own = {"friend", "foe", "villain", "loved one", "home"}
    cards = [card for card in builtin_decks()[key].cards if not (card.aside or card.goal)]
    assert sum(not own.isdisjoint(map(role_of, card.roles)) for card in cards) >= 15


@pytest.mark.parametrize(
    ("key", "name"), [(key, goal.name) for key in SETTINGS for goal in builtin_decks()[key].goals]
)
def test_a_goal_names_its_antagonist_early_and_is_troubled_by_them(key, name):
    deck = builtin_decks()[key]
    goal = deck.goal[name]
    opening = [goal.text, *(act.text for act in deck.acts_of(name) if not act.keystones)]
    assert "villain" in templates.keys_in(opening)
    assert any(
        card.goal == name and card.kind == "obstacle" and "villain" in card.roles for card in deck.cards
    )
    for ending in (goal.victory, goal.defeat, goal.narrow_defeat):
        assert {"villain", CULPRIT} & set(templates.keys_in([ending]))


@pytest.mark.parametrize("key", builtin_decks())
def test_the_options_of_a_choice_differ_in_what_they_do(key):
    for card in builtin_decks()[key].cards:
        assert len({one.effect for one in card.choices}) == len(card.choices), card.name


def played(key, goal, party, seed):
    story = Recording(playable(key), seed).start(goal, party=0)
    for at in range(party):
        story.play(Join(), Actor(at + 1, f"Player {at + 1}"))
    events = []
    while story.game.story.ending is None:
        events += story.step()
    return story.game, events


@pytest.mark.parametrize("party", range(1, 7))
def test_the_first_game_has_a_choice_and_its_follow_up(party):
    for seed in range(12 // party + 1):
        _, events = played("frontier", FIRST_GAME, party, f"first-{seed}")
        chosen = {one.choice for one in events if isinstance(one, Chose)}
        causes = {one.cause.choice for one in events if isinstance(one, Revealed) and one.cause}
        assert chosen & causes


def test_the_mayors_murderer_differs_from_game_to_game_and_is_named_at_the_end():
    culprits = set()
    for seed in range(8):
        game, _ = played("city", MURDER, 2, f"murder-{seed}")
        culprit = game.figure(game.plot.bound[CULPRIT])
        assert culprit.role == "suspect", "A clue cleared the murderer."
        assert culprit.name.lower() in script.ending_line(game).lower()
        culprits.add(culprit.name)
    assert len(culprits) >= 3


def test_the_deck_for_any_genre_names_nothing_that_only_one_has():
    deck = builtin_decks()[ANY_GENRE_DECK]
    of_one_genre = re.compile(
        r"(?i)\b(?:sword|gun|horse|car|train|ship|phone|computer|screen|magic|wizard|ghost|king|castle|doctor|"
        r"nurse|police|street|town|sky|sun|rain|candle|coffee|dollar|gold)s?\b"
    )
    lines = [line for card in deck.cards for line in (card.name, *named_roles.card_lines(card))]
    lines += [line for one in deck.choices for line in (one.name, *named_roles.choice_lines(one))]
    assert [line for line in lines if of_one_genre.search(line)] == []
    assert sum(card.goal is None for card in deck.cards) >= 70 and not deck.include


def test_no_built_in_card_has_the_name_of_a_dramatic_beat():
    """A Goal of one's own would have to number it."""
    names = {card.name for deck in builtin_decks().values() for card in deck.cards}
    assert names & {card.name for card in beats().cards} == set()
