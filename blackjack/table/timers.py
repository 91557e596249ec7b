"""How long a table waits, and what it does when the time is up."""

from blackjack.seat import Departure, News, Notice, Seat, Wager
from blackjack.table import betting, flow, play, seating
from blackjack.table.state import MISSES_ALLOWED, Table
from blackjack.table.step import Step
from blackjack.view import Stage

IDLE_SEAT_SECONDS = 120
IDLE_TABLE_SECONDS = 300
# Between rounds when every bet is already in, and for the reveal of a dealer who missed the deal.
PAUSE_SECONDS = 5


def start(table: Table, now: float) -> None:
    """Start the timer of a new moment. A running one can shorten, as when a lone player gets company."""
    seconds, start = seconds_allowed(table), max(now, table.result_at)
    if seconds is None:
        table.deadline = None
    elif table.deadline is None or table.deadline > start + seconds:
        table.deadline = start + seconds


def due(table: Table) -> float | None:
    """When `expire` next has something to do."""
    if table.closed:
        return None
    times = [seat.active_at + IDLE_SEAT_SECONDS for seat in _idle_seats(table)]
    return max(min([*times, table.deadline or table.active_at + IDLE_TABLE_SECONDS]), table.result_at)


def expire(table: Table, step: Step) -> None:
    for seat in _idle_seats(table):
        if step.now >= seat.active_at + IDLE_SEAT_SECONDS:
            seating.leave(table, step, seat, Departure.IDLE)
            # One thing at a time: their leaving may change what the table waits for.
            return
    if table.deadline is None:
        if step.now >= table.active_at + IDLE_TABLE_SECONDS:
            seating.close(table, step)
            table.announce(Notice(News.CLOSED_IDLE))
    elif step.now >= table.deadline:
        _time_out(table, step)


def restart(table: Table, now: float) -> None:
    """Nobody could act while the bot was down, so every clock starts over."""
    table.deadline = None
    table.result_at = 0
    table.active_at = now
    for seat in table.seats:
        seat.active_at = now


def seconds_allowed(table: Table) -> int | None:
    terms, stage = table.terms, table.stage
    if stage in (Stage.LOBBY, Stage.CLOSED):
        return None
    if stage is Stage.BETTING:
        if flow.all_have_bet(table):
            return PAUSE_SECONDS
        if table.next_to_bet:
            return terms.turn_seconds
        return terms.betting_seconds if table.bettors else None
    if table.bank and stage is Stage.REVEAL:
        dealer = table.seat(table.bank.dealer.id)
        if dealer.missed_turns and dealer.player.id in table.lineup.timed_out:
            return PAUSE_SECONDS
    return terms.alone_seconds if len(table.seats) == 1 and not table.fixed else terms.turn_seconds


def _idle_seats(table: Table) -> list[Seat]:
    return [
        seat
        for seat in table.seats
        if seat.missed_rounds >= MISSES_ALLOWED
        and not (table.fixed or seat.wager or table.in_round(seat.player.id))
    ]


def _time_out(table: Table, step: Step) -> None:
    round_ = table.live_round
    if round_ and (waiting := flow.waiting_seats(round_)):
        for index in waiting:
            player = table.lineup.players[index]
            _miss(table, player.id)
            if not round_.offering_insurance:
                table.announce(Notice.of(News.TIMER_STOOD, player))
            flow.stand_for(table, step, round_, index)
    elif table.bank and (round_ or table.bets_in):
        play.dealer_step(table, step)
        _miss(table, table.bank.dealer.id)
    elif seat := table.next_to_bet:
        seat.missed_turns += 1
        betting.place(table, step, seat, Wager(table.terms.min_bet))
    else:
        flow.close_bets(table)


def _miss(table: Table, player: int) -> None:
    table.seat(player).missed_turns += 1
    table.lineup.note_timeout(player)
