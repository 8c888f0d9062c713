"""How a story opens, and how it ends."""

from dataclasses import replace

from talekeeper.engine import campaigns
from talekeeper.engine.figures import own_figures, script
from talekeeper.engine.game import Game
from talekeeper.engine.names import counted, listed
from talekeeper.engine.plot.rounds import loss_text
from talekeeper.sessions.session import EPILOGUE_DAYS, Session
from talekeeper_cogs.characters import views as character_views
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import BAD, GOLD, PLAIN, PRIMARY, QUIET, Button, Divider, Post
from talekeeper_cogs.core.text import bold, clip, dotted, esc, lines, quote, small
from talekeeper_cogs.play.views import lobby, own_goal

_MOST_EPILOGUES = 6  # The latest. The book has them all.


def opening(game: Game) -> Post:
    """How this game is won and lost. The lobby has just shown the Goal and the party."""
    plot = game.plot
    post = Post().add("### The story begins")
    if plot.goal is None:
        return post.add("There is no Goal: play for as long as you like, and finish with `/story end`.")
    limits = [
        f"round {plot.round_limit} ends" if plot.round_limit else "",
        f"you take {counted(plot.setback_limit, 'Setback')}" if plot.setback_limit else "",
    ]
    before = f" before {listed(filter(None, limits), 'or')}" if any(limits) else ""
    return post.add(
        lines(
            f"Earn **{counted(plot.needed, 'Keystone')}**{before}.",
            "Each round, every Character acts once: press **Your move**. An Obstacle left standing is a "
            "Setback, and brings its Consequences.",
            lobby.aspect_warning(game),
        )
    )


def ending(session: Session) -> Post:
    game = session.game
    story, plot = game.story, game.plot
    assert story.ending is not None
    outcome = story.ending.outcome
    heading, colour = {"victory": ("Victory", GOLD), "defeat": ("Defeat", BAD), "closed": ("The End", PLAIN)}[
        outcome
    ]
    why = loss_text(story.ending) if outcome == "defeat" else ""
    about = dict.fromkeys([game.title, plot.goal or ""])
    post = Post(colour=colour).add(
        lines(
            f"# {heading}",
            small(esc(dotted(*about))),
            quote(script.ending_line(game)),
            own_goal.progress_text(game),
            why
            and f"{esc(why[0].upper() + why[1:])}{', one Keystone short' * script.is_narrow_defeat(game)}.",
            ""
            if story.ending.rival is None
            else f"{bold(story.players[story.ending.rival].name)} wins, as the Rival.",
        )
    )
    if fates := script.epilogues(game)[-_MOST_EPILOGUES:]:
        post.add(lines("**What came of it**", *(f"- {esc(clip(one, 250))}" for one in fates)))
    if plot.round:
        post.add(Divider(), _recap(game))
    notes = ["Recording has stopped."] * (session.recorded_since is not None)
    notes.append(f"For {EPILOGUE_DAYS} days, `/narrate` adds an epilogue.")
    part = campaigns.next_part(story)
    if part:
        post.add(Divider(), lines(quote(campaigns.way_forward(story)), f"Next: {bold(part.name)}"))
    onward = Button(
        "Play the next part" if part else "Play on with this party", address(session.id, "continue")
    )
    return post.add(small(" ".join(notes))).buttons(
        replace(onward, style=PRIMARY) if part else None,
        Button("Get the manuscript", address(session.id, "export"), QUIET if part else PRIMARY),
        onward if game.was_played and not part and not story.free_form else None,
        Button("Save the cast", address(session.id, "cast-name")) if own_figures.listed(game) else None,
        Button("New story", address(None, "new")),
    )


def _recap(game: Game) -> str:
    plot = game.plot
    tally = [counted(plot.round, "round")]
    if plot.goal:
        tally += [
            f"{len(plot.keystones)} of {counted(plot.needed, 'Keystone')}",
            counted(plot.setbacks, "Setback"),
        ]
    told = [f"**{dotted(*tally)}**"]
    if granted := sum(one.granted for one in plot.keystones):
        which = "Every Keystone" if granted == len(plot.keystones) else counted(granted, "Keystone")
        verb = "was" if granted in (1, len(plot.keystones)) else "were"
        told.append(f"{which} {verb} granted unplayed, for cards that the table dropped or left out.")
    for character in game.story.cast:
        died = character.status == "dead" and character.wounds  # Those of an earlier part have none.
        if character.status in ("active", "leaving") or character.overcame or died:
            won = [
                one.card
                for one in plot.keystones
                if one.character == character.id and not game.is_barred(game.deck.card[one.card])
            ]
            keystones = f", winning {esc(clip(listed(won), 200))}" if won else ""
            deeds = (
                f"overcame {counted(character.overcame, 'card')}{keystones}"
                if character.overcame
                else "saw it through"
            )
            if died:
                deeds = f"{deeds}, and died" if character.overcame else "died on the way"
            told.append(f"{bold(character.name)} ({character_views.player_of(game, character)}) {deeds}.")
    return lines(*told)
