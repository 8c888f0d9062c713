"""What must hold for any notation, any deck and any bytes."""

import csv
import io
import json

from hypothesis import given, reject, settings
from hypothesis import strategies as st

from talekeeper.engine.plot import rules_text
from talekeeper.engine.plot.effects import ability_text, effects_text, ongoing_text
from talekeeper.library import notation
from talekeeper.library.builder import build_deck
from talekeeper.library.entries import CardEntry
from talekeeper.library.exporter import template_toml, template_xlsx, to_csv, to_toml
from talekeeper.library.problems import DeckError
from talekeeper.library.reader import fields_of, read_card, read_deck
from tests.library.files import SAMPLES
from tests.library.test_roll_tables import KEPT, SEVERAL

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)
WORDS = notation.Vocabulary()


def phrase(*parts):
    return st.tuples(
        *(st.sampled_from(part.split("|")) if isinstance(part, str) else part for part in parts)
    ).map(" ".join)


def several(part, joiner):
    return st.lists(part, min_size=1, max_size=3).map(joiner.join)


challenges = several(phrase(several(phrase("rogue|F|Inv|MYSTIC"), "+"), "4|: 12|6.0|(7)"), "/")
perks = phrase("an Advantage|2 disadvantages", "|on Rogue|as a fighter or Mystic", "|against outlaw cards")
changes = st.one_of(
    phrase("gains|lose|takes|heal", "|a|two|3|all", "Wealth|resolve|Wounds"),
    phrase("has", perks, "|this round|for 3 rounds"),
    phrase("counts as a", "decent|Superior", "Rogue", "|for two rounds"),
)
effects = several(
    phrase("|a Character|everyone|You", several(changes, " and "))
    | phrase("Add a Setback|remove 2 setbacks|The Goal is lost|Sing “loudly; twice”|=1+1|<b>Bow</b>"),
    "; ",
)
awkward = st.sampled_from(
    [*"=+-@'\",;|\n\t #—&<", "<b>", "&amp;", "n/a", "_x000D_", "[[cards]]", "cards:", "é"]
)
texts = st.lists(awkward | st.text(max_size=3), max_size=6).map("".join)
names = texts.map(lambda text: text + "z")
cards = st.fixed_dictionaries(
    {"name": names, "kind": st.just("obstacle"), "challenge": challenges},
    optional={
        "text": texts,
        "success": texts,
        "tags": texts,
        "reward": effects,
        "action": effects,
        "corrupt": st.booleans(),
        "copies": st.integers(1, 20),
    },
)


@st.composite
def decks(draw):
    item, goal = draw(names), draw(names)
    shop = {"name": "Shop", "kind": "opportunity", "wares": [item], "keystone": True, "goal": goal}
    data = {
        "name": draw(names),
        "text": draw(texts),
        "cards": [shop, *draw(st.lists(cards, max_size=2))],
        "goals": [
            {"name": goal, "kind": "random", "rounds": draw(st.lists(st.integers(1, 200), max_size=3))}
        ],
        "characters": [{"name": draw(names), "aspects": "f I r", "abilities": [draw(perks), "Hums, badly"]}],
        "equipment": [{"name": item, "price": draw(st.integers(0, 20)), "ability": draw(perks)}],
    }
    try:
        return build_deck(data).deck
    except DeckError:
        reject()


@quick
@given(challenges)
def test_a_challenge_reads_back(text):
    challenge = notation.read_challenge(text, WORDS)
    assert notation.read_challenge(rules_text.challenge_text(challenge), WORDS) == challenge


@quick
@given(effects, st.sampled_from(["you", "one"]))
def test_effects_read_back(text, who):
    read = notation.read_effects(text, WORDS, who)
    assert notation.read_effects(effects_text(read), WORDS, who) == read


alterations = phrase(
    "Obstacles|all obstacles|outlaw or Beast Obstacles",
    phrase("have +1 Threshold|get −2 to their thresholds") | phrase("add to their Consequences:", effects),
)


@quick
@given(several(alterations | phrase("|Everyone has", perks) | effects, "; "))
def test_ongoing_rules_read_back(text):
    read = notation.read_ongoing(text, WORDS)
    assert notation.read_ongoing(ongoing_text(read), WORDS) == read


@quick
@given(phrase("|Knack:", perks | phrase("Action:|free action (2 Wealth):", effects), "|(2 uses)"))
def test_an_ability_reads_back(text):
    ability = notation.read_ability(text, WORDS, "Ability")
    assert notation.read_ability(ability_text(ability), WORDS, "Other") == ability


@quick
@given(decks())
def test_exports_and_forms_read_back(deck):
    assert read_deck(to_toml(deck), "deck.toml").deck == deck
    assert read_deck(to_csv(deck), "deck.csv").deck == deck
    assert tuple(read_card(fields_of(card), deck) for card in deck.cards) == deck.cards
    cells = [cell for row in csv.reader(io.StringIO(to_csv(deck).decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t\r"))]


@st.composite
def damaged(draw):
    data = draw(st.sampled_from(WHOLE))
    at = draw(st.integers(0, len(data)))
    return (
        data[:at] + draw(st.binary(max_size=4) | texts.map(str.encode)) + data[at + draw(st.integers(0, 9)) :]
    )


WHOLE = [template_toml(), template_xlsx(), *(file.read_bytes() for file in sorted(SAMPLES.glob("[a-z]*")))]
WHOLE += [table.encode() for table in (*KEPT.values(), *SEVERAL.values()) if isinstance(table, str)]
keys = st.sampled_from(
    [
        *CardEntry.model_fields,
        "rows",
        "range",
        "1",
        "cards",
        "goals",
        "characters",
        "aspects",
        "include",
        "faces",
    ]
)
trees = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=8,
)


@settings(quick, max_examples=300)
@given(
    st.binary() | damaged() | trees.map(lambda tree: json.dumps(tree).encode()),
    st.sampled_from(["a.csv", "a.toml", "a.yaml", "a.txt", ""]),
)
def test_any_bytes_give_a_deck_or_a_reason(data, filename):
    try:
        deck = read_deck(data, filename).deck
    except DeckError as error:
        assert error.errors
        assert all(problem.where and problem.message.encode() for problem in error.errors)
    else:
        assert read_deck(to_toml(deck), "deck.toml").deck == deck
