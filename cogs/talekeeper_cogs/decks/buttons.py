"""The buttons, menus and forms on `/deck`'s messages. `views.deck_addresses` says what they carry."""

from talekeeper_cogs.core.feature import FeatureCog, on_press, opens_form
from talekeeper_cogs.core.forms import filled
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.decks import (
    browse,
    deck_lookup,
    edit_card,
    edit_goal,
    playtest,
    tuning,
    upload,
    versions,
)
from talekeeper_cogs.decks.deck_lookup import (
    as_played,
    as_written,
    card_pressed,
    deck_pressed,
    figure_pressed,
    goal_pressed,
)
from talekeeper_cogs.decks.views import card_list, deck_picker
from talekeeper_cogs.decks.views.deck_addresses import parts


class DeckButtonsCog(FeatureCog):
    @on_press("deck-save")
    async def _save(self, request: Request) -> None:
        await upload.save(request)

    @on_press("deck-column")
    async def _column(self, request: Request) -> None:
        await upload.choose_column(request)

    @on_press("deck-cancel")
    async def _cancel(self, request: Request) -> None:
        await upload.cancel(request)

    @on_press("deck-list")
    async def _list(self, request: Request) -> None:
        await browse.shelf(request, int(request.argument))

    @on_press("deck-show")
    async def _show(self, request: Request) -> None:
        await browse.overview(request, await deck_pressed(request))

    @on_press("deck-open")
    async def _open(self, request: Request) -> None:
        await browse.overview(request, await deck_lookup.deck_typed(request, request.values[0]))

    @on_press("deck-cards")
    async def _cards(self, request: Request) -> None:
        _, page, search = parts(request.argument)
        await browse.cards(request, await deck_pressed(request), int(page or request.values[0]), search)

    @on_press("deck-card")
    async def _card(self, request: Request) -> None:
        _, page, search = parts(request.argument)
        listing = await deck_pressed(request)
        card = card_pressed(await as_played(request, listing), request.values[0])
        await browse.card(request, listing, card, int(page), search)

    @on_press("deck-figures")
    async def _figures(self, request: Request) -> None:
        await browse.figures(request, await deck_pressed(request), int(parts(request.argument)[1]))

    @on_press("deck-search")
    @opens_form
    async def _search(self, request: Request) -> None:
        await request.open_form(card_list.search_modal((await deck_pressed(request)).name))

    @on_press("deck-searched")
    async def _searched(self, request: Request) -> None:
        await browse.cards(
            request, await deck_pressed(request), 0, filled(request.data["components"])["search"]
        )

    @on_press("deck-template")
    async def _template(self, request: Request) -> None:
        await browse.template(request)

    @on_press("decks")
    async def _picker(self, request: Request) -> None:
        session = await request.services.stories.running(request.place, request.story_id)
        await request.whisper(
            deck_picker.picker(session, await request.services.shelf.listings(request.place.space))
        )

    @on_press("deck-balance")
    async def _balance(self, request: Request) -> None:
        await playtest.balance(
            request, await deck_pressed(request), request.values[0] if request.values else None
        )

    @on_press("deck-tune")
    async def _tune(self, request: Request) -> None:
        await tuning.tune(request, await deck_pressed(request))

    @on_press("deck-tuned")
    async def _tuned(self, request: Request) -> None:
        await tuning.save(request, await deck_pressed(request))

    @on_press("deck-add")
    @opens_form
    async def _add(self, request: Request) -> None:
        await edit_card.add(request, (await deck_pressed(request)).name)

    @on_press("deck-edit")
    @opens_form
    async def _edit(self, request: Request) -> None:
        listing = await deck_pressed(request)
        card = card_pressed(await as_played(request, listing), parts(request.argument)[1])
        await edit_card.edit(request, listing, card.name)

    @on_press("deck-remove")
    async def _remove(self, request: Request) -> None:
        listing = await deck_pressed(request)
        card = card_pressed(await as_played(request, listing), parts(request.argument)[1])
        await edit_card.remove(request, listing, card.name)

    @on_press("deck-form")
    @opens_form
    async def _reopen(self, request: Request) -> None:
        await edit_card.reopen(request)

    @on_press("deck-written")
    async def _written(self, request: Request) -> None:
        await edit_card.written(request)

    @on_press("deck-figure-add")
    @opens_form
    async def _add_figure(self, request: Request) -> None:
        await edit_card.add(request, (await deck_pressed(request)).name, figure=True)

    @on_press("deck-figure-edit")
    @opens_form
    async def _edit_figure(self, request: Request) -> None:
        listing, wanted = await deck_pressed(request), parts(request.argument)[1] or request.values[0]
        await edit_card.edit_figure(
            request, listing, figure_pressed(await as_written(request, listing), wanted)
        )

    @on_press("deck-goals")
    async def _goals(self, request: Request) -> None:
        await browse.goals(
            request, await deck_pressed(request), request.values[0] if request.values else None
        )

    @on_press("deck-goal-add")
    @opens_form
    async def _add_goal(self, request: Request) -> None:
        await edit_goal.add(request, await deck_pressed(request))

    @on_press("deck-goal-edit")
    @opens_form
    async def _edit_goal(self, request: Request) -> None:
        listing = await deck_pressed(request)
        goal = goal_pressed(await as_written(request, listing), parts(request.argument)[1])
        await edit_goal.edit(request, listing, goal)

    @on_press("deck-goal-remove")
    async def _remove_goal(self, request: Request) -> None:
        listing = await deck_pressed(request)
        goal = goal_pressed(await as_written(request, listing), parts(request.argument)[1])
        await edit_goal.remove(request, listing, goal)

    @on_press("deck-goal-form")
    @opens_form
    async def _reopen_goal(self, request: Request) -> None:
        await edit_goal.reopen(request)

    @on_press("deck-goal-written")
    async def _goal_written(self, request: Request) -> None:
        await edit_goal.written(request)

    @on_press("deck-history")
    async def _history(self, request: Request) -> None:
        await versions.history(request, await deck_pressed(request))

    @on_press("deck-restore")
    async def _restore(self, request: Request) -> None:
        _, seen, number = parts(request.argument)
        await versions.restore(request, await deck_pressed(request), int(number or request.values[0]), seen)

    @on_press("deck-delete")
    async def _delete(self, request: Request) -> None:
        await versions.delete(request, await deck_pressed(request), parts(request.argument)[1])
