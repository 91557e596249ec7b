"""The service with no Discord behind it."""

from bot.service.casino import Casino


class NoDiscord:
    """A platform that is always connected, loses nobody and has no threads."""

    def serves(self, guild_id):
        return True

    is_in = serves

    async def connected_since(self, guild_id):
        return 0

    def parent_of(self, channel_id):
        return None

    async def who_left(self, guild_id, user_ids):
        return []

    async def who_is_here(self, guild_id, user_ids, *, required):
        return None

    async def roles_of(self, guild_id, user_ids):
        return None

    async def call_players(self, stored, heat):
        return stored.channel_id


def new_casino(database, clock, chance=None, listeners=()):
    return Casino(database, clock, NoDiscord(), chance, listeners)
