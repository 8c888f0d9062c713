"""Adding, changing and removing one Goal, with no file."""

from dataclasses import dataclass, replace

from talekeeper.engine.plot.cards import Goal
from talekeeper.engine.refusal import Refusal
from talekeeper.library import deck_jobs
from talekeeper.library.problems import DeckError, Problem
from talekeeper.library.reader.card_fields import MAX_BOX
from talekeeper.library.reader.goal_fields import NEW_GOAL, fields_of_goal
from talekeeper.sessions.shelf import Listing
from talekeeper_cogs.core.forms import filled
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.decks.deck_work import in_worker, require_right, save_edit
from talekeeper_cogs.decks.views import card_form, change_preview, goal_form


@dataclass(frozen=True)
class GoalWriting:
    """A form on its way: its deck, what it holds so far, and what it first held if it replaces a Goal."""

    deck: str
    fields: dict[str, str]
    opened: dict[str, str] | None = None


async def add(request: Request, listing: Listing) -> None:
    await _open(request, GoalWriting(listing.name, NEW_GOAL))


async def edit(request: Request, listing: Listing, goal: Goal) -> None:
    fields = fields_of_goal(goal, await request.services.shelf.deck(request.place.space, listing))
    if max(map(len, fields.values())) > MAX_BOX:
        raise Refusal(
            "too_long",
            f"{goal.name} is longer than a form holds. /deck export the deck, change it, and upload it.",
        )
    await _open(request, GoalWriting(listing.name, fields, fields))


async def reopen(request: Request) -> None:
    await _open(request, await _writing(request))


async def written(request: Request) -> None:
    writing = replace(await _writing(request), fields=filled(request.data["components"]))
    shelf, space = request.services.shelf, request.place.space
    try:
        await require_right(request)
        if (listing := await shelf.named(space, writing.deck)) is None:
            raise Refusal("deck_gone", f"{writing.deck} has been deleted. Upload it again first.")
        body = await shelf.body(space, listing)
        edited = await in_worker(request, deck_jobs.write_goal, body, writing.fields, writing.opened)
        if isinstance(edited, deck_jobs.GoalClash):
            again = GoalWriting(writing.deck, edited.fields, edited.theirs)
            await request.whisper(goal_form.clashed(edited, await _keep(request, again)))
            return
        if not edited.changes:
            await request.whisper(change_preview.unchanged(listing, []))
            return
        saved = await save_edit(request, listing, edited)
    except DeckError as error:
        await _hand_back(request, writing, error.errors)
    except Refusal as refusal:
        await _hand_back(request, writing, [Problem("", refusal.message)])
    except Exception:
        await _hand_back(request, writing, [])
        raise
    else:
        await request.whisper(change_preview.edited(edited, listing, saved))


async def remove(request: Request, listing: Listing, goal: Goal) -> None:
    await require_right(request)
    body = await request.services.shelf.body(request.place.space, listing)
    try:
        edited = await in_worker(request, deck_jobs.remove_goal, body, goal.name)
    except DeckError as error:
        await request.whisper(change_preview.needed(goal.name, error))
    else:
        await request.whisper(
            change_preview.edited(edited, listing, await save_edit(request, listing, edited))
        )


async def _open(request: Request, writing: GoalWriting) -> None:
    await require_right(request)
    await request.services.shelf.require_room(request.place.space, writing.deck)
    title = f"{'Edit a Goal in' if writing.opened else 'Add a Goal to'} {writing.deck}"
    await request.open_form(goal_form.goal_modal(title, await _keep(request, writing), writing.fields))


async def _writing(request: Request) -> GoalWriting:
    drafts = request.services.drafts
    return await drafts.get(request.place.space, request.actor.user, int(request.argument), GoalWriting)


async def _keep(request: Request, writing: GoalWriting) -> int:
    return await request.services.drafts.keep(request.place.space, request.actor.user, writing)


async def _hand_back(request: Request, writing: GoalWriting, problems: list[Problem]) -> None:
    await request.whisper(card_form.refused(problems, await _keep(request, writing), goal_form.REOPEN))
