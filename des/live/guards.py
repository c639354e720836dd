"""The server answers only its own pages, at an address with a secret in it."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Mapping

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "cache-control": "no-store",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}


def new_secret() -> str:
    """Return a random token for the address of a page."""
    return secrets.token_hex(16)


class Gate:
    """A gate passes a request to the app whose secret starts its path, and refuses all others.

    `hosts` are the server's own, with the port. Any other `Host` is some other site's name that
    has been pointed here, and any other `Origin` is some other site's page.
    """

    def __init__(self, apps: Mapping[str, ASGIApp], hosts: Collection[str]) -> None:
        self._apps = apps
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Route one request, and add the security headers to its response."""

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        given_secret = scope["path"].removeprefix("/").partition("/")[0]
        app = self._app_for(Headers(scope=scope), given_secret)
        await app({**scope, "root_path": f"/{given_secret}"}, receive, send_with_headers)

    def _app_for(self, headers: Headers, given_secret: str) -> ASGIApp:
        """Return the app that this secret opens, or a response that refuses the request."""
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return PlainTextResponse("This table is not served under that name.", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("This table answers only its own pages.", 403)
        for secret, app in self._apps.items():
            if secrets.compare_digest(given_secret.encode(errors="replace"), secret.encode()):
                return app
        return PlainTextResponse("Use the whole address that `tickfight table` printed.", 403)
