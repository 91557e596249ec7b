"""The one screen of `/blackjack help`. It names only what works here."""

from collections.abc import Iterator

from bot.runtime.language import say
from cogs.guide.words import primer
from cogs.kit.text import chips
from db.guilds import HouseSettings


def help_text(settings: HouseSettings, *, personal: bool, on_break: bool) -> str:
    sections = (
        _game(),
        _play(personal),
        _chips(settings, personal),
        _learn(settings, on_break),
        _you(personal, on_break),
    )
    return "\n\n".join("\n".join(lines) for lines in sections)


def _game() -> Iterator[str]:
    yield "### Holecard"
    yield f"{primer()} " + say("J, Q and K count 10; an ace counts 11 or 1.")
    yield say(
        "**Hit** takes a card. **Stand** stops. **Double** doubles your bet for one last card. "
        "**Split** makes two hands of a pair."
    )


def _play(personal: bool) -> Iterator[str]:
    amounts = say("Bet like `100`, `1.5k`, `half` or `all`.")
    yield say("**Play**")
    if personal:
        yield say("`/blackjack start` opens a table that only you see.") + f" {amounts}"
    else:
        yield say("`/blackjack start` opens this channel's table, or joins it.") + f" {amounts}"
        yield say("`/blackjack start dealer:member` has one of you deal, and pay from their own chips.")
        yield say("`/blackjack solo` is a table that only you see.")
    yield say("`/cashout` leaves the table.")
    if not personal:
        yield say("`/tournament create` sets up a tournament.")


def _chips(settings: HouseSettings, personal: bool) -> Iterator[str]:
    start, daily = chips(settings.starting_chips), chips(settings.daily_chips)
    yield say("**Chips**")
    yield say("You start with {chips}. They are play money: never bought, never redeemed.", chips=start)
    if personal:
        more = say("See also `/balance`, `/stats` and `/history`.")
    elif settings.gift_cap:
        more = say("See also `/balance`, `/give`, `/leaderboard`, `/stats` and `/history`.")
    else:
        more = say("See also `/balance`, `/leaderboard`, `/stats` and `/history`.")
    yield (
        say("`/daily` gives {chips} once a day.", chips=daily) + f" {more}" if settings.daily_chips else more
    )


def _learn(settings: HouseSettings, on_break: bool) -> Iterator[str]:
    history = say("`/history` marks your mistakes.")
    yield say("**Learn**")
    yield say("**Hint** tells you the best move.") + f" {history}" if settings.hints else history
    if settings.drill and not on_break:
        yield say("`/blackjack drill` trains you on your own mistakes.")
    if settings.practice and not on_break:
        yield say("`/blackjack practice` is a table with a coach, at no stake.")
    yield say(
        "`/blackjack rules` · `/blackjack strategy` · `/blackjack challenge`, ten decisions a day at no stake"
    )
    yield say("`/blackjack fair` shows how to check that the shuffle was honest.")


def _you(personal: bool, on_break: bool) -> Iterator[str]:
    yield say("**You**")
    if not on_break:
        yield say("`/profile` is your card, with any missions, achievements and shop.")
    yield say("`/blackjack break` locks you out for a while. `/privacy` shows, exports or deletes your data.")
    if personal:
        yield say("Here you play with your personal bankroll. Each server that has added me has its own.")
    else:
        yield say("Admins have `/house`.")
