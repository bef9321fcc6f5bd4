"""The socket of a match page. docs/architecture.md lists its messages."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from pydantic_core import to_json

from videau.app.allowance import Allowance, QuotaError
from videau.app.narrator import MoveList
from videau.app.table import Refusal, Table, TableError, Watcher
from videau.locale import Translator
from videau.pages.match.routes import perform
from videau.pages.match.view import SocketMessage, live_view, match_view
from videau.pages.shared.context import Language, ThisAllowance, ThisTable, Visitor
from videau.pages.shared.errors import classified, close_with, refusal_view
from videau.pages.shared.moves import ActionRequest
from videau.records import StoredMatch
from videau.rules import VideauError

router = APIRouter()

PING = "{}"


@router.websocket("/api/matches/{match_id}/socket")
async def follow(
    socket: WebSocket, table: ThisTable, visitor: Visitor, allowance: ThisAllowance, _: Language
) -> None:
    table.admit(visitor, allowance)
    with allowance.socket(), suppress(WebSocketDisconnect):
        await socket.accept()
        with table.watch(visitor) as watcher:
            tasks = [
                asyncio.create_task(_relay(socket, _, table, watcher)),
                asyncio.create_task(_obey(socket, _, table, visitor, allowance)),
            ]
            try:
                ended, _going = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()
        if error := next(filter(None, (task.result() for task in ended)), None):
            await close_with(socket, _, error)


async def _relay(
    socket: WebSocket, _: Translator, table: Table, watcher: Watcher
) -> VideauError | None:
    """Sends the news, until the match is no more."""
    shown, moves = None, MoveList()

    # In a function, so that the view is freed at once and not kept until the next one.
    def message(record: StoredMatch) -> str:
        fields: SocketMessage = {"live": live_view(table)}
        if record is not shown:
            view = match_view(_, record, watcher.visitor, moves)
            del view["log"][: moves.kept]
            fields |= {"view": view, "kept": moves.kept}
        return to_json(fields).decode()

    with suppress(WebSocketDisconnect):
        while True:
            news = await watcher.get()
            if isinstance(news, TableError) and news.refusal is Refusal.NOT_FOUND:
                return news
            if isinstance(news, StoredMatch):
                await socket.send_text(message(news))
                shown = news
            else:
                await socket.send_json(SocketMessage(trouble=_.explain(news)))
    return None


async def _obey(
    socket: WebSocket, _: Translator, table: Table, visitor: str, allowance: Allowance
) -> VideauError | None:
    """Takes actions, until the page leaves or floods. The next view says that one was accepted."""
    with suppress(WebSocketDisconnect):
        while (message := await socket.receive())["type"] == "websocket.receive":
            text = message.get("text") or ""
            try:
                allowance.count_message()
                if text == PING:
                    await socket.send_text(PING)
                else:
                    await perform(table, visitor, ActionRequest.model_validate_json(text))
            except QuotaError as error:
                return error
            except (VideauError, ValidationError) as error:
                await socket.send_json(SocketMessage(refusal=refusal_view(_, classified(error)[0])))
    return None
