"""The demo's web site. It is a reverse proxy for simcord's preview.

The preview is made for tests: it shows a change only when told to, refuses an action while it is busy or
once it has shown a newer state, and may then hang. So here clicks and timers take turns, and an
action is brought up to date before it is passed on.
"""

import asyncio
import json
import socket
from collections import OrderedDict
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from importlib.resources import files

import aiohttp
from aiohttp import web
from aiohttp.typedefs import Handler
from simcord import ChannelHandle, SetupError
from simcord.preview import Preview

from bot import verify_page
from bot.demo.clock import DemoClock
from bot.demo.state import ASSET_PREFIX, Json, controls, offer_emojis, uploaded_picture
from bot.demo.typed import NotUnderstood, read_command
from bot.runtime.taps import SECOND_TAP_SECONDS

VERIFY_PATH = "/verify.html"
_OWN_FILES = {"demo.js": "text/javascript", "demo.css": "text/css"}
_OWN_TAGS = b'<link rel="stylesheet" href="/demo.css"><script src="/demo.js"></script></head>'
_TICK_SECONDS = 0.1
# A page polls twice a second, and then fetches the new pictures.
_PICTURE_SECONDS = 0.2
_LONGEST_WAIT_FOR_PAGE = 2
# The least that Discord takes to answer a tap.
_ANSWER_SECONDS = 0.35
_TAPS = ("click", "select")
_STATES_KEPT = 200
# The preview's own limit.
_LARGEST_UPLOAD = 26 * 2**20


class Site:
    def __init__(self, preview: Preview, clock: DemoClock, member_ids: Mapping[str, int]) -> None:
        self._preview, self._clock, self._member_ids = preview, clock, member_ids
        self._channel = preview.channel
        self._client = aiohttp.ClientSession(preview.url.partition("#")[0])
        self._lock = asyncio.Lock()
        self._calls_shown = 0
        self._page_has_seen = asyncio.Event()
        self._page_has_seen.set()
        # By page and revision: each control's place, and its custom id.
        self._controls_shown: OrderedDict[tuple[str, int], dict[str, str]] = OrderedDict()

    @asynccontextmanager
    async def serve(self, listener: socket.socket) -> AsyncIterator[None]:
        app = web.Application(middlewares=[_local_only], client_max_size=_LARGEST_UPLOAD)
        app.router.add_get("/", self._index)
        app.router.add_get(VERIFY_PATH, _verify_page)
        for name in _OWN_FILES:
            app.router.add_get(f"/{name}", _own_file)
        app.router.add_get("/api/state", self._state)
        app.router.add_post("/api/pages", self._open_page)
        app.router.add_post("/api/action", self._action)
        app.router.add_get(f"/api/assets/{ASSET_PREFIX}{{name}}", self._emoji)
        app.router.add_get("/api/assets/{id}", self._picture)
        app.router.add_route("*", "/{path:.*}", self._forward)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        timers = asyncio.create_task(self._fire_timers())
        try:
            await web.SockSite(runner, listener).start()
            yield
        finally:
            timers.cancel()
            await runner.cleanup()
            await self._client.close()

    async def _fire_timers(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS if self._clock.due.empty() else 0)
            timer = None if self._clock.due.empty() else self._clock.due.get_nowait()
            if timer and not timer.cancelled:
                # So that no edit replaces one that has not been on the screen.
                seen = self._page_has_seen
                with suppress(TimeoutError):
                    await asyncio.wait_for(seen.wait(), _LONGEST_WAIT_FOR_PAGE)
                seen.set()
            async with self._lock:
                self._sync_clocks(simulated=timer is not None and not timer.cancelled)
                if timer:
                    asyncio.get_running_loop().call_soon(timer.fire)
                await self._show_changes(settle=timer is not None)

    def _sync_clocks(self, *, simulated: bool) -> None:
        if simulated:
            self._clock.set_simulated_time(self._preview.env)
        # The instant that the page counts a deadline down from.
        self._preview.capture_time = datetime.fromtimestamp(self._clock.now(), UTC)

    async def _show_changes(self, *, settle: bool = False) -> None:
        env = self._preview.env
        # A bot too slow to settle is tried again at the next tick. An ended preview has nothing to show.
        with suppress(TimeoutError, SetupError):
            if settle:
                await env.settle()
            if len(env.http_requests) != self._calls_shown:
                await self._preview.refresh()
                self._calls_shown = len(env.http_requests)
                self._page_has_seen = asyncio.Event()

    async def _index(self, request: web.Request) -> web.Response:
        response = await self._forward(request)
        response.body = _content(response).replace(b"</head>", _OWN_TAGS)
        return response

    async def _picture(self, request: web.Request) -> web.Response:
        """As the bot sent it. The preview's own copy takes longer to make than a dealer's beat lasts."""
        return await self._forward(request.clone(rel_url=request.rel_url.with_query(download=1)))

    async def _emoji(self, request: web.Request) -> web.Response:
        picture = uploaded_picture(self._preview.env.http_requests, request.match_info["name"])
        return web.Response(status=200 if picture else 404, body=picture, content_type="image/png")

    def _channels(self) -> dict[str, ChannelHandle]:
        return {str(each.id): each for each in (self._channel, *self._channel.threads)}

    def _go_to(self, channel_id: str | None) -> None:
        """The preview opens pages and runs commands in one channel, and has no way into a thread."""
        self._preview.channel = self._channels().get(channel_id or "", self._channel)

    async def _open_page(self, request: web.Request) -> web.Response:
        async with self._lock:
            self._go_to(request.headers.get("X-Demo-Channel"))
            return await self._state(request)

    async def _state(self, request: web.Request) -> web.Response:
        seen = self._page_has_seen
        response = await self._forward(request)
        if response.status == 200:
            state = json.loads(_content(response))
            page, _ = shown = state["context"]["id"], state["publishedRevision"]
            before = next(
                (each for key, each in reversed(self._controls_shown.items()) if key[0] == page), None
            )
            self._controls_shown[shown] = controls(state["messages"])
            if self._controls_shown[shown] != before:
                response.headers["X-Demo-Redrawn"] = "true"
            self._controls_shown.move_to_end(shown)
            if len(self._controls_shown) > _STATES_KEPT:
                self._controls_shown.popitem(last=False)
            asyncio.get_running_loop().call_later(_PICTURE_SECONDS, seen.set)
            offer_emojis(state)
            names = {id_: each.name for id_, each in self._channels().items()}
            response.headers["X-Demo-Channels"] = json.dumps({"shown": state["channelId"], "names": names})
            response.body = json.dumps(state).encode()
        return response

    async def _action(self, request: web.Request) -> web.Response:
        arrived = self._clock.now()
        async with self._lock:
            try:
                # simcord timestamps an edit well before the page shows it. Its clock is held for a tap made
                # just after a redraw, so that the bot sees a double tap as it would on Discord.
                on_show = float(request.headers.get("X-Demo-Seconds-On-Show", "inf"))
                self._sync_clocks(simulated=on_show >= SECOND_TAP_SECONDS)
                await self._show_changes()
                action = await request.json()
                state = await self._read(request, "/api/state")
                if state["status"] == "stale":
                    # An earlier action took too long, and the preview takes no other until it is refreshed.
                    await self._preview.refresh()
                    state = await self._read(request, "/api/state")
                self._go_to(state["channelId"])
                self._retarget(action, state)
                notice = await self._run_if_typed(request, action)
            except (ValueError, KeyError, TypeError, aiohttp.ClientError, TimeoutError):
                # The preview knows best how to refuse it.
                return await self._forward(request)
            response = await self._forward(request, json.dumps(action).encode())
            await self._show_changes()
        if action["kind"] in _TAPS:
            await asyncio.sleep(arrived + _ANSWER_SECONDS - self._clock.now())
        if notice:
            response.headers["X-Demo-Notice"] = json.dumps(notice)
        return response

    def _retarget(self, action: Json, state: Json) -> None:
        """A tap counts if the button that was tapped is still there. It never lands on another one."""
        if action["kind"] in _TAPS:
            shown = self._controls_shown.get((state["context"]["id"], action["published_revision"]), {})
            tapped = shown.get(action["control_key"])
            now = controls(state["messages"].get(action["target_id"])).items()
            place = next((place for place, custom_id in now if custom_id == tapped), None)
            if place is None:
                return
            action["control_key"] = place
        action["published_revision"] = state["publishedRevision"]

    async def _run_if_typed(self, request: web.Request, action: Json) -> str | None:
        """Turn a typed command's chat message into the command. For a wrong one, give what to say."""
        if action["kind"] == "send_message":
            commands = (await self._read(request, "/api/commands"))["entries"]
            try:
                action |= read_command(action["content"], commands, self._member_ids) or {}
            except NotUnderstood as mistake:
                # The preview refuses an empty message, and the page keeps what was typed.
                action["content"] = ""
                return str(mistake)
        return None

    async def _read(self, request: web.Request, path: str) -> Json:
        async with self._client.get(path, headers=_headers(request), raise_for_status=True) as answer:
            found: Json = await answer.json()
            return found

    async def _forward(self, request: web.Request, body: bytes | None = None) -> web.Response:
        body = body or await request.read()
        try:
            async with self._client.request(
                request.method, request.rel_url, data=body, headers=_headers(request)
            ) as answer:
                headers = {name: value for name, value in answer.headers.items() if name != "Content-Length"}
                return web.Response(status=answer.status, headers=headers, body=await answer.read())
        except aiohttp.ClientError:
            raise web.HTTPBadGateway(text="The demo has ended.") from None


@web.middleware
async def _local_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The preview makes these checks too, but all that it gets from here looks local."""
    origin = f"http://{request.host}"
    if request.url.host not in ("127.0.0.1", "localhost") or request.headers.get("Origin", origin) != origin:
        raise web.HTTPForbidden
    return await handler(request)


async def _verify_page(request: web.Request) -> web.Response:
    return web.Response(body=verify_page.page(), content_type="text/html")


async def _own_file(request: web.Request) -> web.Response:
    name = request.url.name
    return web.Response(body=files("bot.demo").joinpath(name).read_bytes(), content_type=_OWN_FILES[name])


def _headers(request: web.Request) -> dict[str, str]:
    passed = ("X-Simcord-Capability", "X-Simcord-Context", "Content-Type")
    return {name: request.headers[name] for name in passed if name in request.headers}


def _content(response: web.Response) -> bytes:
    assert isinstance(response.body, bytes)
    return response.body
