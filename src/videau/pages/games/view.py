"""The report of an import, and how far a transfer has come."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from videau.app.importing import ImportedFile, ImportStatus
from videau.app.names import players_line
from videau.app.transfers import Upload
from videau.locale import Translator


class ReportLine(TypedDict):
    """`strangers` are the players of a new match in which neither is known to be the visitor."""

    file: str
    status: Literal["added", "known", "refused", "note"]
    text: str
    strangers: list[str]
    id: NotRequired[str]


class TransferView(TypedDict):
    done: int
    total: int
    ended: bool


class ImportView(TransferView):
    lines: NotRequired[list[ReportLine]]


class ExportView(TransferView):
    whole: bool
    matches: int
    unreadable: list[str]


def report_lines(_: Translator, upload: Upload) -> list[ReportLine]:
    upload.task.result()
    made = upload.progress
    notes = list(made.extras(_))
    if upload.cancelled and made.done < made.total:
        notes.append(
            _("Stopped before the end. What was imported is kept: import it again for the rest.")
        )
    return [_line(_, file) for file in upload.files] + [
        ReportLine(file=made.name, status="note", text=note, strangers=[]) for note in notes
    ]


def _line(_: Translator, file: ImportedFile) -> ReportLine:
    line = ReportLine(
        file=file.name, status="known", text=_("Already in your games."), strangers=[]
    )
    if file.error is not None:
        return line | {"status": "refused", "text": _.explain(file.error)}
    if (match := file.match) is None:
        return line
    if not any(seat.owner for seat in match.seats):
        line["strangers"] = [seat.name for seat in match.seats]
    parts = [players_line(_, match.seats)]
    if match.incomplete:
        parts.append(_("incomplete"))
    if file.status is ImportStatus.REPLACED:
        parts.append(_("replaces a less complete copy"))
    if count := match.flaws:
        parts.append(
            _.ngettext(
                "{count} flaw marked in the replay", "{count} flaws marked in the replay", count
            )
        )
    return line | {"status": "added", "text": " · ".join(parts), "id": match.id}
