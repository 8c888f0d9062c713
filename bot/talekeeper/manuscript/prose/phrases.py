"""The narrator's own sentences, for what no card has words for. Present tense, like the cards."""

from collections import Counter

from talekeeper.engine.figures.templates import Named, fill
from talekeeper.manuscript.chronicle import sentences
from talekeeper.manuscript.prose.references import inside, quoted

_PHRASES = {
    "success": ("{name} sees it through.", "{name} finds a way.", "{name} proves equal to it."),
    "failure": ("{name} tries, and gets nowhere.", "It proves too much for {name}."),
    "undecided": ("{name} makes an attempt, and it could still go either way.",),
    "same_fails": ("{name} tries again, with no better luck.", "Another try gets {name} no further."),
    "other_fails": ("{name} fares no better.", "{name} has a go as well, and gets no further."),
    "chance_lost": ("You come away with nothing.", "You have to manage without.", "Nothing is gained by it."),
    "not_yet": ("For now, it is beyond you.", "You go away empty-handed, to think again."),
    "second_chance": ("Later, you get another chance.", "You come back to it.", "You try once more."),
    "aftermath": ("Nobody puts a stop to it, and it takes its toll.", "It is left to run its course."),
    "success_again": (
        "This time it falls to {name}, who knows by now how it is done.",
        "{name} has seen this before, and makes short work of it.",
        "It is no pleasanter for being familiar, but {name} sees to it.",
        "{name} remembers what worked last time. It still does.",
    ),
    "failure_again": ("Knowing what to expect is no help to {name}.", "{name} finds it no easier this time."),
    "aftermath_again": ("It ends as it did before.", "You know how this goes, and so it goes."),
    "another": ("But that is not the last of it.", "No sooner is that done than it begins again."),
    "waiting": ("It has yet to be faced.", "That, too, is waiting."),
    "passed": (
        "Another day, you might have stopped.",
        "But there are other things to see to, and the chance goes by.",
        "You mean to come back to it, and never do.",
        "You have your hands full, and let it go.",
        "It is tempting, but there is no time.",
        "You will wonder about that, later.",
    ),
    "unsold": ("You buy nothing, this time.", "You look, and move on."),
    "hurt": ("{name} comes away hurt.", "{name} gets the worst of it.", "{name} will feel that for days."),
    "all_hurt": ("{name} come away hurt.",),
    "exhausted": ("{name} has nothing left to give.", "By now {name} can barely stand."),
    "all_exhausted": ("{name} are worn to nothing.", "By now {name} are holding each other up."),
    "rest": (
        "{name} finds a quiet corner, and rests.",
        "{name} sleeps, and gets up the better for it.",
        "{name} sits down for a moment. It turns into several hours, all of them needed.",
        "The day can spare {name} for a little, and does.",
    ),
    "all_rest": (
        "{name} sleep where they drop, and get up the better for it.",
        "{name} agree to stop for five minutes, and wake much later.",
        "For a while, {name} do nothing at all. It does them good.",
    ),
    "all_heal": ("{name} patch each other up, with some complaining.", "{name} lie low, and mend."),
    "heal": (
        "{name} stops at last to look at the damage, and binds up what can be bound.",
        "{name} takes the time to get patched up, and is not a good patient.",
        "{name} lies low, and mends.",
    ),
    "buy": ("{name} comes away with {item}.", "After some thought, {name} pays for {item}."),
    "special": ("{name} makes the most of it.", "{name} takes the chance."),
    "gift": ("{name} hands {item} to {other}.", "{name} thinks {other} had better have {item}."),
    "joined": ("Here {name} comes into the story.", "You are joined by {name}."),
    "left": ("Here {name} goes another way.", "{name} parts company with you."),
    "own_goal": ("This is what you set out to do: {item}.",),
    "milestone": (
        "A milestone is reached: {item}.",
        "That is one more behind you: {item}.",
        "So much is done: {item}.",
    ),
    "discovered": ("Now it comes clear what all this has been about.",),
    "undiscovered": ("Only afterwards do you learn what it was all about.",),
    "victory": ("And so it is done, and you are the ones who did it.",),
    "defeat": ("In the end it is too much, and what you set out to do stays undone.",),
    "too_late": ("There comes a day when you count up the time that is left, and it is not enough.",),
    "unfinished": ("All the while, though, your time has been running out, and now it is gone.",),
    "beaten": ("There is no time left for another try.",),
    "undone": ("That is what undoes you.",),
    "undone_by_choice": ("It is {name}’s choice {choice} that undoes you.",),
    "last_straw": ("None of your setbacks would have stopped you by itself. Together, they do.",),
    "so_near": ("You come within one step of it.",),
    "no_rout": ("But it was a near thing, and everything that you won on the way was fairly won.",),
    "afterwards": ("Some things last.", "The rest is soon told.", "And afterwards?"),
    # Choices, and what becomes of figures.
    "chooses": ("{name} chooses {chosen}.", "{name} settles on {chosen}.", "{name} decides on {chosen}."),
    "friend": ("You have a friend in {name} now.", "From then on, {name} is on your side."),
    "foe": ("You have made an enemy of {name}.", "From then on, {name} is against you."),
    "gone": ("With that, {name} is gone.", "{name} passes out of your lives."),
    "becomes": ("From here on, {name} counts as {role}.",),
    # Joint cards.
    "begins": ("{name} makes a start.", "{name} sets to work.", "{name} lends a hand."),
    "joins_in": ("{name} joins in.", "So does {name}."),
    "too_few": ("It is not enough.", "That leaves it half done."),
    # Allies, Rivals and schemes.
    "ally_joins": ("From here on, you have company.", "You go on together."),
    "ally_missed": ("You might have gone on together, but nobody asks.", "You go your separate ways."),
    "ally_helps": ("It helps to have {name} along.", "Some of the credit belongs to {name}."),
    "ally_acts": ("{name} turns to {other} for help, and gets it.", "{name} calls on {other}, who obliges."),
    "ally_acts_too": ("So does {name}.", "Then it is {name}’s turn."),
    "ally_leaves": ("Here {name} takes leave of you.", "This is as far as {name} can come."),
    "ally_returns": ("You fall in together as if you had never parted.",),
    "ally_leaves_again": ("Once more, {name} takes leave of you.",),
    "rival_comes": ("Someone has set themselves against you.",),
    "rival_again": ("You had hoped that you were done with that.",),
    "scheme_again": (
        "It has been tried on you before, and knowing that is no help.",
        "It is an old trick by now, but a good one.",
        "You recognise the handiwork.",
    ),
    # Legends and deaths.
    "legend": ("It is not for nothing that they tell stories about {name}.", "That is {name} for you."),
    "dies": (
        "It is one wound too many. {name} sits down, as if only to get a breath, and does not get up again.",
        "{name} has been hurt before, and has always come back from it. Not this time. It is over quickly, "
        "with something still half said.",
        "{name} says that it is nothing, and keeps up for a little while, and then, quite quietly, dies.",
        "It is the end of the road for {name}, who dies there.",
    ),
    "all_die": ("{name} fall within reach of one another, and there they die.",),
    "all_mourn": (
        "The rest of you stay as long as you can. When you go on, you keep leaving room for one more.",
        "You dig the grave yourselves, and for a long time afterwards nobody speaks.",
        "Somebody ought to say a few words. Nobody can, and that will have to do.",
    ),
    "mourns": ("{name} does what there is to do for the dead, and goes on alone.",),
    "all_dead": ("There is nobody left to finish it. What you set out to do stays undone.",),
    "heirs": ("But word gets out, and there are others. From here on, the tale is theirs.",),
    # Diceless results.
    "easily": ("It is done with ease.", "It is hardly any trouble.", "It could not have gone better."),
    "well": ("It works.", "It comes off.", "It goes as hoped."),
    "barely": ("It works, but only just.", "It is a near thing, but it comes off."),
    "nearly": ("It very nearly works.", "It fails by a hair."),
    "badly": ("It does not work.", "It is no good.", "Nothing comes of it."),
    "hopelessly": ("It never stood a chance.", "It is hopeless from the start."),
    "inspired": ("At the last moment, inspiration tips the balance.",),
    "routs": ("{name} wins, and it is not close.", "It is no contest: {name} has it."),
    "wins": ("{name} comes out ahead.", "{name} has the better of it."),
    "edges": ("{name} wins by a hair.", "It is close, but {name} has it."),
    "tie": ("Neither can get the better of the other.", "They are too well matched for either to win."),
    # Why a follow-up comes. The scene that it names has been given that title.
    "choice_returns": ("Because {name} chose {choice}.",),
    "failure_returns": ("Because {name} failed at {card}.",),
    "sequel": ("Because of what happened in {card}.",),
    # The same, straight after that scene.
    "failure_returns_near": ("{name}’s failure has a price.", "Because {name} failed."),
    "sequel_near": ("That is not the end of it.", "One thing leads to another.", "There is more to come."),
}


class Phrases:
    """Takes each phrase's wordings in turn, so that the same story always reads the same."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()
        self._said: set[str] = set()  # This chapter's sentences.

    def open_chapter(self) -> None:
        self._said.clear()

    def say(
        self, phrase: str, name: str | Named = "", *, about: str = "", insist: bool = False, **words: str
    ) -> str:
        """No sentence comes twice in a chapter.

        Once the wordings have run out they say what they are `about`, if that is given. After that there is
        nothing to say, unless the caller must `insist`.
        """
        wordings, turn = _PHRASES[phrase], self._used[phrase]
        self._used[phrase] += 1
        in_turn = [wordings[(turn + at) % len(wordings)] for at in range(len(wordings))]
        if about:
            in_turn += [f"As for {{about}}, {one[0].lower()}{one[1:]}" for one in in_turn]
        people = {key: Named(inside(word)) for key, word in (words | {"about": quoted(about)}).items()}
        people["name"] = Named(inside(name)) if isinstance(name, str) else name
        for wording in in_turn:
            line = fill(wording, people.get)
            # A name such as Dr. Finn must not pass for the end of a sentence.
            parts = {fill(one, people.get) for one in sentences(wording)}
            if self._said.isdisjoint(parts):
                self._said |= parts
                return line
        return fill(in_turn[0], people.get) if insist else ""
