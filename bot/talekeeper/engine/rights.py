"""Who may do what. Every right is decided here: other modules only name the one that they need."""

from dataclasses import dataclass
from enum import Flag, auto

from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Character


class Role(Flag):
    """An onlooker has none, and neither has a passer-by who only ran a diceless command."""

    NONE = 0
    PLAYER = auto()  # Has a Character, even a lent or a dead one, or is the host or the Rival.
    PARTY = auto()  # Has a living Character.
    RIVAL = auto()
    HOST = auto()
    OWNER = auto()  # Of the thing at stake: they wrote the passage, made the move or deleted the story.
    MODERATOR = auto()  # Has Manage Messages in the story's channel, or is a keeper.
    KEEPER = auto()  # Has the moderator role named in /settings, or is a manager.
    MANAGER = auto()  # Has Manage Server.


@dataclass(frozen=True, slots=True)
class Right:
    """Any one role of `holders` is enough. `refusal` may name the {host}, the {owner} and the {title}."""

    holders: Role
    code: str
    refusal: str

    def allows(self, roles: Role) -> bool:
        return bool(self.holders & roles)

    def require(self, roles: Role, game: Game | None = None, owner: str = "") -> None:
        if not self.allows(roles):
            story = {"host": game.host.name, "title": game.title} if game else {}
            raise Refusal(self.code, self.refusal.format(owner=owner, **story))


def _hosts(what: str, others: Role = Role.NONE) -> Right:
    refusal = f"Only the host, {{host}}, can {what}. A server moderator can take over with /story host."
    return Right(Role.HOST | others, "not_host", refusal)


_NOT_JOINED = "You are not in this story yet. Join with /story join."

# Running a story.
SET_UP = _hosts("choose the deck and the Goal")
SET_RULES = _hosts("change the rules")
SET_PACE = _hosts("set the pace")
RECORD = _hosts("switch recording on or off")
ADJUST = _hosts("make corrections")
OPEN_CHAPTER = _hosts("open a chapter")
BEGIN_DICELESS = _hosts("begin without dice")
REACH_MILESTONE = _hosts("mark a milestone as reached")
SKIP = _hosts("skip players")
END = _hosts("end the story")
UNSEAT_RIVAL = _hosts("unseat the Rival", Role.RIVAL)
HAND_OVER = _hosts("hand the story over", Role.MODERATOR)
UNDO = Right(
    Role.OWNER | Role.HOST | Role.MODERATOR,
    "not_yours",
    "The last move was not yours. Only the host, {host}, can take it back.",
)
UNDO_A_ROLL = Right(
    Role.HOST | Role.MODERATOR,
    "showed_dice",
    "Your last move showed dice. Only the host, {host}, can take it back.",
)
UNDO_A_REVEAL = Right(
    Role.HOST | Role.MODERATOR,
    "showed_cards",
    "Your last move showed what comes next. Only the host, {host}, can take it back.",
)

# Playing in it.
RUN_ROUND = Right(Role.PARTY | Role.HOST, "not_joined", _NOT_JOINED)
SCHEME = Right(Role.RIVAL, "not_rival", "Only the Rival plays schemes. /story join can take that seat.")
PAUSE = Right(Role.PLAYER, "not_joined", _NOT_JOINED)
BE_AWAY = Right(Role.PLAYER, "not_joined", _NOT_JOINED)
BE_RECORDED = Right(Role.PLAYER, "not_joined", _NOT_JOINED)
CHANGE_CAST = Right(Role.PLAYER | Role.MODERATOR, "not_joined", _NOT_JOINED)
TELL = Right(Role.PLAYER, "not_joined", "The story's players tell its results. Join with /story join.")
SPEAK_FOR = Right(
    Role.OWNER | Role.HOST, "not_yours", "{owner} is another player's. Speak as your own Character."
)

# One story after another.
REPLACE = Right(
    Role.HOST | Role.MODERATOR,
    "running",
    "{title} is being played here. Join it with /story join, start yours in another channel or thread, or "
    "ask the host, {host}, to end it.",
)
CARRY_ON = Right(
    Role.HOST | Role.MODERATOR, "not_host", "Only the host, {host}, or a moderator can go on from it."
)

# People's writing. Check these against `roles_over_writing`.
EDIT_PASSAGE = Right(Role.OWNER, "not_yours", "Only {owner}, who wrote that, can edit it.")
MOVE_PASSAGE = Right(Role.OWNER, "not_yours", "Only {owner}, who wrote that, can begin afresh with it.")
REMOVE_PASSAGE = Right(
    Role.OWNER | Role.HOST | Role.MODERATOR,
    "not_yours",
    "Only {owner}, who wrote that, can change it. A moderator can strike it, and so can the host of the "
    "story that it was written in. If it troubles you, /xcard tells the table without saying who asked.",
)
SEE_AUTHOR = Right(Role.MODERATOR, "not_moderator", "Only a moderator can look up who wrote a passage.")
READ_REMOVED = Right(Role.OWNER | Role.MODERATOR, "no_passage", "That passage is out of the story.")
RESTORE_STRUCK = Right(
    Role.MODERATOR, "not_moderator", "Only a moderator can restore a passage that was struck or dropped."
)
RESTORE_UNDONE = Right(Role.OWNER | Role.MODERATOR, "not_yours", "Only {owner} can put that passage back.")
DROP = Right(
    Role.PLAYER | Role.MODERATOR,
    "not_joined",
    "Only the story's players, or a moderator, can drop a card, a figure or a passage.",
)
DELETE_STORY = Right(
    Role.HOST | Role.MODERATOR,
    "not_host",
    "Only its host, {host}, or a moderator can delete {title}. /privacy erase removes your own part in it.",
)
DELETE_OTHERS_WRITING = Right(
    Role.MODERATOR,
    "not_moderator",
    "Others wrote in that as a free-form session, so only a moderator can delete it. /story end closes it, "
    "and /passage delete removes what you wrote.",
)
RESTORE_STORY = Right(
    Role.OWNER | Role.MODERATOR, "not_yours", "Only whoever deleted a story, or a moderator, can restore it."
)

# The server.
CHANGE_DECKS = Right(
    Role.KEEPER,
    "not_moderator",
    "Changing this server's decks takes the Manage Server permission, or the moderator role named in "
    "/settings. In a direct message to me, you can keep decks of your own.",
)
CHANGE_SETTINGS = Right(
    Role.MANAGER, "not_manager", "Only a member with the Manage Server permission can use /settings."
)


def roles_of(game: Game | None, actor: Actor, *, owner: bool = False) -> Role:
    """With no game, as for a damaged story, only what the actor is outside it."""
    roles = (Role.MODERATOR if actor.moderator else Role.NONE) | (Role.OWNER if owner else Role.NONE)
    return roles | roles_at(game, game.seat_of(actor.user)) if game else roles


def roles_at(game: Game, seat: int | None) -> Role:
    """Whoever has a seat in a free-form session is one of its players."""
    story, roles = game.story, Role.NONE
    # A story must not be stranded by its host's erasure, which leaves nobody else to hand it to.
    if seat == story.host or game.host.is_erased:
        roles |= Role.HOST
    if seat is None:
        return roles
    if seat == story.rival:
        return roles | Role.RIVAL | Role.PLAYER
    theirs = {one.status for one in story.cast if seat in (one.seat, one.lender)} - {"gone", "replaced"}
    if theirs or story.free_form or seat == story.host:
        roles |= Role.PLAYER
    return roles | Role.PARTY if theirs - {"dead"} else roles


def roles_over_writing(
    game: Game, actor: Actor, free_writers: frozenset[int] = frozenset(), *, owner: bool = False
) -> Role:
    """`free_writers` is given for words written in a free-form session: it is all who wrote in that.

    A seat there comes with any command, and its host is only whoever came first. So neither gives a say
    over those words, and nor does hosting a story that was started on top of them.
    """
    roles = roles_of(game, actor, owner=owner)
    if game.host.user != actor.user:
        roles &= ~Role.HOST
    if not free_writers:
        return roles
    playing = actor.user in free_writers or (game.story.free_form and Role.PARTY in roles)
    return roles & (Role.OWNER | Role.MODERATOR) | (Role.PLAYER if playing else Role.NONE)


def require(right: Right, game: Game, seat: int | None) -> None:
    """For a right that a seat gives."""
    if right is RUN_ROUND:
        require_not_rival(game, seat)
    right.require(roles_at(game, seat), game)


def require_not_rival(game: Game, seat: int | None) -> None:
    if seat is not None and seat == game.story.rival:
        raise Refusal(
            "is_rival",
            f"{game.story.players[seat].name} is the Rival, and cannot act for the party. The Rival gives "
            "that seat up with /story leave.",
        )


def controlled(game: Game, seat: int | None, character_id: int) -> Character:
    """The Character, if this seat may move them: their player's or the host's."""
    character = game.character(character_id)
    if character.status == "dead":
        raise Refusal("dead", f"{character.name} has died. /story join brings someone else in.")
    if character.status in ("gone", "replaced"):
        raise Refusal("gone", f"{character.name} has left the story. /story join brings someone in.")
    if seat not in (character.seat, game.story.host):
        player = game.story.players[character.seat].name
        raise Refusal(
            "not_yours",
            f"Only {player}, who plays {character.name}, or the host can do that. "
            "Your move shows what you can do.",
        )
    return character


def disposable(game: Game, seat: int, character_id: int) -> Character:
    """The Character, if this seat may say what becomes of them: their owner's or the host's."""
    character = game.character(character_id)
    if character.lender is None or seat not in (character.seat, character.lender):
        return controlled(game, seat, character_id)
    if seat not in (character.lender, game.story.host):
        owner = game.story.players[character.lender].name
        raise Refusal(
            "borrowed", f"{character.name} is only lent to you. Give them back, and {owner} can do that."
        )
    return character
