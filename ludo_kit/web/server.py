"""Runs the table on uvicorn."""

import socket

import uvicorn

from ludo_kit.table import bounds
from ludo_kit.web.mounting import TableApp


class Server(uvicorn.Server):
    def __init__(self, table: TableApp) -> None:
        self._table = table
        config = uvicorn.Config(
            self._table,
            ws="none",
            lifespan="off",
            log_level="warning",  # the access log would print the secret
            proxy_headers=False,
            server_header=False,
            limit_concurrency=bounds.CONNECTIONS,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._table.close()  # first, or a simulation would keep its request waiting
        await super().shutdown(sockets)
