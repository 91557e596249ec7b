"""The table's buttons. The first row has the moves or the bets, which `LiveTable.just_swapped` guards."""

from collections.abc import Collection, Sequence

from discord import ButtonStyle

from blackjack.chips import CHIP, Chips, round_figure
from blackjack.moves import ANSWERS, PLAYS, Move
from blackjack.terms import Terms
from blackjack.view import SeatView, Stage, TableView
from bot.runtime.hooks import Hook
from bot.runtime.language import say_as
from bot.runtime.signs import without_sign
from bot.service.public_table import PublicTable
from bot.text import number
from cogs.kit.layout import Item, button, row
from cogs.kit.vocabulary import move_name
from cogs.picture.amounts import brief
from cogs.table.prompt import DEALER_STEPS, offers_to_play_again

_MOVE_STYLES = {Move.HIT: ButtonStyle.primary, Move.STAND: ButtonStyle.primary}
# A longer amount in Rebet's label would wrap its row on a phone.
_MOST_NAMED = 999 * CHIP
# What fits beside Bet… on a phone.
_AMOUNT_LETTERS = 11


class ResultButton(Hook[[PublicTable], Item | None]):
    """A feature's button beside More, between rounds."""


def button_rows(table: PublicTable) -> list[Item]:
    id_, view = table.id, table.view
    more = button(say_as("button", "More"), "more", id_)
    peek = [button(say_as("button", "Peek"), "peek", id_)] if view.bank else []
    offered = frozenset(move for seat in view.seats for move in seat.moves)
    match view.stage:
        case Stage.CLOSED:
            rows = [_play_again(table)]
        case Stage.LOBBY:
            ready = len(view.seats) > 1 and any(seat.will_deal for seat in view.seats)
            pick = button(
                say_as("button", "Pick dealer"), "pick", id_, style=ButtonStyle.primary, enabled=ready
            )
            rows = [[*_join(table), offer_button(id_)], [pick, more]]
        case Stage.BETTING:
            of_features = filter(None, (hook.call(table) for hook in ResultButton.all()))
            rows = [_bets(table), [*_join(table), *of_features, more]]
        case Stage.DEAL:
            rows = [_bets(table), [_dealer_step(table), more]]
        case Stage.INSURANCE:
            rows = [*_moves(table, ANSWERS, offered), [*_hint(table), *peek, more]]
        case Stage.PLAYING:
            rows = [*_moves(table, PLAYS, offered), [*_hint(table), *(peek or _join(table)), more]]
        case Stage.REVEAL:
            rows = [[_dealer_step(table)], [*peek, more]]
    return [row(*buttons) for buttons in rows if buttons]


def beat_rows(table: PublicTable) -> list[Item]:
    """Disabled buttons, to keep the message's height. More redraws a private table after a restart."""
    more = button(say_as("button", "More"), "more", table.id, enabled=table.owner_id is not None)
    return [row(*buttons) for buttons in (*_moves(table, PLAYS, ()), [*_hint(table, enabled=False), more])]


def bet_button(table: int, side_bet_number: int) -> Item:
    return button(say_as("button", "Bet…"), "bet", table, side_bet_number)


def offer_button(table: int, *, offered: bool = False) -> Item:
    if offered:
        return button(say_as("button", "Withdraw offer"), "unoffer", table)
    return button(say_as("button", "Offer to deal"), "offer", table)


def amount_buttons(table: PublicTable, seats: Sequence[SeatView]) -> list[Item]:
    """Bets that the table would take from each of `seats` who can bet at all."""
    view = table.view
    able = [seat for seat in seats if seat.most_bet]
    most = min((seat.most_bet for seat in able), default=0)
    funds = min((seat.funds for seat in able), default=0)
    amounts = one_tap_amounts(view.terms, most, funds)
    return [
        button(label, "stake", table.id, view.next_round, amount // CHIP)
        for amount, label in zip(amounts, amount_labels(amounts), strict=True)
    ]


def one_tap_amounts(terms: Terms, most: Chips, funds: Chips) -> list[Chips]:
    """The usual bet, its half and its tenth: more with a high minimum or a large bankroll, up to `most`."""
    least = terms.min_bet
    if most < least:
        return []
    if terms.usual_bet < terms.max_bet <= min(100 * least, most):
        # Narrow limits give their ends and middle.
        steps = least, terms.max_bet // 2, terms.max_bet
    else:
        top = terms.usual_bet
        while 100 * top <= funds:
            top *= 10
        top = min(max(top, 10 * least), most)
        steps = top // 10, top // 2, top
    amounts = sorted({max(round_figure(step), least) for step in steps})
    while len(amounts) > 1 and not _fit(amount_labels(amounts)):
        del amounts[1]
    return amounts


def amount_labels(amounts: Sequence[Chips]) -> list[str]:
    """In full if they fit, or else as 50K wherever that is exact."""
    if _fit(in_full := [without_sign(number(amount)) for amount in amounts]):
        return in_full
    pairs = zip(amounts, in_full, strict=True)
    return [brief(amount) if amount == round_figure(amount, 3) else full for amount, full in pairs]


def _fit(labels: Sequence[str]) -> bool:
    return sum(map(len, labels)) <= _AMOUNT_LETTERS


def offers_rebet(view: TableView) -> bool:
    return any(seat.last_wager for seat in view.seats)


def _moves(table: PublicTable, moves: Collection[Move], offered: Collection[Move]) -> list[list[Item]]:
    """In rows: five would wrap on a phone."""
    buttons = [
        button(
            move_name(move),
            "move",
            table.id,
            table.view.moment,
            move,
            style=_MOVE_STYLES.get(move, ButtonStyle.secondary),
            enabled=move in offered,
        )
        for move in moves
        if move is not Move.SURRENDER or table.view.terms.rules.surrender
    ]
    return [buttons[:3], buttons[3:]] if len(buttons) > 4 else [buttons]


def _hint(table: PublicTable, *, enabled: bool = True) -> list[Item]:
    view = table.view
    if not view.terms.hints:
        return []
    return [button(say_as("button", "Hint"), "hint", table.id, view.moment, enabled=enabled)]


def _dealer_step(table: PublicTable) -> Item:
    return button(
        DEALER_STEPS[table.view.stage](), "deal", table.id, table.view.moment, style=ButtonStyle.success
    )


def _join(table: PublicTable) -> list[Item]:
    view = table.view
    if view.terms.rounds:
        away = any(seat.away for seat in view.seats)
        return [button(say_as("button", "Join again"), "join", table.id)] if away else []
    return [] if table.owner_id else [button(say_as("button", "Join"), "join", table.id)]


def _bets(table: PublicTable) -> list[Item]:
    view = table.view
    one_tap = _rebets(table) if offers_rebet(view) else amount_buttons(table, view.seats)
    return [*one_tap, bet_button(table.id, view.side_bet_number)]


def _rebets(table: PublicTable) -> list[Item]:
    view = table.view
    in_turn = view.turn and view.stage is Stage.BETTING
    last, *others = {seat.last_wager for seat in view.seats if not (in_turn and seat.wager)}
    named = last and not others and not last.side_bet and view.terms.min_bet <= last.bet <= _MOST_NAMED
    label = say_as("button", "Rebet")
    if last and named:
        label = say_as("button", "Rebet {amount}", amount=number(last.bet))
    return [
        button(label, "rebet", table.id, view.next_round, style=ButtonStyle.success),
        button("×2", "twice", table.id, view.next_round),
        button("½", "half", table.id, view.next_round),
    ]


def _play_again(table: PublicTable) -> list[Item]:
    view: TableView = table.view
    if not offers_to_play_again(view):
        return []
    kind = "solo" if table.owner_id else "member" if view.for_members else "bot"
    return [
        button(say_as("button", "Play again"), "again", kind, view.terms.preset, style=ButtonStyle.success)
    ]
