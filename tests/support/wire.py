"""A loopback wire to the tests' PostgreSQL, which can freeze or break at a chosen word."""

import asyncio
from contextlib import suppress

from sqlalchemy import make_url

from tests.support.postgres import with_parts


class Wire:
    def __init__(self, url):
        self._far_url = url
        self._word = self._fault = None
        self._ends = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        # In the clear, so that the words can be seen.
        self.url = with_parts(self._far_url, host="127.0.0.1", port=port, query={"sslmode": "disable"})
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for end in self._ends:
            end.close()

    def fail_at(self, word, fault):
        """Once, when the client sends `word`: "freeze", "lose the request" or "lose the answer"."""
        self._word, self._fault = word, fault

    async def _carry(self, from_client, to_client):
        far = make_url(self._far_url)
        from_server, to_server = await asyncio.open_connection(far.host, far.port or 5432)
        self._ends += [to_client, to_server]
        fault = None

        async def requests():
            nonlocal fault
            while data := await from_client.read(65536):
                if self._word is not None and self._word in data:
                    fault, self._word = self._fault, None
                if fault == "lose the request":
                    break
                if fault != "freeze":
                    to_server.write(data)
            # Across a frozen wire, the server never learns that the client has gone.
            if fault != "freeze":
                to_server.close()

        async def answers():
            while (data := await from_server.read(65536)) and fault != "lose the answer":
                if fault is None:
                    to_client.write(data)
            if fault != "freeze":
                to_client.close()

        with suppress(ConnectionError):
            await asyncio.gather(requests(), answers())
