"""What the fault tests share."""

from simcord.interactions import base_payload
from simcord.results import InteractionResult


async def commands_at_once(club, *orders, deliveries=1):
    """Send (member, channel, command, options) at one instant, which simcord's own `slash` cannot."""
    backend, records = club.env.backend, []
    for member, channel, command, options in orders:
        name, *subcommand = command.split()
        given = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        nested = [{"name": subcommand[0], "type": 1, "options": given}] if subcommand else given
        record, payload = base_payload(
            backend,
            type=2,
            channel_id=channel.id,
            guild_id=club.guild.id,
            user_id=member.id,
            data={"id": "1", "name": name, "type": 1, "options": nested},
        )
        records.append(record)
        for _ in range(deliveries):
            backend.emit("INTERACTION_CREATE", payload)
    await club.env.settle()
    return [InteractionResult(club.env, record) for record in records]


async def bet_waiting(club, channel=None):
    """Alice's 100 wait for the deal, because Bob has yet to bet."""
    await club.start(club.bob, channel=channel)
    await club.start(club.alice, 100, channel=channel)
    assert await club.in_play() == 100
