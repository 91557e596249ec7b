"""What the table says around the cards: its heading and its news."""

from collections.abc import Iterator

from blackjack.chips import MAX_AMOUNT
from blackjack.rules import PRESETS
from blackjack.seat import Departure, News, Notice, Sitting
from blackjack.terms import Terms
from blackjack.view import RoundView, Stage, TableView
from cogs.kit.refusals import way_back
from cogs.kit.text import bold, chips, counted, listed, number, signed

# As many hex digits of a commitment as fit on a phone's line. More and `/blackjack fair` give them all.
SHORT_COMMITMENT = 24

_DEPARTURES = {
    Departure.CASHED_OUT: "{name} cashed out: {sitting}, bankroll {chips}.",
    Departure.BROKE: "{name} can't meet the minimum bet and is cashed out: {sitting}, bankroll {chips}.",
    Departure.IDLE: "{name} was away and is cashed out: {sitting}, bankroll {chips}.",
    Departure.DISMISSED: "{name} is cashed out: {sitting}, bankroll {chips}.",
    Departure.TABLE_CLOSED: "{name} is cashed out: {sitting}, bankroll {chips}.",
}


def rules_name(terms: Terms) -> str:
    return terms.preset if terms.rules == PRESETS.get(terms.preset) else f"{terms.preset} with house rules"


def limits(terms: Terms) -> str:
    if terms.max_bet == MAX_AMOUNT:
        return f"bets from {number(terms.min_bet)}"
    return f"bets {number(terms.min_bet)} to {number(terms.max_bet)}"


def terms_line(terms: Terms) -> str:
    return f"-# {rules_name(terms)} · pays {terms.rules.blackjack_pays} · {limits(terms)}"


def heading(terms: Terms, round_: RoundView | None, *, private: bool) -> str:
    title = "Tournament table" if terms.rounds else "Solo blackjack" if private else "Blackjack"
    if round_ is None:
        return f"### {title}\n{terms_line(terms)}"
    which = f"round {round_.number} of {terms.rounds}" if terms.rounds else f"round {round_.number}"
    return f"-# {title} · {which} is over" if round_.settled else f"-# {title} · {which}"


def commitment_lines(view: TableView) -> str:
    fair = view.fair
    if view.stage is Stage.CLOSED and view.terms.rounds:
        # No later table takes up a tournament table's shoes.
        return ""
    this, following = fair.commitment[:SHORT_COMMITMENT], fair.next_commitment[:SHORT_COMMITMENT]
    return f"-# 🔒 shoe {this}\n-# next {following}" if fair.in_use else f"-# 🔒 next {this}"


def sitting(played: Sitting) -> str:
    return f"{counted(played.rounds, 'round')}, {counted(played.wins, 'win')}, net {signed(played.net)}"


def news_lines(view: TableView) -> Iterator[str]:
    recapped = view.recap is not None and not view.terms.rounds
    if stood := [bold(told.name) for told in view.notices if told.news is News.TIMER_STOOD]:
        yield f"-# ⏱ Time ran out, so {listed(stood)} stood."
    for told in view.notices:
        if told.news is News.TIMER_STOOD:
            continue
        if not (recapped and told.news is News.LEFT and told.departure is not Departure.BROKE):
            yield f"{'' if view.stage is Stage.CLOSED else '-# '}{_notice(told, view.terms)}"
    if view.in_play:
        leaving = [seat.player for seat in view.seats if seat.leaving]
        yield from (f"-# {bold(player.name)} leaves when this round settles." for player in leaving)
        if view.bank and view.bank.leaving:
            yield f"-# {bold(view.bank.dealer.name)} gives up the deal after this round."


def _notice(told: Notice, terms: Terms) -> str:
    name = bold(told.name)
    match told.news:
        case News.LEFT:
            return _left(told, terms)
        case News.BET_RETURNED if told.departure:
            return f"{name}'s waiting bet came back."
        case News.BET_RETURNED:
            return f"{name}'s bet came back, because the dealer, the bank or the rules changed."
        case News.EARLY_MOVE_DROPPED:
            return f"The chips no longer covered {name}'s early move, so it was not made."
        case News.DEALER_DRAWN:
            return f"🎲 {name} was picked to deal."
        case News.DEAL_KEPT:
            return f"Nobody else can deal, so {name} keeps the deal."
        case News.BOT_DEALS:
            ahead = f"{name} came out ahead, by {chips(told.chips)}." if told.name else ""
            return f"{ahead} The bot deals until a member offers to, in More.".strip()
        case News.SHOE_RAN_DRY:
            return "The shoe ran dry, so this round went on from the next one."
        case News.TERMS_CHANGED:
            return "An admin changed this table's settings. See `/blackjack rules`."
        case News.NEW_SEASON:
            return "🛑 A new season began. Every open stake went back before bankrolls were reset."
        case News.ABORTED:
            who = f"{name} aborted this table." if told.name else "This table could not be shown."
            return f"🛑 {who} Every open stake went back to its owner."
        case News.CLOSED_IDLE:
            return "Nobody played for five minutes."
    raise AssertionError(told.news)


def _left(told: Notice, terms: Terms) -> str:
    assert told.departure is not None and told.sitting is not None
    name, broke = bold(told.name), told.departure is Departure.BROKE
    if terms.rounds:
        return (
            f"{name} is out with {chips(told.chips)}." if broke else f"{name} ends with {chips(told.chips)}."
        )
    line = _DEPARTURES[told.departure].format(
        name=name, sitting=sitting(told.sitting), chips=number(told.chips)
    )
    top_up = ["Sit down again to ask for a top-up."] if terms.top_ups else []
    return " ".join([line, *top_up, way_back(terms.daily)]) if broke else line
