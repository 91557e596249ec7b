"""What `/house settings` is made of. A feature with only numbers and switches needs none of this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from bot.runtime.hooks import Hook
from bot.runtime.language import LazyText
from bot.service.house.settings import amend
from cogs.kit.layout import Item
from cogs.kit.reply import Reply
from db.guilds import HouseSettings

# Whether a channel or a role is still there.
Exists = Callable[[int], bool]


class Section(ABC):
    """One page of the settings, with its form. Declare an instance at the top level."""

    def __init__(self, key: str, title: LazyText, about: LazyText) -> None:
        """The `key` is in the ids of its button and its form. In the menu, `about` is under the title."""
        self.key, self.title, self.about = key, title, about

    def form_title(self, settings: HouseSettings) -> str:
        return self.title()

    @abstractmethod
    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        """Five at most, filled in with the settings as they are."""

    @abstractmethod
    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        """The settings that a sent form asks for."""

    async def save(self, reply: Reply, before: HouseSettings) -> HouseSettings:
        return await store(reply, before, await self.read(reply, before))

    @abstractmethod
    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        """With no `reply`, they are for the log of a change, and tell only the settings."""

    async def summary(self, settings: HouseSettings, reply: Reply) -> list[str]:
        """For the first screen. What is seldom changed has none, and is only in the menu."""
        return []


class SettingsRow(Hook[[HouseSettings], tuple[str, list[str], Item]]):
    """For the top of the first screen: a title, its lines and a button of its own."""


class SettingsWarning(Hook[[HouseSettings], Iterable[str]]):
    """Sentences about settings that are allowed, but unwise."""


def titled_line(title: str, lines: Iterable[str]) -> str:
    return " · ".join([f"**{title}**", *lines])


async def store(reply: Reply, before: HouseSettings, after: HouseSettings) -> HouseSettings:
    """Raises `ChangedMeanwhile` unless the settings are still as `before`."""
    caller = reply.caller
    return await amend(reply.bot.casino, caller.guild_id, lambda _: after, before, caller.player.id)
