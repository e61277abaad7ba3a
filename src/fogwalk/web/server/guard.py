"""What stands between the network and the routes: who may ask, how much they may send, what a page may do."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fogwalk.web.assets import policy
from fogwalk.web.functions.requests import MAX_UPLOAD_BYTES
from fogwalk.web.server.address import is_loopback

MAX_BODY_BYTES = MAX_UPLOAD_BYTES * 4 // 3 + 4096  # a file is sent in base64

_HEADERS = [
    (b"content-security-policy", f"{policy()}; frame-ancestors 'none'".encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


class Guard:
    """A page of another site can make a browser call here, or point a name of its own at this machine."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self.app, self.is_shared = app, not is_loopback(host)
        machine = socket.gethostname().lower()
        self.names = {host.lower(), machine, f"{machine.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message.get("headers", ()))
                message["headers"] = list((dict(_HEADERS) | own).items())
            await send(message)

        refusal = self._refusal(scope)
        answer = self.app if refusal is None else JSONResponse({"error": refusal[1]}, refusal[0])
        await answer(scope, receive, send_with_policy)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, origin, length = headers.get("host", ""), headers.get("origin"), headers.get("content-length")
        if not self.answers_to(host):
            return 400, "this server does not answer to that name; use the address that it printed"
        if origin not in (None, f"http://{host}", f"https://{host}"):
            return 403, "pages of other sites may not call this server"
        if scope["path"].startswith("/api/") and headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return 403, "pages of other sites may not call this server"
        if "transfer-encoding" in headers:  # with it, a body has no limit
            return 411, "a request must state its length"
        if length and int(length) > MAX_BODY_BYTES:
            return 413, f"the site takes files of up to {MAX_UPLOAD_BYTES >> 20} MB"
        return None

    def answers_to(self, host: str) -> bool:
        """A number cannot be pointed elsewhere, so a shared server answers to any; a name must be its own."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if is_loopback(name) or not self.is_shared:
                return is_loopback(name)
            return name in self.names or bool(ip_address(name))
        except ValueError:
            return False
