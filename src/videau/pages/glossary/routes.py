import unicodedata

from fastapi import APIRouter, Response

from videau.coach.lessons import Term, glossary, lessons
from videau.pages.shared.context import Language, Render

router = APIRouter()


@router.get("/glossary")
async def glossary_page(render: Render, _: Language) -> Response:
    def unaccented(term: Term) -> str:
        return unicodedata.normalize("NFD", term.name(_)).encode("ascii", "ignore").decode().upper()

    by_letter: dict[str, list[Term]] = {}
    for term in sorted(glossary(), key=unaccented):
        by_letter.setdefault(unaccented(term)[0], []).append(term)
    return render("glossary/glossary.html", by_letter=by_letter, lessons=lessons())
