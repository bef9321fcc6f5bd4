from fastapi import APIRouter, Response

from videau.coach.lessons import lessons
from videau.pages.rules.rulebook import RULES
from videau.pages.shared.context import Render

router = APIRouter()


@router.get("/rules")
async def rules_page(render: Render) -> Response:
    teaching = {lesson.rule: name for name, lesson in lessons().items()}
    return render("rules/rules.html", rules=RULES, lessons=teaching)
