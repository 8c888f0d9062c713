"""What to tell a player when the database fails. Nothing is called undone that may have been done."""

from talekeeper.engine.refusal import Refusal
from talekeeper_data.outages import is_outage, leaves_doubt
from talekeeper_data.stores.story_store import has_saved

__all__ = ["IN_DOUBT", "has_saved", "is_outage", "storage_failure"]

IN_DOUBT = "in_doubt"


def storage_failure(error: Exception, *, saved: bool) -> Refusal | None:
    """None if the error is not the database's. `saved` is whether the move had been committed by then."""
    if not is_outage(error):
        return None
    if saved:
        return Refusal(
            "not_shown",
            "Your move was made, but then my storage failed, and I could not show all of it. In a minute, "
            "/story status shows where the story stands.",
        )
    if leaves_doubt(error):
        return Refusal(
            IN_DOUBT,
            "I lost touch with my storage, and cannot tell whether that was saved. In a minute, look at "
            "/story status or /story recap before you try it again.",
        )
    return Refusal(
        "not_saved",
        "My storage is not working just now, so that was not done: no move was made, and the story is as it "
        "was. Try it again in a minute.",
    )
