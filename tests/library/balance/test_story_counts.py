"""What a playtest says of a deck's stories."""

from talekeeper.library.balance.report import StoryResult
from talekeeper.library.balance.simulation import playtest, simulate
from tests.library.files import SAMPLES, read

# One Character, who is dealt one card in each of four rounds and cannot win.
FOUR_ROUNDS = """name,kind,role,text,effect,aside,rounds,challenge,goal
Q,Streamlined Goal,,,,,4,,
Key,Keystone Obstacle,,,,,,Rogue 30,Q
Jo,Figure,villain
the Mill,Figure,home
"""


def story(rows):
    return simulate(playtest(read(FOUR_ROUNDS + rows).deck, parties=[1], games=3)).results[0].story


def test_a_place_is_no_callback_but_a_person_is():
    assert story("".join(f"C{n},Prompt,,{{home}}\n" for n in range(4))) == StoryResult(0, 0, 0, 0, 0)
    assert story("".join(f"C{n},Prompt,,{{villain}}\n" for n in range(4))) == StoryResult(1, 0, 1, 0, 0)


def test_a_follow_up_that_never_comes_is_a_loose_thread():
    chain = "".join(f"C{n},Event,,,Shuffle in C{n + 1} within 1 round,{'yes' * bool(n)}\n" for n in range(4))
    assert story(chain + "C4,Prompt,,,,yes") == StoryResult(1, 1, 0, 0, 0.25)


def test_each_option_has_its_share_of_a_cards_plays():
    rows = (SAMPLES / "toll-thief.csv").read_text(encoding="utf-8") + "Key,Keystone Obstacle,,,,,Rogue 9"
    report = simulate(playtest(read(rows).deck, parties=[2], games=20))
    (choice,) = report.choices
    assert choice.plays == round(20 * report.results[0].story.choices) > 0
    assert list(choice.shares) == ["Let them go", "Claim the bounty"] and all(choice.shares.values())
    assert round(sum(choice.shares.values()), 3) == 1
