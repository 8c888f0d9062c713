"""The errors of storage that the cogs answer for."""

from talekeeper_data.outages import InDoubt, Outage
from talekeeper_data.stores.story_store import Repeated

__all__ = ["InDoubt", "Outage", "Repeated"]
