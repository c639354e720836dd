"""These routes answer the game master's page and the players' page.

All of it runs on one event loop, so inputs are taken one at a time, with no locks.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any

import orjson
import segno
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from des.documents.problems import InputError
from des.engine.plan.formulas import FightError
from des.live import entries, limits, prompts, screens
from des.live.fight import LiveFight
from des.live.odds import LiveOdds
from des.show.pages.fight_page import PARTS, fight_page
from des.show.pages.render import render
from des.version import TABLE_LABEL

_WEB = Path(__file__).with_name("web")
_SHARED = (*PARTS, "table.css", "link.js", "board.js")
_FOR_GAME_MASTER = ("prompt.js", "field.js", "sheet.js", "setup.js", "odds.js", "table.js")
_LONG_POLL_SECONDS = 25  # how long a page waits for a change, before it asks again
_ODDS_FIGHTS = 2000
_ODDS_SLICE = 0.002  # seconds; an input waits for no more than a slice or two
_ODDS_SLICES = 100  # for each request

Screen = Callable[[LiveFight], screens.Screen]


class TableApps:
    """The two web apps of one table: the game master's, and the players', which only reads."""

    def __init__(self, live: LiveFight, players_address: str, is_shared: bool) -> None:
        """Build both apps. `is_shared` says whether other devices can reach the server."""
        self.live = live
        self._players_address = players_address
        self._is_shared = is_shared
        self._changed = asyncio.Event()  # wakes the pages that wait for a new revision
        self._screen_cache: dict[Screen, bytes] = {}
        self._odds: LiveOdds | None = None
        self.game_master = _app(
            Route("/", self._game_masters_page),
            Route("/state", self._game_masters_state),
            Route("/input", self._input, methods=["POST"]),
            Route("/preview", self._preview, methods=["POST"]),
            Route("/odds", self._work_on_odds, methods=["POST"]),
            Route("/scenario.yaml", self._scenario),
            Route("/log.jsonl", self._log),
            Route("/replay.html", self._replay),
        )
        self.players = _app(Route("/", self._players_page), Route("/state", self._players_state))

    def wake_pages(self) -> None:
        """Answer every page that is waiting for the table to change."""
        self._changed.set()
        self._changed = asyncio.Event()  # for those that wait for the change after this

    async def _game_masters_page(self, request: Request) -> Response:
        """Serve the game master's page, with a QR code of the players' address."""
        page = render(
            "table.html",
            (*_SHARED, *_FOR_GAME_MASTER),
            live_from=_WEB,
            players=self._players_address,
            code=segno.make(self._players_address).svg_data_uri(scale=5, light="white"),
            is_shared=self._is_shared,
            path=self.live.path,
        )
        return HTMLResponse(page.encode(errors="replace"))

    async def _players_page(self, request: Request) -> Response:
        """Serve the players' page."""
        return HTMLResponse(render("players.html", (*_SHARED, "players.js"), live_from=_WEB))

    async def _game_masters_state(self, request: Request) -> Response:
        """Serve the state of the game master's screen."""
        return await self._state(request, screens.for_game_master)

    async def _players_state(self, request: Request) -> Response:
        """Serve the state of the players' screen."""
        return await self._state(request, screens.for_the_players)

    async def _state(self, request: Request, screen: Screen) -> Response:
        """Serve a screen's state, by long polling.

        The page names the revision that it has. If that is current, the answer waits for a change.
        """
        seen_revision = request.query_params.get("after")
        if seen_revision == str(self.live.revision):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _LONG_POLL_SECONDS)
            await asyncio.sleep(0.05)  # the page that gave the input goes first
        if seen_revision == str(self.live.revision):  # still no change, so the page asks again
            return Response(status_code=HTTPStatus.NO_CONTENT)
        return self._screen_response(screen)

    async def _input(self, request: Request) -> Response:
        """Take an input, an undo or a redo, and answer with the new state."""
        fields = await self._read_json(request)
        do = fields.pop("do", None)
        if do == "undo":
            self.live.undo()
        elif do == "redo":
            self.live.redo()
        else:
            self.live.give(do, **fields)
        self._screen_cache = {}
        self._odds = None
        self.wake_pages()
        return self._screen_response(screens.for_game_master)

    async def _preview(self, request: Request) -> Response:
        """Answer with what an order would do, without giving it."""
        entry = entries.read_entry(await self._read_json(request))
        if not isinstance(entry, entries.Give):
            raise HTTPException(HTTPStatus.UNPROCESSABLE_ENTITY, "only an order has a preview")
        preview = prompts.preview(self.live.playing(), entry)
        return _json(preview | {"bars": screens.coloured(preview["bars"])})

    async def _work_on_odds(self, request: Request) -> Response:
        """Play more fights for the odds, and answer with the figures so far.

        The page asks again for as long as it wants better odds, so nothing runs unwatched.
        """
        await self._read_json(request)  # only to check the request and its revision
        if self._odds is None:
            self._odds = self.live.begin_odds()
        odds = self._odds
        for _ in range(_ODDS_SLICES):
            is_current = odds is self._odds  # an input may have arrived between slices
            if is_current and odds.fights < _ODDS_FIGHTS:
                odds.work(_ODDS_FIGHTS, _ODDS_SLICE)
                await asyncio.sleep(0)  # lets other requests in
        return _json(odds.to_dict() | {"settled": odds.fights >= _ODDS_FIGHTS})

    async def _scenario(self, request: Request) -> Response:
        """Serve the encounter as a scenario file."""
        return _download(self.live.scenario_yaml().encode(), "application/yaml")

    async def _log(self, request: Request) -> Response:
        """Serve the fight so far as a log file."""
        return _download(self.live.log(), "application/jsonl")

    async def _replay(self, request: Request) -> Response:
        """Serve the fight so far as a page with a replay."""
        live = self.live
        page = fight_page(live.scenario, live.seed, 0, live.logged_events(), TABLE_LABEL)
        return HTMLResponse(page.encode(errors="replace"))

    def _screen_response(self, screen: Screen) -> Response:
        """Return a screen's state as a response, cached until the next input."""
        if screen not in self._screen_cache:
            self._screen_cache[screen] = orjson.dumps(screen(self.live))
        return Response(self._screen_cache[screen], media_type="application/json")

    async def _read_json(self, request: Request) -> dict[str, Any]:
        """Return a request's JSON.

        It must name the table's current revision, so that a request sent twice counts once.
        """
        if request.headers.get("content-type") != "application/json":
            raise HTTPException(415, "a request is JSON")
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.BODY_BYTES:
                raise HTTPException(413, f"a request has a limit of {limits.BODY_BYTES:,} bytes")
        try:
            fields = orjson.loads(body)
        except orjson.JSONDecodeError:
            fields = None
        if not isinstance(fields, dict):
            raise HTTPException(400, "a request is one JSON object")
        if fields.pop("revision", None) != self.live.revision:
            raise HTTPException(409, "the table has moved on since this page last showed it")
        return fields


def _app(*routes: Route) -> Starlette:
    """Build a web app that answers errors with JSON."""
    errors = (HTTPException, InputError, FightError, OSError)
    return Starlette(routes=routes, exception_handlers=dict.fromkeys(errors, _refusal))


async def _refusal(request: Request, error: Exception) -> Response:
    """Turn an error into a JSON response with a fitting status."""
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    if isinstance(error, OSError):
        return _json(
            {"error": f"that could not be saved, so it is not done: {error.strerror}"},
            HTTPStatus.INSUFFICIENT_STORAGE,
        )
    return _json({"error": str(error)}, HTTPStatus.UNPROCESSABLE_ENTITY)


def _json(value: object, status: int = 200) -> Response:
    """Return a value as a JSON response."""
    return Response(orjson.dumps(value), status, media_type="application/json")


def _download(content: bytes, media_type: str) -> Response:
    """Return a response that the browser saves as a file."""
    return Response(content, headers={"content-disposition": "attachment"}, media_type=media_type)
