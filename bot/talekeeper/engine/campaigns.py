"""Stories in a row. Each part is a story of its own, made from the one before."""

from dataclasses import replace

from talekeeper.engine import party
from talekeeper.engine.events import PartBegan
from talekeeper.engine.figures import casting
from talekeeper.engine.game import Game
from talekeeper.engine.plot import preference
from talekeeper.engine.plot.cards import Campaign, Deck, Part
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import OPEN_ENDED_RESOLVE, Character, Gear, Player, Plot, Story


def carry_on(ended: Game, deck: Deck, seed: str, now: float) -> Game:
    """The next part, ready for the `Start` move that opens its lobby. Seats and Character ids are kept."""
    if (ending := ended.story.ending) is None:
        raise Refusal("running", "This story is still running. Finish it, or close it with /story end.")
    ended = ended.copy()
    party.change_over(ended)
    _forget_milestones(ended)
    before = ended.story
    erased = [seat for seat, one in enumerate(before.players) if one.is_erased]
    story = Story(
        seed,
        [Player(one.user, one.name) for one in before.players],
        host=before.host,
        rules=before.rules,
        moved_at=now,
        last_id=before.last_id,
        plot=Plot(dropped=list(before.plot.dropped)),
        rival=None if before.rival in erased else before.rival,
        campaign=before.campaign,
        part=before.part + 1,
        previously=ending.outcome,
        figures=casting.carried_on(before.figures),
        familiar=preference.familiar_after(ended),
        remembers=True,
    )
    game = Game(story, deck)
    # The dead are remembered so that nobody brings them back, and the gone because leaving cures nothing.
    going_on = (one for one in before.cast if one.status != "replaced")
    story.cast = [_rested(game, one) for one in going_on if one.owner not in erased]
    for one in story.cast:
        if one.seat in erased:
            one.seat, one.lender = one.owner, None
    return game


def this_part(story: Story) -> Part | None:
    """None outside a written campaign, and where the host chose another Goal."""
    part = _part(story, story.part)
    return part if part and part.goal == story.plot.goal and not story.plot.secret else None


def next_part(story: Story) -> Part | None:
    """What a written campaign plays next, however this part ends."""
    return _part(story, story.part + 1)


def way_forward(story: Story) -> str:
    """How the campaign goes on from a part that has ended without a victory."""
    part = this_part(story)
    return part.lost if part and story.ending and story.ending.outcome != "victory" else ""


def choose(game: Game, campaign: Campaign | None) -> None:
    """After the lobby's choice of Goal. Only a first part can take a campaign up, or put it down."""
    story = game.story
    if story.part == 1:
        story.campaign = campaign
        if this_part(story) is None:
            story.campaign = None
    if campaign and story.campaign != campaign:
        raise Refusal(
            "no_campaign", f"{campaign.name} begins in a new story, with its first Goal. Use /story start."
        )


def announce(game: Game) -> None:
    story = game.story
    if part := this_part(story):
        game.events.append(PartBegan(story.part, part.name, part.text))
    elif story.part > 1:
        game.events.append(PartBegan(story.part))


def _forget_milestones(ended: Game) -> None:
    """They are a player's words, and an erasure finds them only in their own story."""
    own, plot = ended.story.own_goal, ended.plot
    typed = own.milestones if own else ()
    plot.dropped = [one for one in plot.dropped if one not in typed]
    for figure in ended.story.figures:
        figure.changes = tuple(replace(one, card="") if one.card in typed else one for one in figure.changes)


def _part(story: Story, number: int) -> Part | None:
    parts = story.campaign.parts if story.campaign else ()
    return parts[number - 1] if number <= len(parts) else None


def _rested(game: Game, before: Character) -> Character:
    own = [Gear(game.new_id(), ability, ability.uses) for ability in before.sheet.abilities]
    return Character(
        before.id,
        before.seat,
        before.sheet,
        before.status,
        resolve=OPEN_ENDED_RESOLVE,
        wealth=before.wealth,
        wounds=0 if before.status == "dead" else before.wounds,  # So an ending knows its own dead.
        gear=own + [replace(gear) for gear in before.gear if gear.equipment],
        lender=before.lender,
        maker=before.maker,
    )
