"""`redirect.py API GATEWAY ARGUMENT…`: keep this process to the loopback, then be `holecard ARGUMENT…`.

If the first argument is a Python file, that is run instead.
"""

import os
import runpy
import socket
import sys
from contextlib import suppress

import discord
import yarl


class LeftTheLoopback(BaseException):
    """Not an `Exception`, so that nothing takes it for an outage and tries again."""


def redirect(api, gateway, patch=setattr):
    """Point discord.py at the loopback, and refuse every other host but the tests' PostgreSQL."""
    patch(discord.http.Route, "BASE", api)
    patch(discord.Asset, "BASE", api)
    patch(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(gateway))

    allowed = {None, "127.0.0.1", "::1", "localhost"}
    allowed.add(yarl.URL(os.environ.get("HOLECARD_TEST_POSTGRES", "")).host)
    look_up, connect = socket.getaddrinfo, socket.socket.connect

    def require(host):
        if host not in allowed:
            raise LeftTheLoopback(host)

    def guarded_look_up(host, *arguments, **options):
        require(host)
        found = look_up(host, *arguments, **options)
        allowed.update(address[0] for *_, address in found)
        return found

    def guarded_connect(self, address):
        if self.family in (socket.AF_INET, socket.AF_INET6):
            require(address[0])
        return connect(self, address)

    patch(socket, "getaddrinfo", guarded_look_up)
    patch(socket.socket, "connect", guarded_connect)
    with suppress(ImportError):
        import uvloop

        # It looks up and connects in C, past the two guards above.
        class GuardedLoop(uvloop.Loop):
            async def getaddrinfo(self, *arguments, **options):
                return guarded_look_up(*arguments, **options)

            async def sock_connect(self, sock, address):
                require(address[0])
                return await super().sock_connect(sock, address)

            async def create_connection(self, protocol_factory, host=None, *arguments, **options):
                require(host)
                return await super().create_connection(protocol_factory, host, *arguments, **options)

        patch(uvloop, "new_event_loop", GuardedLoop)


if __name__ == "__main__":
    api, gateway, *arguments = sys.argv[1:]
    redirect(api, gateway)
    if arguments and arguments[0].endswith(".py"):
        sys.argv = arguments
        runpy.run_path(arguments[0], run_name="__main__")
    else:
        sys.argv = ["holecard", *arguments]
        runpy.run_module("holecard", run_name="__main__")
