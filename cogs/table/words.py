"""What the table says around the cards: its heading, its news and what it is waiting for."""

from blackjack.chips import MAX_AMOUNT
from blackjack.rules import PRESETS
from blackjack.seat import Departure, News, Notice, Sitting
from blackjack.terms import Terms
from blackjack.view import Stage, TableView
from cogs.kit.refusals import way_back
from cogs.kit.text import bold, chips, countdown, counted, listed, number, signed

# As many hex digits of a commitment as fit on a phone's line. `/blackjack fair` gives them all.
SHORT_COMMITMENT = 24

_DEPARTURES = {
    Departure.CASHED_OUT: "cashed out",
    Departure.BROKE: "can't meet the minimum bet and is cashed out",
    Departure.IDLE: "was away and is cashed out",
    Departure.DISMISSED: "is cashed out",
    Departure.TABLE_CLOSED: "is cashed out",
}


def rules_name(terms: Terms) -> str:
    return terms.preset if terms.rules == PRESETS.get(terms.preset) else f"{terms.preset} with house rules"


def limits(terms: Terms) -> str:
    if terms.max_bet == MAX_AMOUNT:
        return f"bets from {number(terms.min_bet)}"
    return f"bets {number(terms.min_bet)} to {number(terms.max_bet)}"


def heading(view: TableView, *, private: bool) -> str:
    terms = view.terms
    title = "Tournament table" if terms.rounds else "Solo blackjack" if private else "Blackjack"
    if view.round:
        title += f" · round {view.round.number}{f' of {terms.rounds}' if terms.rounds else ''}"
    return f"### {title}\n-# {rules_name(terms)} · pays {terms.rules.blackjack_pays} · {limits(terms)}"


def fairness(view: TableView) -> str:
    fair = view.fair
    this, following = fair.commitment[:SHORT_COMMITMENT], fair.next_commitment[:SHORT_COMMITMENT]
    lines = [f"-# 🔒 shoe {this}\n-# next {following}" if fair.in_use else f"-# 🔒 next {this}"]
    if view.stage is Stage.CLOSED and view.terms.rounds:
        # No later table takes up a tournament table's shoes.
        lines = ["-# 🔒 Every shoe of this table has retired."]
    if fair.retired_secret and not view.in_play:
        lines.append(f"-# 🔑 last secret, for /blackjack fair: {fair.retired_secret}")
    return "\n".join(lines)


def sitting(played: Sitting) -> str:
    return f"{counted(played.rounds, 'round')}, {counted(played.wins, 'win')}, net {signed(played.net)}"


def notice(told: Notice, terms: Terms) -> str:
    name = bold(told.name)
    match told.news:
        case News.LEFT:
            return _left(told, terms)
        case News.BET_RETURNED:
            return f"{name}'s bet came back, because the dealer, the bank or the rules changed."
        case News.DEALER_DRAWN:
            return f"🎲 {name} was picked to deal."
        case News.BOT_DEALS:
            ahead = f"{name} came out ahead, by {chips(told.chips)}" if told.name else "Nobody came out ahead"
            return f"No two members can deal and bet. {ahead}. The bot deals from here."
        case News.SHOE_RAN_DRY:
            return "The shoe ran dry, so this round goes on from the next one."
        case News.TERMS_CHANGED:
            return "An admin changed this table's settings. See `/blackjack rules`."
        case News.ABORTED:
            who = f"{name} aborted this table" if told.name else "This table could not be shown"
            return f"🛑 {who}. Every open stake went back to its owner."
        case News.CLOSED_IDLE:
            return "Nobody played for five minutes."


def _left(told: Notice, terms: Terms) -> str:
    assert told.departure is not None and told.sitting is not None
    name, broke = bold(told.name), told.departure is Departure.BROKE
    if terms.rounds:
        return f"{name} {'is out' if broke else 'ends'} with {chips(told.chips)}."
    line = f"{name} {_DEPARTURES[told.departure]}: {sitting(told.sitting)}, bankroll {number(told.chips)}."
    return f"{line} {way_back(terms.daily)}" if broke else line


def prompt(view: TableView, *, private: bool) -> str:
    """Whose turn it is, and until when."""
    if view.stage is Stage.CLOSED:
        again = (
            "" if view.terms.rounds else f" Play again with `/blackjack {'solo' if private else 'start'}`."
        )
        return f"This table is closed.{again}"
    if view.stage is Stage.LOBBY:
        return (
            "**A member deals here.** Anyone who presses Join may be picked as dealer, and will then pay "
            "the winners from their own chips. With two or more seated, press Pick dealer."
        )
    if not (bank := view.bank):
        return _waiting_for(view)
    leaving = ", until this round settles" if bank.leaving else ""
    return (
        f"🏦 {bold(bank.dealer.name)} deals{leaving} · bank {number(bank.chips)} · "
        f"each seat may bet up to {number(min(bank.share, view.terms.max_bet))}\n"
        "-# Press Join and you may be picked to deal, from your own chips. A bet alone only plays.\n"
        f"{_waiting_for(view)}"
    )


def _waiting_for(view: TableView) -> str:
    when = countdown(view.deadline) if view.deadline else ""
    who = bold(view.turn.name) if view.turn else ""
    if view.stage is Stage.PLAYING:
        return f"{who}'s turn. The hand stands {when}."
    if view.stage is Stage.INSURANCE and view.round:
        waiting = listed(bold(seat.player.name) for seat in view.round.seats if seat.answer is None)
        return f"Insurance? It costs half the bet and pays 2:1. Waiting for {waiting}; declined {when}."
    if view.stage is not Stage.BETTING:
        return f"{who}'s turn: press {view.stage.name.title()}. The timer does it {when}."
    if view.turn:
        return f"{who}'s turn to bet. The timer bets the minimum {when}."
    if not view.deadline:
        return "Place your bets." if len(view.seats) > 1 or view.bank else "Place your bet."
    to_bet = [bold(seat.player.name) for seat in view.seats if not seat.wager]
    return (
        f"Waiting for {listed(to_bet)} to bet. Bets close {when}."
        if to_bet
        else f"All bets are in. Next round {when}."
    )
