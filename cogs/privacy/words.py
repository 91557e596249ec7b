"""What `/privacy` and a break say: of a server's data, or of a member's personal data."""

from typing import NamedTuple

from bot import features
from bot.runtime.language import LazyText, lazy, say, say_count
from bot.text import listed
from cogs.kit.declarations import PrivacyPhrase
from db.retention import PERSONAL_DAYS, SERVER_DAYS, TOMBSTONE_DAYS


class Words(NamedTuple):
    stored: LazyText
    kept: LazyText
    nothing: LazyText
    locked_out: LazyText
    exported: LazyText
    delete: LazyText
    what_goes: LazyText
    deleted: LazyText
    open_rounds: LazyText


def _stored(heading: str, intro: str, last_item: str, *notes: str) -> str:
    of_features = [phrase.text() for phrase in features.declared(PrivacyPhrase)]
    items = [
        say("your Discord id and display name"),
        say("your chips, and each movement of them"),
        say("your rounds, statistics, progress, rewards and preferences"),
        *([listed(of_features)] if of_features else []),
        say("the dates and totals that limits need, such as your last `/daily` or the end of a break"),
        last_item,
    ]
    closing = " ".join([say("I never read messages."), *notes])
    return "\n".join([f"### {heading}", intro, *(f"- {item}" for item in items), "", closing])


def _stored_in_server() -> str:
    return _stored(
        say("Your data in this server"),
        say("Once you play, I keep:"),
        say("what you do as an admin"),
        say("Other members see your name, chips and results, and admins your ledger."),
        say_count(
            "A server's data is deleted {count} day after it removes me.",
            "A server's data is deleted {count} days after it removes me.",
            SERVER_DAYS,
        ),
    )


def _stored_personally() -> str:
    return _stored(
        say("Your personal data"),
        say("This is your play outside the servers that have added me.")
        + " "
        + say("Once you play, I keep:"),
        say("when you last used a command"),
        say_count(
            "No other member sees any of it. It is deleted {count} day after your last command.",
            "No other member sees any of it. It is deleted {count} days after your last command.",
            PERSONAL_DAYS,
        ),
        say("For your data in a server that has added me, run `/privacy` there."),
    )


def _kept(consequence: str) -> str:
    kept = say_count(
        "For {count} day I keep a keyed hash of your id, with the dates and totals that limits need.",
        "For {count} days I keep a keyed hash of your id, with the dates and totals that limits need.",
        TOMBSTONE_DAYS,
    )
    return " ".join([kept, consequence, say("Messages already posted, and any backups, stay as they are.")])


IN_SERVER = Words(
    stored=_stored_in_server,
    kept=lambda: _kept(
        say(
            "So if you come back, limits and any break still hold, "
            "and you get no starting chips until a new season resets the bankrolls."
        )
    ),
    nothing=lazy("I hold no account of yours in this server."),
    locked_out=lazy("You won't be able to bet or collect `/daily` in this server until {time}."),
    exported=lazy("Here is all that I hold about you in this server."),
    delete=lazy("Delete your data in this server?"),
    what_goes=lazy(
        "Your {chips}, statistics, progress, purchases and places on the boards go for good. "
        "Your past rounds and ledger entries stay, linked to nobody."
    ),
    deleted=lazy("Your data in this server is deleted."),
    open_rounds=lazy(
        "A waiting bet or buy-in comes back, a dealt hand is played out, "
        "and a buy-in for a game under way is forfeited."
    ),
)
PERSONAL = Words(
    stored=_stored_personally,
    kept=lambda: _kept(say("So if you come back, limits and any break still hold.")),
    nothing=lazy("I hold no personal bankroll of yours."),
    locked_out=lazy(
        "You won't be able to bet or collect `/daily` with your personal bankroll until {time}. "
        "Each server that has added me has a break of its own."
    ),
    exported=lazy("Here is all that I hold about your personal play."),
    delete=lazy("Delete your personal data?"),
    what_goes=lazy(
        "Your {chips}, rounds, statistics, progress and purchases go for good. "
        "Your data in each server stays."
    ),
    deleted=lazy("Your personal data is deleted."),
    open_rounds=lazy("A dealt hand is played out."),
)
