"""Buttons that were posted long ago must mean what they meant then."""

import pytest

from talekeeper.engine import moves
from talekeeper_cogs.core.addresses import move_code, read_move

POSTED = {
    "accept:1": moves.Accept(id=1),
    "act:1:rest:2:0": moves.Act(character=1, action="rest", round=2, confirmed=False),
    "discard:1": moves.Discard(slot=1),
    "draw:2:1": moves.Draw(round=2, confirmed=True),
    "end": moves.End(),
    "face:1:2:3:4": moves.Face(character=1, slot=2, approach=3, odds=4),
    "give:1:2:3:4:5": moves.Give(character=1, to=2, wealth=3, gear=4, had=5),
    "inspire:2:-1": moves.Inspire(id=2, direction=-1),
    "join:1": moves.Join(first=True),
    "leave:1": moves.Leave(character=1),
    "reroll:2:3:1": moves.Reroll(roll=2, throws=3, confirmed=True),
    "scheme:1:2": moves.Scheme(scheme=1, round=2),
    "skip::2": moves.Skip(character=None, round=2),
    "take_rival": moves.TakeRival(),
    "use:2:b7:3:4:1": moves.Use(character=2, offer="b7", target=3, round=4, confirmed=True),
    "volunteer:7c0:1": moves.Volunteer(key="7c0", character=1),
    "choose:4:1:0": moves.Choose(4, 1),
    "concede": moves.Concede(),
}
# Fields that a move has gained, which an older button lacks.
ADDED_SINCE = {"join:1": ":0", "skip::2": ":"}


@pytest.mark.parametrize(("code", "move"), POSTED.items())
def test_a_move_keeps_its_code(code, move):
    assert read_move(code) == read_move(move_code(move)) == move
    assert move_code(move) == code + ADDED_SINCE.get(code, "")


@pytest.mark.parametrize("code", ["drop:Wolves", "adjust:1"])
def test_a_move_with_no_button_has_no_code(code):
    with pytest.raises(KeyError):
        read_move(code)
