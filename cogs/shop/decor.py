"""Whose looks a table shows."""

from collections.abc import Mapping
from typing import NamedTuple

from blackjack.view import RoundView
from bot.runtime.events import in_transaction
from bot.service.events import TableChanged
from bot.service.public_table import PublicTable
from bot.service.work import Work
from cogs.picture.decor import Decor
from cogs.shop import store
from cogs.shop.looks import Outfit
from cogs.shop.words import TITLES
from cogs.table.hooks import DecorHook


class TableOutfits(NamedTuple):
    """A cache in the table's `extras`."""

    version: int
    seated: frozenset[int]
    # By user. It has those who just left, or a host who went broke would take the felt and spoil the reveal.
    outfits: dict[int, Outfit]


@in_transaction
def cache_outfits(work: Work, event: TableChanged) -> None:
    """They are read again for a new player, and after a version that another process made."""
    if not event.members:
        return
    stored = work.table(event.table.id)
    cached: TableOutfits | None = stored.extras.get(TableOutfits)
    if cached and cached.version + 1 == stored.version and event.members.keys() <= cached.seated:
        outfits = {user_id: cached.outfits[user_id] for user_id in event.members}
    else:
        by_account = store.outfits(work.connection, [member.id for member in event.members.values()])
        outfits = {user_id: by_account[member.id] for user_id, member in event.members.items()}
    seated = frozenset(seat.player.id for seat in stored.table.seats if seat.player.id in outfits)
    stored.extras[TableOutfits] = TableOutfits(stored.version, seated, outfits)


def refresh_tables(work: Work, user_id: int) -> None:
    """Show a member's new outfit. The new version also outdates other processes' caches."""
    for stored in work.open_tables(seating=user_id):
        if stored.uses_bankrolls:
            stored.extras.pop(TableOutfits, None)
            work.run(stored)


@DecorHook
def table_decor(table: PublicTable) -> Decor | None:
    cached = table.extras.get(TableOutfits)
    return decor(cached.outfits, table.view.round) if cached else None


def decor(outfits: Mapping[int, Outfit], round_: RoundView | None) -> Decor:
    """The felt is the host's, who comes first. Card backs take turns, unless a dealer has one."""
    return Decor(
        felt=next(iter(outfits.values())).felt,
        back=_card_back(outfits, round_) if round_ else None,
        chips={player: outfit.chips for player, outfit in outfits.items() if outfit.chips},
        titles={player: TITLES[outfit.title]() for player, outfit in outfits.items() if outfit.title},
    )


def _card_back(outfits: Mapping[int, Outfit], round_: RoundView) -> str | None:
    owners = {player: outfit.back for player, outfit in outfits.items() if outfit.back}
    if round_.dealer and round_.dealer.id in owners:
        return owners[round_.dealer.id]
    backs = [owners[seat.player.id] for seat in round_.seats if seat.player.id in owners]
    return backs[round_.number % len(backs)] if backs else None
