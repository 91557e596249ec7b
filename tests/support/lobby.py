"""Adding the bot to a server, and the lobby's message."""

from simcord.backend.serializers import guild_create_payload

from bot.service.house.settings import amend


async def add_the_bot(club, guild=None):
    """simcord announces every server as available, and none as joined."""
    backend = club.env.backend
    payload = guild_create_payload(backend, backend.get_guild((guild or club.guild).id))
    backend.emit("GUILD_CREATE", payload | {"unavailable": None})
    await club.env.settle()


async def as_the_bot(club, action):
    """Only the bot's own timers follow simulated time, and only its own tasks are waited for."""
    bot = club.env.bot

    async def act(*_):
        bot.remove_listener(act, "on_guild_update")
        await action()

    bot.add_listener(act, "on_guild_update")
    club.env.backend.edit_guild(club.guild.id, {"name": club.guild.name})
    await club.env.settle()


async def change_settings(club, guild=None, **changes):
    guild_id = (guild or club.guild).id
    await as_the_bot(club, lambda: amend(club.casino, guild_id, lambda settings: settings.changed(**changes)))


async def put_lobby(club, channel):
    await change_settings(club, channel and channel.guild, lobby_channel=channel and channel.id)
