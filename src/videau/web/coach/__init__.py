"""The coach's pages: the tutor, reviews, drills and progress."""

from fastapi import APIRouter

from videau.web.coach import drills, fairness, progress, review, tutor

router = APIRouter()
for _module in (tutor, review, fairness, drills, progress):
    router.include_router(_module.router)
