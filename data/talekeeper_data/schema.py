"""The tables. A space is a guild, or one user's direct messages; every row belongs to exactly one.

Bodies are JSON text that this package never looks into. `format` is their version.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
)

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
    }
)

stories = Table(
    "stories",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("space_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("number", Integer, nullable=False),  # Counts a channel's stories; the highest is its current one.
    Column("title", Text, nullable=False),
    Column("ended", Boolean, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("format", Integer, nullable=False),
    Column("snapshot", Text, nullable=False),
    Column("deck_digest", Text, nullable=False),
    Column("posts", Text, nullable=False),  # Messages that may need editing, such as the board.
    Column("moved_at", Double, nullable=False),
    # A thread's channel, and its privacy. Discord sends nothing about a thread once it is archived.
    Column("parent_id", BigInteger),
    Column("private", Boolean, nullable=False, server_default=false()),
    Column("follows", BigInteger),  # The story before it in a campaign.
    Column("pacing", Text, nullable=False, server_default="{}"),
    Column("due_at", Double, index=True),  # When the timer must next look at it.
    Column("recorded_since", Double),
    Column("opened_by", BigInteger, index=True),  # The user whose limit it counts against.
    Column("deleted_at", Double, index=True),  # Until it is purged, it can be restored.
    Column("deleted_by", BigInteger),
    UniqueConstraint("channel_id", "number"),
)

moves = Table(
    "moves",
    metadata,
    Column("story_id", BigInteger, ForeignKey("stories.id", ondelete="CASCADE"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("receipt", Text, nullable=False, unique=True),  # What asked for it, so that it is made once.
    Column("seat", Integer),
    Column("format", Integer, nullable=False),
    Column("move", Text, nullable=False),
    Column("events", Text, nullable=False),
    Column("made_at", Double, nullable=False),
    Column("source", Text, nullable=False, server_default="player"),
    Column("undone", Boolean, nullable=False, server_default=false()),
    # What the move was made on. Kept for the latest few, so that they can be taken back.
    Column("snapshot_before", Text),
    Column("deck_before", Text),
    # The messages that show it, and the id of the first. Discord's ids rise, whatever our clock does.
    Column("posts", Text),
    Column("position", BigInteger),
)

# Who has played in which story, so that one person's data is found without reading every snapshot.
seats = Table(
    "seats",
    metadata,
    Column("story_id", BigInteger, ForeignKey("stories.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
)

# Whose words a saved cast has brought into which story. They may never have played in it.
figure_authors = Table(
    "figure_authors",
    metadata,
    Column("story_id", BigInteger, ForeignKey("stories.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
)

passages = Table(
    "passages",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("story_id", BigInteger, ForeignKey("stories.id", ondelete="CASCADE"), nullable=False),
    Column("number", Integer, nullable=False),  # Counts a story's passages as they were saved.
    Column("revision", Integer, nullable=False),  # The move that it follows.
    Column("receipt", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("author", Text, nullable=False),
    Column("speaker", Text),
    Column("card", Text),
    Column("text", Text, nullable=False),
    Column("struck", Boolean, nullable=False),
    Column("message_id", BigInteger, index=True),  # The message that it came from, or that first shows it.
    Column("posts", Text, nullable=False),
    Column("made_at", Double, nullable=False),
    Column("position", BigInteger, nullable=False, server_default="0"),  # A Discord id, which orders it.
    Column("hosted", Boolean, nullable=False, server_default=false()),  # Not written in a free-form session.
    Column("tells", Boolean, nullable=False, server_default=false()),  # It tells the move that it follows.
    Column("undone", Boolean, nullable=False, server_default=false()),  # That move was taken back.
    Index("ix_passages_story_id_number", "story_id", "number"),
    Index("ix_passages_story_id_position", "story_id", "position"),
)

# Every guild that the bot has been in. `left_at` starts the grace period before its data is deleted.
guilds = Table(
    "guilds",
    metadata,
    Column("space_id", BigInteger, primary_key=True, autoincrement=False),
    Column("left_at", Double, index=True),
)

pinned_decks = Table(
    "pinned_decks",
    metadata,
    Column("space_id", BigInteger, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

deck_versions = Table(
    "deck_versions",
    metadata,
    Column("space_id", BigInteger, primary_key=True),
    Column("name_key", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("cards", Integer, nullable=False),
    Column("note", Text, nullable=False),  # What this version changed.
    Column("digest", Text, nullable=False),
    Column("made_at", Double, nullable=False),
    Column("format", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

guild_settings = Table(
    "guild_settings",
    metadata,
    Column("space_id", BigInteger, primary_key=True, autoincrement=False),
    Column("format", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

characters = Table(
    "characters",
    metadata,
    Column("space_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("name_key", Text, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

casts = Table(
    "casts",
    metadata,
    Column("space_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("name_key", Text, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

drafts = Table(
    "drafts",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("space_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("body", Text, nullable=False),
    Column("made_at", Double, nullable=False, index=True),
)

# What the program remembers about itself, such as the commands that it last synced.
facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
