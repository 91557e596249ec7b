"""The REST routes that a bot needs, by name."""

import re
import time

from tests.loopback.world import BOT_ID, BOT_USER, EPHEMERAL, Message, Response

# The name, which is also the method of `Rest` that serves it; the HTTP method; the path.
ROUTES = [
    (name, method, re.compile(path))
    for name, method, path in (
        ("callback", "POST", r"/interactions/\d+/(?P<token>[^/]+)/callback"),
        ("edit_original", "PATCH", r"/webhooks/\d+/(?P<token>[^/]+)/messages/@original"),
        ("original", "GET", r"/webhooks/\d+/(?P<token>[^/]+)/messages/@original"),
        ("delete_original", "DELETE", r"/webhooks/\d+/(?P<token>[^/]+)/messages/@original"),
        ("followup", "POST", r"/webhooks/\d+/(?P<token>[^/]+)"),
        ("post", "POST", r"/channels/(?P<channel>\d+)/messages"),
        ("edit", "PATCH", r"/channels/(?P<channel>\d+)/messages/(?P<message>\d+)"),
        ("delete", "DELETE", r"/channels/(?P<channel>\d+)/messages/(?P<message>\d+)"),
        ("member", "GET", r"/guilds/(?P<guild>\d+)/members/(?P<user>\d+)"),
        ("login", "GET", r"/users/@me"),
        ("application", "GET", r"/oauth2/applications/@me"),
        ("commands", "GET", r"/applications/\d+(?:/guilds/\d+)?/commands"),
        ("sync", "PUT", r"/applications/\d+(?:/guilds/\d+)?/commands"),
    )
]


class Rejected(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code


class Rest:
    def __init__(self, discord):
        self._discord = discord
        self._commands = []

    def callback(self, body, token):
        interaction = self._interaction(token)
        if interaction.kind:
            raise Rejected(400, 40060)
        if time.perf_counter() - interaction.sent_at > self._discord.answer_seconds:
            raise Rejected(404, 10062)
        kind, data, message = body["type"], body.get("data") or {}, interaction.clicked
        if kind in (Response.MESSAGE, Response.THINKING):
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

    def post(self, body, channel):
        return self._create(self._channel(channel), body).payload()

    def edit(self, body, channel, message):
        return self._write(self._channel(channel).messages.get(int(message)), body).payload()

    def delete(self, body, channel, message):
        self._delete(self._channel(channel).messages.get(int(message)))

    def member(self, body, guild, user):
        if member := self._discord.guilds[int(guild)].members.get(int(user)):
            return member.payload
        raise Rejected(404, 10007)

    def login(self, body):
        return BOT_USER

    def application(self, body):
        texts = dict.fromkeys(("name", "description", "verify_key"), "")
        flags = {"bot_public": True, "bot_require_code_grant": False}
        return {"id": str(BOT_ID), "icon": None, "owner": BOT_USER, **texts, **flags}

    def commands(self, body):
        return self._commands

    def sync(self, body):
        self._commands = [{"id": "1", "application_id": str(BOT_ID), "description": "", **c} for c in body]
        return self._commands

    def _interaction(self, token):
        if interaction := self._discord.interactions.get(token):
            return interaction
        raise Rejected(401, 50027)

    def _channel(self, identifier):
        if channel := self._discord.channels.get(int(identifier)):
            return channel
        raise Rejected(404, 10003)

    def _create(self, channel, data):
        message = Message(channel, (data.get("flags") or 0) & EPHEMERAL)
        if not message.private:
            channel.messages[message.id] = message
        return self._write(message, data, "MESSAGE_CREATE")

    def _write(self, message, data, event="MESSAGE_UPDATE"):
        _require(message).write(data)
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


def _require(message):
    if message is None or message.deleted:
        raise Rejected(404, 10008)
    return message
