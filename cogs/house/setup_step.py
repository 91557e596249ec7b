"""What a feature adds to Set up."""

from abc import ABC, abstractmethod
from functools import cache

from bot import features
from bot.runtime.language import say
from bot.service.errors import Rejected
from bot.service.house.settings import ChangedMeanwhile
from cogs.house.section import Exists, Section
from cogs.kit.layout import Item
from cogs.kit.reply import Reply
from db.guilds import HouseSettings


class SetupStep(ABC):
    """One line of the screen, with its button and its form. Declare an instance at the top level."""

    # In the ids of its button and its form.
    key: str

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    async def summary(self, settings: HouseSettings, reply: Reply) -> list[str]: ...

    @abstractmethod
    def fields(self, settings: HouseSettings, exists: Exists, channel_id: int) -> list[Item]:
        """`channel_id` is the one that is chosen for the casino."""

    @abstractmethod
    async def submit(self, reply: Reply) -> None: ...


@cache
def steps() -> dict[str, SetupStep]:
    return {step.key: step for step in features.find(lambda value: isinstance(value, SetupStep))}


class SectionStep(SetupStep):
    """A section of `/house settings` that is also a step."""

    def __init__(self, section: Section) -> None:
        self._section, self.key = section, section.key

    def title(self) -> str:
        return self._section.title()

    async def summary(self, settings: HouseSettings, reply: Reply) -> list[str]:
        return await self._section.summary(settings, reply)

    def fields(self, settings: HouseSettings, exists: Exists, channel_id: int) -> list[Item]:
        return self._section.fields(settings, exists)

    async def submit(self, reply: Reply) -> None:
        before = await reply.settings()
        try:
            await self._section.save(reply, before)
        except ChangedMeanwhile:
            raise Rejected(say("Another admin saved at the same moment. Try again.")) from None
