"""The base of every cog, and the one path by which a command or click is answered."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine
from functools import cache, wraps
from typing import Annotated, Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

import discord
from discord.ext import commands
from pydantic import Field, TypeAdapter

from blackjack.errors import Refusal
from blackjack.table.commands import AlreadyDone
from bot.client import Holecard
from bot.command_list import for_personal_play
from bot.runtime import logs
from bot.runtime.gate import TooFast
from bot.runtime.language import say
from bot.service.casino import Casino
from bot.service.errors import NeedsServer
from cogs.kit.layout import Layout
from cogs.kit.permissions import require_admin
from cogs.kit.refusals import answer_to
from cogs.kit.reply import DISCORD_FAULTS, Interaction, Reply, books_for, describe
from db.errors import CommitUnknown, StorageError

P = ParamSpec("P")
C = TypeVar("C", bound=commands.Cog)
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

# For a number in a button's id: what a database column can hold, and a page or count.
Id = Annotated[int, Field(ge=0, lt=2**63)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
HEAVY_ACTIONS = 15

log = logs.Log(__name__)


@cache
def _members_of(kind: type) -> list[tuple[str, object]]:
    return inspect.getmembers(kind)


class Feature(commands.Cog):
    def __init__(self, bot: Holecard) -> None:
        self.bot = bot

    @property
    def casino(self) -> Casino:
        return self.bot.casino

    def methods(self, wanted: Callable[[object], bool]) -> list[Any]:
        return [getattr(self, name) for name, member in _members_of(type(self)) if wanted(member)]

    def cog(self, kind: type[C]) -> C:
        found = self.bot.get_cog(kind.__cog_name__)
        assert isinstance(found, kind)
        return found

    async def cog_load(self) -> None:
        for method in self.methods(lambda member: hasattr(member, "subcommand")):
            group, name = method.subcommand.split()
            getattr(self.bot, group).command(name=name)(method)


class Route(NamedTuple):
    name: str
    admin: bool
    arguments: TypeAdapter[tuple[Any, ...]]


def on_click(name: str, *, admin: bool = False) -> Callable[[Handler], Handler]:
    """Send a method a route's buttons, menus and forms. The id's parts become its annotated arguments."""

    def mark(method: Handler) -> Handler:
        kinds = tuple(parameter.annotation for parameter in inspect.signature(method).parameters.values())[2:]
        method.route = Route(name, admin, TypeAdapter(tuple[kinds]))  # type: ignore[attr-defined,valid-type]
        return method

    return mark


def subcommand(name: str) -> Callable[[Handler], Handler]:
    """Offer a method as, say, "blackjack help", described by its docstring. "house" ones are for admins."""

    def mark(method: Any) -> Any:
        callback: Any = answers(method, admin=name.startswith("house "))
        callback.subcommand = name
        return callback

    return mark


def heavy(method: Handler) -> Handler:
    """For a handler that can take long: it counts as many actions. It is the last decorator."""

    @wraps(method)
    async def metered(cog: Feature, reply: Reply, /, *args: object, **kwargs: object) -> None:
        user_id = reply.interaction.user.id
        one_at_a_time = cog.casino.lock((heavy, user_id))
        if one_at_a_time.locked() or not cog.bot.gate.admits(user_id, cog.casino.clock.now(), HEAVY_ACTIONS):
            raise TooFast
        async with one_at_a_time:
            await method(cog, reply, *args, **kwargs)

    return cast(Handler, metered)


def answers(
    method: Callable[Concatenate[C, Reply, P], Awaitable[None]], *, admin: bool = False
) -> Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]]:
    """Make a slash command's callback of a method that takes a `Reply`."""

    @wraps(method)
    async def callback(cog: C, interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        async def handler(reply: Reply) -> None:
            if reply.personal and not for_personal_play(interaction.command):
                raise NeedsServer
            if admin:
                require_admin(reply)
            await method(cog, reply, *args, **kwargs)

        await serve(interaction, handler)

    return callback


async def serve(interaction: Interaction, handler: Callable[[Reply], Awaitable[None]]) -> None:
    """Run a handler so that, whatever happens in it, the member is told."""
    bot = interaction.client
    if not bot.gate.is_repeat(interaction.id):
        # Tracked, so that a stopping bot still sends the replies to what it has stored.
        await bot.casino.tasks.track(_serve(Reply(interaction), handler))


async def _serve(reply: Reply, handler: Callable[[Reply], Awaitable[None]]) -> None:
    logs.begin(server=reply.interaction.guild_id, interaction=reply.interaction.id)
    try:
        async with reply.bot.languages.addressing(books_for(reply.interaction), reply.language):
            if excuse := await _attempt(reply, handler):
                await reply.private(excuse)
        if reply.answered and reply.interaction.type is discord.InteractionType.application_command:
            reply.bot.dispatch("command_answered", reply)
    except DISCORD_FAULTS as fault:
        reply.bot.metrics.errors.labels("discord").inc()
        log.warning("Discord did not take a reply: %s", describe(fault))
    finally:
        reply.close()


async def _attempt(reply: Reply, handler: Callable[[Reply], Awaitable[None]]) -> str | Layout | None:
    bot, interaction = reply.bot, reply.interaction
    if not await reply.in_time():
        log.warning("An interaction came %.1f s after it was made, too late to count", reply.age)
        bot.connection(interaction.guild_id or 0).stalled()
        return None
    if not bot.gate.admits(interaction.user.id, bot.casino.clock.now()):
        return await answer_to(TooFast(), reply)
    try:
        if await bot.casino.database.claim(reply.caller.guild_id, interaction.id):
            await handler(reply)
        else:
            # The process that took it may stop at any moment, and leave this one its tables.
            bot.casino.catch_up_soon(reply.caller.guild_id)
            if reply.tap:
                reply.tapper.count_elsewhere(reply.tap)
    except AlreadyDone:
        # Its first delivery has the answer.
        pass
    except Refusal as refusal:
        return await answer_to(refusal, reply)
    except StorageError as error:
        bot.metrics.errors.labels("storage").inc()
        log.warning("The database failed: %s", error)
        if isinstance(error, CommitUnknown):
            return say(
                "The database dropped out as that was being saved, so it counted once or not at all. "
                "Check the table or `/balance` before you try again."
            )
        return say(
            "The database isn't answering, so that did not happen. Your chips are safe. Try again shortly."
        )
    except DISCORD_FAULTS as fault:
        if isinstance(fault, discord.Forbidden) and not reply.answered:
            return say("Discord refused my reply. Ask an admin to check my permissions here.")
        raise
    except Exception:
        bot.metrics.errors.labels("bug").inc()
        log.exception("A handler failed")
        return say(
            "Something went wrong on my side. Your chips are safe, and the table plays on. Please try again."
        )
    return None
