"""Part of the revision that follows 0005."""

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    pass
