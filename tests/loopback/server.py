"""The loopback Discord itself: its socket, its faults and the processes that it has started."""

import asyncio
import json
import re
import time
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass

from aiohttp import web

from tests.loopback.gateway import Gateway
from tests.loopback.process import BotProcess
from tests.loopback.rest import ROUTES, Rejected, Rest
from tests.loopback.world import ANSWER_SECONDS, TOKEN, Channel, Clock, Guild, until

_API = "/api/v10"


@dataclass
class Fault:
    status: int | None
    route: str | None = None
    channel: Channel | None = None
    # None is until it is removed.
    times: int | None = 1
    code: int = 0
    retry_after: float = 0.1
    # Before the request takes effect: seconds, or a function that gives them.
    delay: object = 0
    # The request takes effect, and only its answer is the error.
    applied: bool = False
    only_uploads: bool = False
    # The seconds between its taking effect and its answer.
    late: float = 0


class Discord:
    def __init__(self, answer_seconds=ANSWER_SECONDS, *, latency=None, channel_limit=None):
        self.answer_seconds, self.latency, self.channel_limit = answer_seconds, latency, channel_limit
        self.clock = Clock()
        self.new_id = self.clock.new_id
        # What the Developer Portal was told; the commands by server, with None for global; emojis by name.
        self.application, self.commands, self.emojis = {}, {}, {}
        self.guilds, self.channels, self.interactions = {}, {}, {}
        self.gateway, self._rest = Gateway(self), Rest(self)
        self.faults, self.on_draw, self.on_dispatch = [], [], []
        self.calls = Counter()
        # When each call with the bot's token came. Discord takes 50 of those a second.
        self.limited_calls = []
        self._processes, self._attachments = [], {}

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self._address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        for process in self._processes:
            await process.kill()
        await self._runner.cleanup()

    @property
    def syncs(self):
        return self.calls["PUT", "sync", 200]

    @property
    def most_calls_in_a_second(self):
        times = self.limited_calls
        return max((bisect_left(times, at + 1) - index for index, at in enumerate(times)), default=0)

    def add_guild(self):
        guild = Guild(self, len(self.guilds))
        self.guilds[guild.id] = guild
        return guild

    def inject(self, status=None, **options):
        self.faults.append(Fault(status, **options))
        return self.faults[-1]

    def attach(self, content):
        """Serve a member's upload, and give its address."""
        path = f"/attachments/{self.new_id()}"
        self._attachments[path] = content
        return f"http://{self._address}{path}"

    def gateway_url(self, process):
        return f"ws://{self._address}/gateway/{process}"

    @property
    def api_url(self):
        return f"http://{self._address}{_API}"

    async def spawn(self, folder, *arguments, script=None, stdin=asyncio.subprocess.DEVNULL, **settings):
        """Start a bot, or `holecard` with these arguments, and do not wait for it."""
        number = len(self._processes)
        urls = (self.api_url, self.gateway_url(number))
        process = BotProcess(number, folder / f"bot-{number}.log")
        self._processes.append(process)
        arguments = [script] if script else arguments or ["run"]
        await process.start(folder, urls, arguments, {"DISCORD_TOKEN": TOKEN, **settings}, stdin)
        return process

    async def launch(self, folder, *, script=None, **settings):
        """Start a bot, and wait until each of its shards has been sent READY."""
        process = await self.spawn(folder, script=script, **settings)
        named = str(settings.get("SHARD_IDS", "")).replace(",", " ").split()
        shards = len(named) or int(settings.get("SHARD_COUNT", 1))

        def connected():
            assert process.status is None, process.log
            return sum(session.process == process.number for session in self.gateway.sessions) == shards

        await until(connected, seconds=600)
        return process

    async def _serve(self, request):
        if request.path.startswith("/gateway/"):
            return await self.gateway.serve(request, int(request.path.split("/")[2]))
        if request.path in self._attachments:
            return web.Response(body=self._attachments[request.path])
        response = await self._serve_api(request)
        response.headers["Date"] = self.clock.date()
        return response

    async def _serve_api(self, request):
        path = request.path.removeprefix(_API)
        for name, method, pattern in ROUTES:
            if method == request.method and (match := pattern.fullmatch(path)):
                try:
                    body = (
                        request.query
                        if method == "GET"
                        else _payload(await request.read(), request.content_type)
                    )
                except ConnectionError:
                    # The bot was killed as it sent this.
                    return web.Response(status=400)
                response = await self._paced(request, name, body, match.groupdict())
                self.calls[method, name, response.status] += 1
                return response
        self.calls[request.method, path, 404] += 1
        return _json({"message": "404: Not Found", "code": 0}, 404)

    async def _paced(self, request, route, body, parts):
        if "token" not in parts:
            self.limited_calls.append(time.monotonic())
        wait, headers = 0, {}
        if self.channel_limit:
            wait, headers = self.channel_limit.count(route, parts.get("channel"), self.clock.now())
        before, after = self.latency.draw() if self.latency else (0, 0)
        if before:
            await asyncio.sleep(before)
        if wait:
            limited = {"message": "You are being rate limited.", "retry_after": wait, "global": False}
            response = _json(limited, 429)
        else:
            response = await self._answer(request, route, body, parts)
        if after:
            await asyncio.sleep(after)
        response.headers.update(headers)
        return response

    async def _answer(self, request, route, body, parts):
        if "token" not in parts and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        fault = self._fault(route, body, parts) if self.faults else None
        if fault and fault.delay:
            await asyncio.sleep(fault.delay() if callable(fault.delay) else fault.delay)
        if not (fault and fault.status) or fault.applied:
            try:
                result = getattr(self._rest, route)(body, **parts)
            except Rejected as rejection:
                return _json({"message": "Rejected", "code": rejection.code}, rejection.status)
        if fault and fault.late:
            await asyncio.sleep(fault.late)
        if fault and fault.status:
            error = {"message": "Injected", "code": fault.code, "retry_after": fault.retry_after}
            return _json(error, fault.status)
        return web.Response(status=204) if result is None else _json(result)

    def _fault(self, route, body, parts):
        interaction = self.interactions.get(parts.get("token"))
        channel = interaction.channel if interaction else self.channels.get(int(parts.get("channel", 0)))
        for fault in self.faults:
            if fault.only_uploads and "uploads" not in (body or ()):
                continue
            if fault.route in (None, route) and fault.channel in (None, channel) and fault.times != 0:
                fault.times = fault.times and fault.times - 1
                return fault
        return None


def _payload(body, content_type):
    """The JSON, with any files under `uploads`."""
    if content_type != "multipart/form-data":
        return json.loads(body) if body else None
    # Split here, because a MIME parser would cost the load benchmarks more than the rest of the call.
    boundary = body[: body.index(b"\r\n")]
    (_, first), *files = (part.split(b"\r\n\r\n", 1) for part in body.split(b"\r\n" + boundary)[:-1])
    uploads = {re.search(rb'filename="(.*?)"', head)[1].decode(): content for head, content in files}
    return json.loads(first) | {"uploads": uploads}


def _json(payload, status=200):
    # discord.py wants exactly this type, and takes a 429 without `Via` for a ban. Without the limits,
    # it would send a route's requests one at a time.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    headers |= {"X-RateLimit-Limit": "1000", "X-RateLimit-Remaining": "999", "X-RateLimit-Reset-After": "1"}
    return web.Response(body=json.dumps(payload).encode(), status=status, headers=headers)
