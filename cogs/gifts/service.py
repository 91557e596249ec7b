"""The rules of a gift. Only winnings can be given, so that spare accounts cannot feed one."""

from contextlib import suppress

from blackjack.amounts import parse_amount
from blackjack.chips import CHIP, Chips, whole
from blackjack.errors import Refusal, Refused, Why
from bot.runtime.language import say
from bot.runtime.typed import amount_in_english
from bot.service import allowance
from bot.service.casino import writes
from bot.service.errors import Rejected
from bot.service.events import ChipsMoved
from bot.service.tables.bankrolls import check_may_play, check_not_too_new
from bot.service.work import Caller, Work
from cogs.gifts import store, words
from db import ledger, members
from db.ledger import GIFT, Transfer
from db.members import Member
from db.scale import ScaledAmount

# Its field and its line in `/house settings` follow from this.
GIFT_CAP = ScaledAmount(
    "gift_cap", "Gifts a day, in chips", default=100, hint="For giving, and for getting. 0 turns /give off."
)


@writes
def give(work: Work, caller: Caller, user_id: int, typed: str) -> Chips:
    """One transaction, which any refusal undoes. `all` and `half` are of the most that may be given."""
    giver, cap = work.member(caller.player), work.guild.settings[GIFT_CAP]
    if not cap:
        raise Rejected(say("This server has turned gifts off."))
    if user_id == giver.user_id:
        raise Rejected(say("Those chips are yours already. Choose another member."))
    check_may_play(giver, work.now)
    check_not_too_new(work, caller)
    friend = _recipient(work, user_id)

    givers, friends = (store.on_day(work.connection, member.id, work.today) for member in (giver, friend))
    handouts = giver.handouts or 0
    room = {
        words.WINNINGS: giver.worth - handouts,
        words.IN_PLAY: giver.balance,
        words.GIVEN: cap - givers.given,
        words.RECEIVED: cap - friends.received,
        words.ALLOWANCE: allowance.left(work, friend),
    }
    tightest = min(room, key=room.__getitem__)
    most = whole(max(room[tightest], 0))
    if not most or (amount := _read_amount(typed, most)) > most:
        raise Rejected(tightest.text(most, cap=cap, needs=handouts + CHIP, has=giver.worth))

    # Keyed by the interaction, so that one which Discord delivers twice pays once.
    gift = Transfer(giver.id, friend.id, amount, GIFT, key=f"{caller.cause}:gift")
    ledger.post(work.connection, work.guild_id, work.now, [gift])
    allowance.count(work, {giver.id: -amount, friend.id: amount})
    store.save(work.connection, giver.id, givers._replace(given=givers.given + amount))
    store.save(work.connection, friend.id, friends._replace(received=friends.received + amount))
    work.publish(ChipsMoved(giver.user_id))
    work.publish(ChipsMoved(friend.user_id))
    return amount


def _recipient(work: Work, user_id: int) -> Member:
    """No account is opened for them: one member cannot have another's data stored."""
    if friend := members.find_member(work.connection, work.guild_id, user_id):
        # The giver is not told why, since a break is the member's own business.
        with suppress(Refusal):
            check_may_play(friend, work.now)
            return friend
    raise Rejected(say("That member can't be given chips now. Gifts go only to those who play here."))


def _read_amount(typed: str, most: Chips) -> Chips:
    try:
        if (amount := parse_amount(amount_in_english(typed), has=most)) > 0:
            return amount
    except Refused as refusal:
        # That one's wording speaks of bets.
        if refusal.why is not Why.NOT_WHOLE:
            raise
    raise Rejected(say("A gift is whole chips, from 1 up. Try `50` or `all`."))
