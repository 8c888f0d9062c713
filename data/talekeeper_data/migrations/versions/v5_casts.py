"""The casts that players save, and who typed the figures that those bring into a story."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "casts",
        sa.Column("space_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("space_id", "user_id", "name_key", name="pk_casts"),
    )
    op.create_index("ix_casts_user_id", "casts", ["user_id"])
    op.create_table(
        "figure_authors",
        sa.Column("story_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("story_id", "user_id", name="pk_figure_authors"),
        sa.ForeignKeyConstraint(
            ["story_id"], ["stories.id"], name="fk_figure_authors_story_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_figure_authors_user_id", "figure_authors", ["user_id"])
