"""All compiled code. It trusts its input: `videau.engine` checks everything first."""
