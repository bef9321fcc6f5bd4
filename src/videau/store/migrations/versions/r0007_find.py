"""Part of the revision that follows 0005."""

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    pass
