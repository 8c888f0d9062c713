"""How the reader gets from one scene to the next. It is settled last, once their order is known."""

from talekeeper.engine.figures.roles import VILLAIN
from talekeeper.engine.figures.templates import keys_in
from talekeeper.engine.plot import effect_queue
from talekeeper.engine.plot.cards import Card
from talekeeper.engine.plot.effects import Clause
from talekeeper.manuscript.book import Break, Written
from talekeeper.manuscript.prose.chapters import Milestone
from talekeeper.manuscript.prose.threads import Mood, Thread

Item = Thread | Written | Break | Milestone

# None gives a time or a place, which the scene that follows might contradict.
_BRIDGES = {
    "villainy": (
        "Your enemy has not been idle.",
        "Meanwhile, the other side has made its next move.",
        "That is not all that has been arranged for you.",
        "All this while, you have been watched.",
        "By now you are a serious nuisance, and are treated as one.",
    ),
    "after_won": (
        "You do not have long to enjoy it.",
        "For a little while, it looks as if the way is clear.",
        "That gets you a little further, but only a little.",
        "It would be a good moment to stop, if you were allowed to.",
    ),
    "after_lost": (
        "Nor is that the end of your troubles.",
        "You are still smarting when the next thing comes.",
        "There is no time to put that right.",
        "It does not get any easier.",
    ),
    "after_respite": ("It cannot last.", "Then trouble finds you again.", "But you have not been forgotten."),
    "respite": (
        "It is not all trouble.",
        "Then, for a change, something goes your way.",
        "There are better moments, too.",
        "After that, you are owed some luck.",
    ),
}


def mood_of(card: Card) -> Mood:
    if card.kind in ("obstacle", "rival"):
        return "villainy" if VILLAIN in keys_in([card.text]) else "trouble"
    gentle = card.effect and all(isinstance(one, Clause) and effect_queue.is_kind(one) for one in card.effect)
    return "respite" if card.kind == "ally" or (card.kind == "event" and gentle and not card.choices) else ""


class Transitions:
    """One for a book, which has each bridge once. A scene that no bridge suits opens with its title."""

    def __init__(self) -> None:
        self._unused = {kind: iter(wordings) for kind, wordings in _BRIDGES.items()}

    def join(self, items: list[Item]) -> list[Item]:
        """One chapter's."""
        kept: list[Item] = []
        last: Thread | None = None
        since: list[Item] = []
        for item in items:
            if not isinstance(item, Thread) or not item.beats:
                since.append(item)
            elif not item.says_nothing:
                if item.resumes and last and last.scene == item.scene:
                    item.runs_on = True
                    since = [one for one in since if not isinstance(one, Break)]
                elif item.resumes:
                    item.add_title()
                    item.resumes.add_title()
                elif last and last.scene and not any(isinstance(one, Break | Written) for one in since):
                    self._lead_into(item, last)
                kept += [*since, item]
                last, since = item, []
        return kept + since

    def _lead_into(self, thread: Thread, last: Thread) -> None:
        if thread.is_new_scene and not (thread.cue or thread.because):
            thread.bridge = next((line for kind in _kinds(last, thread) for line in self._unused[kind]), "")
            if not thread.bridge:
                thread.add_title()


def _kinds(last: Thread, thread: Thread) -> list[str]:
    """The bridges that would suit, the best first."""
    if thread.mood == "respite":
        return ["respite"] * (last.mood in ("trouble", "villainy"))
    after = "after_respite" if last.mood == "respite" else last.upshot and f"after_{last.upshot}"
    # After one of the villain's own scenes, it is no news that they are at work.
    villainy = thread.mood == "villainy" and last.mood != "villainy"
    return ["villainy"] * villainy + [after] * bool(thread.mood and after)
