"""Part of the revision that follows 0005."""

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    pass
