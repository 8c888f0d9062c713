"""A deck that is quick to tune."""

import pytest

from talekeeper.library.balance.tuning import tuner

DOOM = {"name": "Flood", "kind": "event", "effect": "The Goal is lost", "copies": 20}


@pytest.fixture
def few_parties(monkeypatch):
    """All six sizes take half a minute. `benchmarks/tuning.py` plays those."""
    monkeypatch.setattr(tuner, "PARTIES", (2,))
    monkeypatch.setattr(tuner, "_SEARCH_ORDER", (2,))


def road(threshold=8, *, keystone=5, obstacles=8, more=(), **goal):
    """A Keystone with no Threshold takes a bribe."""
    way = {"challenge": f"Rogue {keystone}"} if keystone else {"corrupt": True}
    cards = [{"name": "Gate", "kind": "opportunity", "keystone": True, **way}, *more]
    if obstacles:
        cards.append(
            {"name": "Bog", "kind": "obstacle", "challenge": f"Rogue {threshold}", "copies": obstacles}
        )
    goals = [{"name": "There", "kind": "random", "spread": True, "stay": True, **goal}]
    characters = [{"name": name, "aspects": "R c i"} for name in "ABCDEF"]
    return {"name": "Road", "cards": cards, "goals": goals, "characters": characters}
