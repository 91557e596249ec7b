"""The core's own part of a table's decor: what counts as a big win, and who deals next."""

from typing import NamedTuple

from blackjack.chips import CHIP, Chips
from blackjack.seat import News
from bot.runtime.events import in_transaction
from bot.service.events import RoundSettled
from bot.service.public_table import PublicTable
from bot.service.work import Work
from cogs.picture.decor import Decor
from cogs.table.hooks import DecorHook

# At the default scale.
BIG_WIN = 1000 * CHIP


class BigWin(NamedTuple):
    """In the table's `extras`."""

    least: Chips


@in_transaction
def note_big_win(work: Work, event: RoundSettled) -> None:
    if (stored := work.table(event.table.id)).uses_bankrolls:
        stored.extras[BigWin] = BigWin(work.guild.settings.scaled(BIG_WIN))


@DecorHook
def core_decor(table: PublicTable) -> Decor:
    view, big_win = table.view, table.extras.get(BigWin)
    drawn = any(notice.news is News.DEALER_DRAWN for notice in view.notices)
    return Decor(
        big_win=big_win and big_win.least, next_dealer=view.bank.dealer if drawn and view.bank else None
    )
