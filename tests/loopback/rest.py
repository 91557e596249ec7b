"""The REST routes that a bot needs, by name."""

import base64
import re
import time

from tests.loopback.world import BOT_ID, BOT_USER, EPHEMERAL, Message, Response

LOGINS_A_DAY = 1000
MAX_EMOJI_BYTES = 256 * 1024

_VIEW, _SEND, _ATTACH, _SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 15, 1 << 38
_CREATE_THREADS = 1 << 35

# The name, which is also the method of `Rest` that serves it; the HTTP method; the path.
ROUTES = [
    (name, method, re.compile(path))
    for name, method, path in (
        ("callback", "POST", r"/interactions/\d+/(?P<token>[^/]+)/callback"),
        ("edit_original", "PATCH", r"/webhooks/\d+/(?P<token>[^/]+)/messages/@original"),
        ("original", "GET", r"/webhooks/\d+/(?P<token>[^/]+)/messages/@original"),
        ("delete_original", "DELETE", r"/webhooks/\d+/(?P<token>[^/]+)/messages/@original"),
        ("delete_followup", "DELETE", r"/webhooks/\d+/(?P<token>[^/]+)/messages/(?P<message>\d+)"),
        ("followup", "POST", r"/webhooks/\d+/(?P<token>[^/]+)"),
        ("post", "POST", r"/channels/(?P<channel>\d+)/messages"),
        ("edit", "PATCH", r"/channels/(?P<channel>\d+)/messages/(?P<message>\d+)"),
        ("delete", "DELETE", r"/channels/(?P<channel>\d+)/messages/(?P<message>\d+)"),
        ("thread_on_message", "POST", r"/channels/(?P<channel>\d+)/messages/\d+/threads"),
        ("delete_thread", "DELETE", r"/channels/(?P<channel>\d+)"),
        ("member", "GET", r"/guilds/(?P<guild>\d+)/members/(?P<user>\d+)"),
        ("give_role", "PUT", r"/guilds/(?P<guild>\d+)/members/(?P<user>\d+)/roles/(?P<role>\d+)"),
        ("take_role", "DELETE", r"/guilds/(?P<guild>\d+)/members/(?P<user>\d+)/roles/(?P<role>\d+)"),
        ("guild", "GET", r"/guilds/(?P<guild>\d+)"),
        ("channels", "GET", r"/guilds/(?P<guild>\d+)/channels"),
        ("channel", "GET", r"/channels/(?P<channel>\d+)"),
        ("create_thread", "POST", r"/channels/(?P<channel>\d+)/threads"),
        ("edit_thread", "PATCH", r"/channels/(?P<channel>\d+)"),
        ("active_threads", "GET", r"/guilds/(?P<guild>\d+)/threads/active"),
        ("guilds", "GET", r"/users/@me/guilds"),
        ("login", "GET", r"/users/@me"),
        ("gateway", "GET", r"/gateway/bot"),
        ("application", "GET", r"/oauth2/applications/@me"),
        ("commands", "GET", r"/applications/\d+(?:/guilds/(?P<guild>\d+))?/commands"),
        ("sync", "PUT", r"/applications/\d+(?:/guilds/(?P<guild>\d+))?/commands"),
        ("emojis", "GET", r"/applications/\d+/emojis"),
        ("create_emoji", "POST", r"/applications/\d+/emojis"),
    )
]


class Rejected(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code


class Rest:
    def __init__(self, discord):
        self._discord = discord

    def callback(self, body, token):
        interaction = self._interaction(token)
        if interaction.kind:
            raise Rejected(400, 40060)
        if time.perf_counter() - interaction.sent_at > self._discord.answer_seconds:
            raise Rejected(404, 10062)
        kind, data, message = body["type"], body.get("data") or {}, interaction.clicked
        if "uploads" in body:
            data["uploads"] = body["uploads"]
        if kind == Response.FORM:
            interaction.form = data
        elif kind in (Response.MESSAGE, Response.THINKING):
            message = self._create(interaction.channel, data)
        elif kind == Response.UPDATE:
            self._write(message, data)
        interaction.answer(kind, message)
        result = {"interaction": {"id": str(interaction.id), "type": 3}, "resource": {"type": kind}}
        if kind in (Response.MESSAGE, Response.UPDATE):
            result["interaction"]["response_message_id"] = str(message.id)
            result["resource"]["message"] = message.payload()
        return result

    def original(self, body, token):
        return _require(self._interaction(token).message).payload()

    def edit_original(self, body, token):
        return self._write(self._interaction(token).message, body).payload()

    def delete_original(self, body, token):
        self._delete(self._interaction(token).message)

    def followup(self, body, token):
        interaction = self._interaction(token)
        if not interaction.kind:
            raise Rejected(404, 10015)
        interaction.followups.append(self._create(interaction.channel, body))
        return interaction.followups[-1].payload()

    def delete_followup(self, body, token, message):
        self._delete(next((m for m in self._interaction(token).followups if m.id == int(message)), None))

    def post(self, body, channel):
        send = _SEND_IN_THREADS if self._channel(channel).parent else _SEND
        return self._create(self._channel(channel, send | _to_upload(body)), body).payload()

    def edit(self, body, channel, message):
        edited = self._channel(channel, _to_upload(body)).messages.get(int(message))
        if edited and edited.channel.archived:
            raise Rejected(400, 50083)
        return self._write(edited, body).payload()

    def delete(self, body, channel, message):
        self._delete(self._channel(channel).messages.get(int(message)))

    def thread_on_message(self, body, channel):
        return self.create_thread(body, channel)

    def delete_thread(self, body, channel):
        manage_threads = 1 << 34
        thread = self._channel(channel, manage_threads)
        thread.parent.threads.remove(thread)
        return self._discord.channels.pop(thread.id).payload

    def member(self, body, guild, user):
        if int(user) == BOT_ID:
            return self._guild(guild).bot_payload
        if member := self._guild(guild).members.get(int(user)):
            return member.payload
        raise Rejected(404, 10007)

    def give_role(self, body, guild, user, role):
        self._guild(guild).members[int(user)].roles.add(int(role))

    def take_role(self, body, guild, user, role):
        self._guild(guild).members[int(user)].roles.discard(int(role))

    def guild(self, body, guild):
        return self._guild(guild).payload() | {"channels": []}

    def channels(self, body, guild):
        return [channel.payload for channel in self._guild(guild).channels]

    def channel(self, body, channel):
        return self._channel(channel).payload

    def create_thread(self, body, channel):
        thread = self._channel(channel, _CREATE_THREADS).add_thread(body["name"])
        self._discord.gateway.emit(thread.guild.id, "THREAD_CREATE", thread.payload | {"newly_created": True})
        return thread.payload

    def edit_thread(self, body, channel):
        thread = self._channel(channel)
        thread.archived = body["archived"]
        self._discord.gateway.emit(thread.guild.id, "THREAD_UPDATE", thread.payload)
        return thread.payload

    def active_threads(self, body, guild):
        threads = [thread for channel in self._guild(guild).channels for thread in channel.threads]
        return {"threads": [thread.payload for thread in threads if not thread.archived], "members": []}

    def guilds(self, body):
        ids = sorted(id_ for id_ in self._discord.guilds if id_ > int(body.get("after", 0)))
        return [{"id": str(id_), "name": "Loopback"} for id_ in ids[: int(body.get("limit", 200))]]

    def login(self, body):
        return BOT_USER

    def gateway(self, body):
        left = LOGINS_A_DAY - self._discord.gateway.logins
        limit = {"total": LOGINS_A_DAY, "remaining": left, "reset_after": 14_400_000, "max_concurrency": 1}
        return {"url": self._discord.gateway_url(0), "shards": 1, "session_start_limit": limit}

    def application(self, body):
        texts = dict.fromkeys(("name", "description", "verify_key"), "")
        flags = {"bot_public": True, "bot_require_code_grant": False}
        usual = {"id": str(BOT_ID), "icon": None, "owner": BOT_USER, **texts, **flags}
        return usual | {"approximate_guild_count": len(self._discord.guilds)} | self._discord.application

    def commands(self, body, guild):
        listed = self._discord.commands.get(self._scope(guild), [])
        return [{"id": "1", "application_id": str(BOT_ID), "description": "", **c} for c in listed]

    def sync(self, body, guild):
        self._discord.commands[self._scope(guild)] = body
        return self.commands(None, guild)

    def emojis(self, body):
        return {"items": list(self._discord.emojis.values())}

    def create_emoji(self, body):
        name, image = body["name"], base64.b64decode(body["image"].partition(";base64,")[2])
        named_well = re.fullmatch(r"\w{2,32}", name, re.ASCII) and name not in self._discord.emojis
        if not (named_well and 0 < len(image) <= MAX_EMOJI_BYTES):
            raise Rejected(400, 50035)
        emoji = {"id": str(self._discord.new_id()), "name": name, "roles": [], "user": BOT_USER}
        self._discord.emojis[name] = emoji | {"require_colons": True, "managed": False, "animated": False}
        return self._discord.emojis[name]

    def _scope(self, guild):
        if guild and int(guild) not in self._discord.guilds:
            raise Rejected(403, 50001)
        return int(guild) if guild else None

    def _guild(self, identifier):
        if guild := self._discord.guilds.get(int(identifier)):
            return guild
        raise Rejected(404, 10004)

    def _interaction(self, token):
        if interaction := self._discord.interactions.get(token):
            return interaction
        raise Rejected(401, 50027)

    def _channel(self, identifier, needed=0):
        channel = self._discord.channels.get(int(identifier))
        if channel is None:
            raise Rejected(404, 10003)
        if not channel.permissions & _VIEW:
            raise Rejected(403, 50001)
        if needed & ~channel.permissions:
            raise Rejected(403, 50013)
        return channel

    def _create(self, channel, data):
        message = Message(channel, (data.get("flags") or 0) & EPHEMERAL)
        if not message.private:
            channel.messages[message.id] = message
        return self._write(message, data, "MESSAGE_CREATE")

    def _write(self, message, data, event="MESSAGE_UPDATE"):
        _require(message).write(data)
        if event == "MESSAGE_UPDATE":
            message.note_edit()
        if not message.private:
            self._discord.gateway.emit(message.channel.guild.id, event, message.payload())
        for listener in self._discord.on_draw:
            listener(message)
        message.channel.announce()
        return message

    def _delete(self, message):
        _require(message).deleted = True
        channel = message.channel
        if channel.messages.pop(message.id, None):
            ids = {"id": str(message.id), "channel_id": str(channel.id), "guild_id": str(channel.guild.id)}
            self._discord.gateway.emit(channel.guild.id, "MESSAGE_DELETE", ids)


def _to_upload(body):
    return _ATTACH if body.get("uploads") else 0


def _require(message):
    if message is None or message.deleted:
        raise Rejected(404, 10008)
    return message
