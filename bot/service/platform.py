"""All that the service asks of Discord. What it has to tell goes out as events."""

from collections.abc import Collection, Mapping
from typing import Protocol

MOST_LOOKED_UP = 99


class Platform(Protocol):
    def serves(self, guild_id: int) -> bool:
        """Whether a server is this process's to look after."""

    async def connected_since(self, guild_id: int) -> float | None:
        """Since when its clicks have been reaching this process without a break. None if they are not."""

    def is_in(self, guild_id: int) -> bool:
        """Whether the bot is a member of a server that this process serves."""

    def parent_of(self, channel_id: int) -> int | None:
        """The channel that an active thread hangs under."""

    async def who_left(self, guild_id: int, user_ids: Collection[int]) -> Collection[int]:
        """Those of the users who are known to have left the server."""

    async def who_is_here(
        self, guild_id: int, user_ids: Collection[int], *, required: bool
    ) -> Mapping[int, str] | None:
        """The names of those of up to `MOST_LOOKED_UP` users who are in the server.

        None if Discord does not say or, unless the answer is `required`, cannot be asked cheaply now.
        """
