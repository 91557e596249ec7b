"""Selling a role. The price is taken first, and goes back unless Discord then gives the role."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Self

from sqlalchemy import Connection

from blackjack.chips import Chips
from bot.runtime.events import in_transaction
from bot.runtime.jobs import Job
from bot.runtime.language import say
from bot.service.casino import Casino, writes
from bot.service.errors import Rejected
from bot.service.events import ChipsMoved, LogLine, SeasonEnding
from bot.service.house.settings import Rescale
from bot.service.work import Caller, Work
from bot.text import chips
from cogs.role_shop import store
from cogs.role_shop.store import STOCK, Offer, Sale
from cogs.roles import store as rewards
from cogs.roles.service import MoveRoles, RoleDeleted, RoleSource, RolesOutdated
from cogs.shop.service import OfferChanged, charge, customer, log_purchase
from db import ledger
from db.columns import DAY
from db.errors import StorageError
from db.guilds import HouseSettings
from db.ledger import Transfer
from db.members import Member, find_member

PURCHASE, REFUND = "role_purchase", "role_refund"
BOUGHT = RoleSource(store.servers, store.holdings)
# A sale waits its turn behind other roles, which can be hundreds. The buyer is answered by then anyway.
RECEIPT_SECONDS = 10


@dataclass(frozen=True)
class Basket:
    member: Member
    settings: HouseSettings
    # By role.
    bought: dict[int, Sale]


@writes
def browse(work: Work, caller: Caller) -> Basket:
    """One who left the server, and so lost a role, need not wait for the hourly check."""
    basket = _basket(work.connection, work.guild.settings, customer(work, caller))
    for role_id, sale in basket.bought.items():
        lost = sale.delivered and role_id not in caller.role_ids
        if lost and rewards.is_given(work.connection, work.guild_id, sale.holding):
            rewards.note(work.connection, work.guild_id, sale.holding, given=False)
            work.publish(RolesOutdated(work.guild_id))
    return basket


def _basket(connection: Connection, settings: HouseSettings, member: Member) -> Basket:
    return Basket(member, settings, store.of_member(connection, member.id))


async def buy(casino: Casino, caller: Caller, role_id: int, shown: Offer, *, has_it: bool) -> Basket:
    """If the basket then lacks the role, it was refunded. One that they have bought already costs nothing."""
    paid = await _pay(casino, caller, role_id, shown, has_it=has_it)
    settling = casino.tasks.track(casino.jobs.run(SettleSales(caller.guild_id)))
    await asyncio.wait([settling], timeout=RECEIPT_SECONDS)

    def outcome(connection: Connection) -> Basket:
        member = find_member(connection, caller.guild_id, caller.player.id)
        return _basket(connection, paid.settings, member or paid.member)

    try:
        return await casino.read(outcome)
    except StorageError:
        # They have paid, so they must not hear that nothing happened.
        return paid


@writes
def _pay(work: Work, caller: Caller, role_id: int, shown: Offer, *, has_it: bool) -> Basket:
    basket = _basket(work.connection, work.guild.settings, customer(work, caller))
    if role_id in basket.bought:
        return basket
    if work.guild.settings[STOCK].get(role_id) != shown:
        raise OfferChanged
    if has_it:
        raise Rejected(say("You already have that role. Nothing was bought."))
    member = charge(work, basket.member, shown.price, PURCHASE, caller.cause)
    sale = Sale(member.id, member.user_id, role_id, *shown, int(work.now))
    store.save(work.connection, sale)
    # An earlier note that it was given may be from before they left the server.
    rewards.note(work.connection, work.guild_id, sale.holding, given=False)
    return Basket(member, basket.settings, basket.bought | {role_id: sale})


class SettleSales(Job):
    """Ends the roles whose time is up, and delivers or refunds those that were just paid for."""

    @classmethod
    def stored(cls, connection: Connection, guild_id: int | None) -> Iterable[Self]:
        return map(cls, store.servers(connection, guild_id))

    async def resume(self, casino: Casino) -> None:
        casino.jobs.at(await casino.read(partial(store.next_due, guild_id=self.guild_id)), self)

    # Its timer may be for later than a sale that another process left undelivered.
    catch_up = resume

    async def run(self, casino: Casino) -> None:
        began_at = casino.clock.now()
        waiting = await casino.read(partial(store.undelivered, guild_id=self.guild_id))
        await casino.jobs.run(MoveRoles(self.guild_id))
        await casino.transact(self.guild_id, lambda work: _settle(work, waiting, began_at), never_shed=True)
        await self.resume(casino)


def _settle(work: Work, tried: list[Sale], tried_at: float) -> None:
    store.drop_ended(work.connection, work.guild_id, tried_at)
    for sale in store.undelivered(work.connection, work.guild_id):
        if sale not in tried:
            continue
        if rewards.is_given(work.connection, work.guild_id, sale.holding):
            ends_at = int(work.now) + sale.days * DAY if sale.days else None
            store.save(work.connection, sale._replace(delivered=True, ends_at=ends_at))
            log_purchase(work, sale.user_id, partial(str, f"<@&{sale.role_id}>"), sale.price)
        else:
            _refund(work, sale)


def _refund(work: Work, sale: Sale) -> None:
    store.drop(work.connection, sale)
    refund = Transfer(work.guild.house_id, sale.account_id, sale.price, REFUND, f"{REFUND}:{work.new_id()}")
    ledger.post(work.connection, work.guild_id, work.now, [refund])
    work.publish(ChipsMoved(sale.user_id))
    work.publish(LogLine(work.guild_id, partial(_refunded, sale)))
    # Discord may have given it all the same, and only its answer been lost.
    work.publish(RolesOutdated(work.guild_id))


def _refunded(sale: Sale) -> str:
    names = {"member": f"<@{sale.user_id}>", "role": f"<@&{sale.role_id}>"}
    return say("The sale of {role} to {member} failed. I refunded {chips}.", chips=chips(sale.price), **names)


@in_transaction
def refund_before_reset(work: Work, event: SeasonEnding) -> None:
    """A later refund would carry one season's chips into the next."""
    for sale in store.undelivered(work.connection, work.guild_id):
        _refund(work, sale)


@in_transaction
def forget_role(work: Work, event: RoleDeleted) -> None:
    store.drop_role(work.connection, event.role_id)


@Rescale
def rescale_prices(settings: HouseSettings, convert: Callable[[Chips], Chips]) -> HouseSettings:
    stock = {role: Offer(convert(price), days) for role, (price, days) in settings[STOCK].items()}
    return settings.changed(roles_for_sale=stock)
