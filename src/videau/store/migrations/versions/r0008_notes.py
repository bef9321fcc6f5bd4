"""Part of the revision that follows 0005."""

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    pass
