"""Stories and passages that can be restored, passages in Discord's order, and who opened a story."""

import json

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"

# The id that Discord would have given to something made at that time.
_POSITION = "CAST(made_at * 1000 - 1420070400000 AS BIGINT) * 4194304"
_ITS_MOVES = "SELECT 1 FROM moves WHERE moves.story_id = passages.story_id"


def upgrade() -> None:
    op.add_column("stories", sa.Column("opened_by", sa.BigInteger))
    op.add_column("stories", sa.Column("deleted_at", sa.Double))
    op.add_column("stories", sa.Column("deleted_by", sa.BigInteger))
    op.add_column("moves", sa.Column("position", sa.BigInteger))
    op.add_column("moves", sa.Column("posts", sa.Text))
    op.add_column("passages", sa.Column("position", sa.BigInteger, nullable=False, server_default="0"))
    for flag in ("hosted", "tells", "undone"):
        op.add_column("passages", sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
    for column in ("opened_by", "deleted_at"):
        op.create_index(f"ix_stories_{column}", "stories", [column])
    op.create_index("ix_passages_story_id_position", "passages", ["story_id", "position"])

    op.execute(f"UPDATE moves SET position = {_POSITION}")
    op.execute(f"UPDATE passages SET position = {_POSITION}, tells = (card IS NOT NULL)")
    op.execute(
        f"UPDATE passages SET undone = tells AND EXISTS ({_ITS_MOVES} "
        "AND moves.revision = passages.revision AND moves.undone)"
    )
    _mark_hosted()
    _strike_those_of_dropped_cards()


def _mark_hosted() -> None:
    """A story has had a host since the move that opened its lobby."""
    opened = sa.text(
        "SELECT story_id, MIN(revision) FROM moves WHERE NOT undone AND events LIKE :event GROUP BY story_id"
    )
    mark = sa.text("UPDATE passages SET hosted = :yes WHERE story_id = :story AND revision >= :since")
    for story, since in op.get_bind().execute(opened, {"event": '%"kind":%"prepared"%'}).all():
        op.get_bind().execute(mark, {"yes": True, "story": story, "since": since})


def _strike_those_of_dropped_cards() -> None:
    dropping = sa.text(
        "SELECT id, snapshot FROM stories WHERE id IN (SELECT story_id FROM moves WHERE source = 'xcard')"
    )
    strike = sa.text("UPDATE passages SET struck = :yes WHERE story_id = :story AND card = :card")
    for story, snapshot in op.get_bind().execute(dropping).all():
        try:
            dropped = json.loads(snapshot)["plot"]["dropped"]
        except (ValueError, KeyError, TypeError):
            continue  # A damaged story must not keep the others from opening.
        for card in dropped:
            op.get_bind().execute(strike, {"yes": True, "story": story, "card": card})
