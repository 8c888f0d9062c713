"""Plays Characters by what a player can see: never the seed's dice, the draw pile or what is due."""

from typing import Literal

from talekeeper.engine.autopilot.policy import Policy, PolicyMove
from talekeeper.engine.autopilot.random_policy import RandomPolicy
from talekeeper.engine.autopilot.rival_policy import Schemer
from talekeeper.engine.autopilot.sensible_policy import Sensible
from talekeeper.engine.plot.cards import Deck

__all__ = ["Policy", "PolicyMove", "PolicyName", "RandomPolicy", "Schemer", "Sensible", "policy_named"]

PolicyName = Literal["sensible", "random"]


def policy_named(name: PolicyName, deck: Deck, seed: str = "") -> Policy:
    """`seed` is for the random policy's own picks, and should not be the story's."""
    return Sensible(deck) if name == "sensible" else RandomPolicy(seed)
