"""What the table says around the cards: its heading and its news."""

from collections.abc import Iterator

from blackjack.chips import MAX_AMOUNT
from blackjack.rules import PRESETS
from blackjack.seat import Departure, News, Notice, Sitting
from blackjack.terms import Terms
from blackjack.view import RoundView, Stage, TableView
from bot.runtime.language import lazy, say, say_count
from bot.text import bold, chips, listed, number, preset_name, signed
from cogs.kit.refusals import way_back

# As many hex digits of a commitment as fit on a phone's line. `/blackjack fair` gives them all.
SHORT_COMMITMENT = 24

# Translators: {sitting} is a list: "3 rounds, 1 win, net +50".
_CASHED_OUT = lazy("{name} is cashed out: {sitting}, bankroll {amount}.")
_DEPARTURES = {
    Departure.CASHED_OUT: lazy("{name} cashed out: {sitting}, bankroll {amount}."),
    Departure.BROKE: lazy(
        "{name} can't meet the minimum bet and is cashed out: {sitting}, bankroll {amount}."
    ),
    Departure.IDLE: lazy("{name} was away and is cashed out: {sitting}, bankroll {amount}."),
    Departure.DISMISSED: _CASHED_OUT,
    Departure.TABLE_CLOSED: _CASHED_OUT,
}
_NEWS = {
    News.BET_RETURNED: lazy("{name}'s bet came back, because the dealer, the bank or the rules changed."),
    News.BET_OVER_ALLOWANCE: lazy("{name}'s bet came back, because of the limit on winnings from members."),
    News.EARLY_MOVE_OVER_ALLOWANCE: lazy(
        "{name}'s early move was not made, because of the limit on winnings from members."
    ),
    News.EARLY_MOVE_DROPPED: lazy("The chips no longer covered {name}'s early move, so it was not made."),
    News.ALLOWANCE_USED: lazy("Playing on could take {name} past the limit on winnings from members."),
    News.ONLY_BOT_DEALS: lazy("An admin turned off dealing by members, so the bot deals."),
    News.CHANNEL_BARRED: lazy("An admin closed this channel to tables."),
    News.DEAL_KEPT: lazy("Nobody else can deal, so {name} keeps the deal."),
    News.SHOE_RAN_DRY: lazy("The shoe ran dry, so this round went on from the next one."),
    News.TERMS_CHANGED: lazy("An admin changed this table's settings. See Rules in `/learn`."),
    News.CLOSED_IDLE: lazy("Nobody played for five minutes."),
}


def rules_name(terms: Terms) -> str:
    if terms.rules == PRESETS.get(terms.preset):
        return preset_name(terms.preset)
    return say("{preset} with house rules", preset=preset_name(terms.preset))


def rules_label(terms: Terms) -> str:
    # Translators: what a blackjack pays, such as 3:2.
    return f"{rules_name(terms)} · " + say("pays {odds}", odds=terms.rules.blackjack_pays)


def terms_line(terms: Terms) -> str:
    if terms.max_bet == MAX_AMOUNT:
        limits = say("bets from {least}", least=number(terms.min_bet))
    else:
        limits = say("bets {least} to {most}", least=number(terms.min_bet), most=number(terms.max_bet))
    return f"-# {rules_label(terms)} · {limits}"


def heading(terms: Terms, round_: RoundView | None, *, private: bool) -> str:
    if terms.rounds:
        title = say("Duel") if terms.heads_up else say("Tournament table")
    else:
        title = say("Solo blackjack") if private else say("Blackjack")
    if round_ is None:
        return f"### {title}\n{terms_line(terms)}"
    if terms.rounds:
        which = (
            lazy("round {number} of {last} is over") if round_.settled else lazy("round {number} of {last}")
        )
    else:
        which = lazy("round {number} is over") if round_.settled else lazy("round {number}")
    return f"-# {title} · {which(number=round_.number, last=terms.rounds)}"


def commitment_lines(view: TableView) -> str:
    fair = view.fair
    if view.stage is Stage.CLOSED and view.terms.rounds:
        # No later table takes up a tournament table's shoes.
        return ""
    this, following = fair.commitment[:SHORT_COMMITMENT], fair.next_commitment[:SHORT_COMMITMENT]
    # Translators: the next shoe. One short word, or a phone wraps the line.
    upcoming = say("next {commitment}", commitment=following if fair.in_use else this)
    if fair.in_use:
        # Translators: one short word, or a phone wraps the line.
        return "-# 🔒 " + say("shoe {commitment}", commitment=this) + f"\n-# {upcoming}"
    return f"-# 🔒 {upcoming}"


def round_count(rounds: int) -> str:
    return say_count("{count} round", "{count} rounds", rounds)


def sitting(played: Sitting) -> str:
    wins = say_count("{count} win", "{count} wins", played.wins)
    return ", ".join([round_count(played.rounds), wins, say("net {net}", net=signed(played.net))])


def news_lines(view: TableView) -> Iterator[str]:
    recapped = view.recap is not None and not view.terms.rounds
    if stood := [bold(notice.name) for notice in view.notices if notice.news is News.TIMER_STOOD]:
        yield "-# ⏱ " + say_count(
            "Time ran out, so {names} stood.",
            "Time ran out, so {names} stood.",
            len(stood),
            names=listed(stood),
        )
    for notice in view.notices:
        if notice.news is News.TIMER_STOOD:
            continue
        if not (recapped and notice.news is News.LEFT and notice.departure is not Departure.BROKE):
            yield f"{'' if view.stage is Stage.CLOSED else '-# '}{_notice(notice, view.terms)}"
    if view.in_play:
        for name in (bold(seat.player.name) for seat in view.seats if seat.leaving):
            yield "-# " + say("{name} leaves when this round settles.", name=name)
        if view.bank and view.bank.leaving:
            yield "-# " + say("{name} gives up the deal after this round.", name=bold(view.bank.dealer.name))


def _notice(notice: Notice, terms: Terms) -> str:
    name = bold(notice.name)
    match notice.news:
        case News.LEFT:
            return _left(notice, terms)
        case News.BET_RETURNED if notice.departure:
            return say("{name}'s waiting bet came back.", name=name)
        case News.DEALER_DRAWN:
            return "🎲 " + say("{name} was picked to deal.", name=name)
        case News.BOT_DEALS:
            ahead = say("{name} came out ahead, by {chips}.", name=name, chips=chips(notice.chips))
            bot_deals = say("The bot deals until a member offers to, in More.")
            return f"{ahead} {bot_deals}" if notice.name else bot_deals
        case News.NEW_SEASON:
            return "🛑 " + say("A new season began. Any dealt hand stood and was settled first.")
        case News.ABORTED:
            why = (
                lazy("{name} aborted this table.") if notice.name else lazy("This table could not be shown.")
            )
            return f"🛑 {why(name=name)} " + say("Every open stake went back to its owner.")
    return _NEWS[notice.news](name=name)


def _left(told: Notice, terms: Terms) -> str:
    assert told.departure is not None and told.sitting is not None
    name, broke = bold(told.name), told.departure is Departure.BROKE
    if terms.rounds and told.departure is Departure.DISMISSED:
        return say("{name} withdrew.", name=name)
    if terms.rounds:
        if broke:
            return say("{name} is out with a stack of {amount}.", name=name, amount=number(told.chips))
        return say("{name} ends with a stack of {amount}.", name=name, amount=number(told.chips))
    line = _DEPARTURES[told.departure](name=name, sitting=sitting(told.sitting), amount=number(told.chips))
    if not broke:
        return line
    return " ".join([line, say("Sit down again to see your options."), way_back(terms.daily)]).rstrip()
