"""The error of every reader and writer."""

from videau.rules.errors import N_, VideauError


class FormatError(VideauError):
    """An ID or a file that cannot be read or written. `line` counts from 1, where there is one."""

    line: int | None = None


def at_line(line: int | None, cause: VideauError) -> FormatError:
    """The same complaint as a `FormatError` that says where it arose."""
    if line is None:
        return FormatError(cause.template, **cause.values)
    error = FormatError(N_("Line {line}: {cause}"), line=line, cause=cause)
    error.line = line
    return error
