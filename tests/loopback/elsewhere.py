"""Channels outside the bot's servers, shaped as in Discord's "Interaction Structure" and its notes.

None is in `discord.channels`, so only an interaction's token reaches them.
"""

from types import SimpleNamespace

from tests.loopback.world import Channel, Guild

_DM, _GROUP_DM = 1, 3
_BOT_DM, _PRIVATE_CHANNEL = 1, 2
# Embed Links, Attach Files and Mention Everyone; with the bot, Use External Emojis too.
_IN_GROUP, _WITH_BOT = 180224, 442368


class _PrivateChannel(Channel):
    def __init__(self, discord, type, recipients):
        # Events with no server go to shard 0.
        super().__init__(SimpleNamespace(id=0, discord=discord), type)
        self._recipients = [member.payload["user"] for member in recipients]

    @property
    def permissions(self):
        return _WITH_BOT if self.type == _DM else _IN_GROUP

    @property
    def payload(self):
        return {"id": str(self.id), "type": self.type, "flags": 0, "recipients": self._recipients}

    def origin(self, member):
        with_bot = self.type == _DM
        return {
            "context": _BOT_DM if with_bot else _PRIVATE_CHANNEL,
            "user": member.payload["user"],
            "authorizing_integration_owners": ({"0": "0"} if with_bot else {}) | member.install,
        }


def direct_message(discord, member):
    return _PrivateChannel(discord, _DM, [member])


def group_chat(discord):
    return _PrivateChannel(discord, _GROUP_DM, [])


def foreign_channel(discord, shard=0):
    return Channel(Guild(discord, 720_720 + shard), type=0)
