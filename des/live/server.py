"""This module runs the web server for a table's pages."""

from __future__ import annotations

import socket
from ipaddress import IPv4Address

import ifaddr
import uvicorn

from des.documents.problems import input_error
from des.live import limits
from des.live.app import TableApps
from des.live.fight import LiveFight
from des.live.guards import Gate, new_secret

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


class TableServer(uvicorn.Server):
    """A table's web server. It listens once it is made, and answers once `serve_table` is called.

    With `share`, other devices on the network can reach it. Port 0 is any that is free.
    """

    def __init__(self, live: LiveFight, port: int = 0, share: bool = False) -> None:
        """Open the socket, make a secret address for each page, and configure uvicorn."""
        try:
            self.socket = socket.create_server((EVERYWHERE if share else LOOPBACK, port))
        except OSError as error:
            cause = f"cannot listen on port {port}: {error.strerror}"
            raise input_error(None, cause, "Choose another, or leave --port out") from None
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        _, port = self.socket.getsockname()  # the real one, if 0 was asked for
        lan_hosts = _own_addresses() if share else []
        master_secret, players_secret = new_secret(), new_secret()
        self.address = f"http://{LOOPBACK}:{port}/{master_secret}/"
        self.shared_addresses = [f"http://{host}:{port}/{master_secret}/" for host in lan_hosts]
        self.players_addresses = [
            f"http://{host}:{port}/{players_secret}/" for host in lan_hosts or [LOOPBACK]
        ]
        self._apps = apps = TableApps(live, self.players_addresses[0], share)
        # A browser leaves port 80 out of its `Host` header.
        hosts = [
            f"{host}:{port}".removesuffix(":80") for host in (LOOPBACK, "localhost", *lan_hosts)
        ]
        config = uvicorn.Config(
            Gate({master_secret: apps.game_master, players_secret: apps.players}, hosts),
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,  # a path holds a secret
            proxy_headers=False,
            server_header=False,
            limit_concurrency=limits.CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def serve_table(self) -> None:
        """Serve the pages until the process is interrupted, or `should_exit` is set."""
        with self.socket:
            self.run([self.socket])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Answer the pages that are waiting, and stop the server."""
        self._apps.wake_pages()  # or each would be waited for
        await super().shutdown(sockets)


def _own_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, with those of a home network first."""
    all_ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    ipv4 = [IPv4Address(ip) for ip in all_ips if isinstance(ip, str)]  # IPv6 ones are tuples
    usable = [str(ip) for ip in ipv4 if not ip.is_loopback and not ip.is_link_local]
    return sorted(usable, key=lambda ip: not ip.startswith("192.168."))
